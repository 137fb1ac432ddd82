// The page of checks, the method and the settings.

import { occurrencesOf } from "./absence.js";
import { param, remember, wordLink } from "./address.js";
import { leftOut, report } from "./data.js";
import { bdi, controls, copyButton, fill, h, hint, listed, notice, searchBox, section } from "./dom.js";
import { quoted, twoPlaces } from "./format.js";
import { pairName } from "./periods.js";
import { PARTIAL, named } from "./search.js";
import { numberColumn, table, textColumn } from "./table.js";

export async function checksPage() {
  const methods = h("p", { class: "methods" }, report.methods);
  return h(
    "article",
    {},
    h("h1", {}, "Checks and method"),
    report.bias && section("Do the senses follow something other than meaning?", biasCheck(report.bias)),
    report.pairs.some(({ drift }) => drift) && section("How far do ordinary words drift?", driftCheck()),
    section("Was any input left out?", skippedInput(report), leftOutSearch(await leftOut())),
    section(
      "Method",
      hint("To paste into a paper. It follows the settings of this run."),
      methods,
      h("div", { class: "under" }, copyButton("Select and copy", report.methods, methods)),
    ),
    settingsSection(report.settings),
  );
}

/**
 * A table as Rust declares it.
 * @param {Declared} declared
 */
export function declaredTable({ title, columns, rows }) {
  /** @type {(row: Cell[], at: number) => number | null} */
  const numberAt = (row, at) => (typeof row[at] === "number" ? row[at] : null);
  /** @type {Column<Cell[]>[]} */
  const shown = columns.map(({ name, kind }, at) =>
    kind === "label" || kind === "text"
      ? textColumn(name, (row) => `${row[at] ?? ""}`, kind === "text" ? "gist bare full" : "bare full lead")
      : numberColumn(name, (row) => numberAt(row, at), d3.format(kind === "figure" ? ".3f" : ",")),
  );
  return table({ name: title, rows, columns: shown }).element;
}

/** @param {NonNullable<Results["bias"]>} bias */
const biasCheck = ({ table: factors, verdict, explanation }) => [
  h("p", { class: "lede" }, verdict.replace("These clusters", "The senses")),
  hint(explanation),
  declaredTable(factors),
];

function driftCheck() {
  /** @type {Column<Pair>[]} */
  const columns = [
    textColumn("Periods", pairName, "bare full lead"),
    numberColumn("Ordinary words", ({ drift }) => drift?.words),
    numberColumn("Their drift", ({ drift }) => drift?.ordinary, twoPlaces),
    numberColumn("A change needs", ({ drift }) => drift?.threshold, twoPlaces),
    textColumn("Chance was tested by shuffling", (pair) =>
      pair.tested_in_stretches ? "stretches of sentences" : "documents",
    ),
  ];
  return [
    hint(
      "Words picked from the same texts were also compared, to learn how much difference topic and style make ",
      "by themselves. The grey band in the figures reaches up to the score that a change needs.",
    ),
    table({ name: "drift", rows: report.pairs, columns, page: 10 }).element,
  ];
}

/** @param {Results} report */
function skippedInput({ skipped }) {
  /** @type {Column<Results["skipped"][number]>[]} */
  const columns = [
    numberColumn("Count", ({ count }) => count, undefined, "bare"),
    textColumn("Left out or repaired", ({ reason }) => reason, "bare"),
    {
      title: "Examples",
      key: ({ examples }) => examples.join(", "),
      cell: ({ examples }) => examples.map((example, index) => [index > 0 && " · ", bdi(example)]),
      style: "gist full",
    },
  ];
  return skipped.length
    ? table({ name: "skipped", rows: skipped, columns }).element
    : h("p", {}, "Nothing was left out or repaired.");
}

/** @param {LeftOut[]} entries */
function leftOutSearch(entries) {
  if (!entries.length) return null;
  const answer = h("div", { class: "answer", "aria-live": "polite" });
  const matching = () => {
    const query = param("find");
    const found = query ? named(entries, query).map(({ item }) => item) : entries;
    const kept = query ? named(report.words, query).filter(({ distance }) => distance < PARTIAL) : [];
    fill(
      answer,
      kept.length > 0
        ? notice("The report has ", listed(kept.map(({ item }) => wordLink(item))), ".")
        : !found.length && notice(`No word or file like ${quoted(query)} is listed as left out.`),
    );
    return found;
  };
  /** @type {Column<LeftOut>[]} */
  const columns = [
    textColumn("Word or file", ({ name }) => name, "bare lead"),
    textColumn("Why", ({ reason }) => reason, "bare"),
    {
      title: "Found",
      cell: occurrencesOf,
      key: ({ kind, count }) => (kind === "word" ? count : null),
      style: "number bare",
    },
  ];
  const filter = () => param("find") && `Find: ${quoted(param("find"))}`;
  const list = table({ name: "left out", rows: matching(), columns, page: 10, inAddress: true, filter });
  const search = searchBox("Find a word or file", param("find"), (find) => {
    remember({ find });
    list.show(matching());
  });
  return [h("h3", {}, "Look for one word or file"), controls(search), answer, list.element];
}

/** @param {[string, string][]} settings */
export function settingsSection(settings) {
  /** @type {Column<[string, string]>[]} */
  const columns = [
    textColumn("Setting", ([name]) => name.replaceAll("_", "-"), "periods"),
    textColumn("Value", ([, value]) => value, "value"),
  ];
  const list = table({ name: "settings", rows: settings, columns, page: settings.length, isGrid: true });
  return section("Settings", h("div", { class: "narrow" }, list.element));
}
