// The page of checks, the method and the settings.

import { bdi, button, h, hint, section } from "./dom.js";
import { pairName, twoPlaces } from "./format.js";
import { numberColumn, table, textColumn } from "./table.js";

/** @type {Record<string, string | undefined>} */
const FACTORS = {
  form: "The word's spelling or inflection",
  position: "Its place in the sentence",
  names: "Proper names nearby",
  corpus: "The period",
};

/** @param {Results} report */
export function checksPage(report) {
  const methods = h("p", { class: "methods" }, report.methods);
  const copy = button("Select and copy", () => {
    getSelection()?.selectAllChildren(methods);
    // Where the browser keeps the clipboard closed, the text is still selected for the reader.
    navigator.clipboard?.writeText(report.methods).catch(() => {});
  });
  return h(
    "article",
    {},
    h("h1", {}, "Checks and method"),
    report.bias && section("Do the senses follow something other than meaning?", biasCheck(report.bias)),
    section("How far do ordinary words drift?", driftCheck(report)),
    section("Was any input left out?", skippedInput(report)),
    section(
      "Method",
      hint("To paste into a paper. It follows the settings of this run."),
      methods,
      h("div", { class: "under" }, copy),
    ),
    settingsSection(report.settings),
  );
}

/** @param {NonNullable<Results["bias"]>} bias */
function biasCheck({ table: { rows }, verdict }) {
  const figures = ["Agreement with the senses", "With random groups", "With senses given by people"].map(
    (title, index) =>
      numberColumn(
        title,
        (/** @type {Cell[]} */ row) => /** @type {number | null} */ (row[index + 1]),
        d3.format(".3f"),
      ),
  );
  const columns = [
    textColumn("Factor", (/** @type {Cell[]} */ [factor]) => FACTORS[`${factor}`] ?? `${factor}`),
    ...figures,
  ];
  return [
    h("p", { class: "lede" }, verdict.replace("These clusters", "The senses")),
    hint(
      "A language model can group sentences by surface features. Each figure says how well a factor agrees with a grouping ",
      "of the uses: 0 is no better than chance and 1 is perfect (the adjusted Rand index, averaged over words). A factor ",
      "is a worry if its first figure is clearly above the others. A dash means that the input lacks what the figure needs: ",
      "tags for names, or senses given by people.",
    ),
    table({ name: "bias", rows, columns }).element,
  ];
}

/** @param {Results} report */
function driftCheck(report) {
  /** @type {Column<Pair>[]} */
  const columns = [
    textColumn("Periods", (pair) => pairName(report, pair)),
    numberColumn("Ordinary words", ({ drift }) => drift.words),
    numberColumn("Their drift", ({ drift }) => drift.ordinary, twoPlaces),
    numberColumn("A change needs", ({ drift }) => drift.threshold, twoPlaces),
    textColumn("Chance was tested by shuffling", (pair) =>
      pair.tested_in_stretches ? "stretches of sentences" : "documents",
    ),
  ];
  return [
    hint(
      "Words picked from the same texts were also compared, to learn how much difference topic and style make ",
      "by themselves. The grey band in the figures reaches up to the score that a change needs.",
    ),
    table({ name: "drift", rows: report.pairs, columns }).element,
  ];
}

/** @param {Results} report */
function skippedInput({ skipped }) {
  /** @type {Column<Results["skipped"][number]>[]} */
  const columns = [
    numberColumn("Count", ({ count }) => count),
    textColumn("Left out or repaired", ({ reason }) => reason),
    {
      title: "Examples",
      key: ({ examples }) => examples.join(", "),
      cell: ({ examples }) => examples.map((example) => h("div", {}, bdi(example))),
      style: "gist",
    },
  ];
  return skipped.length
    ? table({ name: "skipped", rows: skipped, columns }).element
    : h("p", {}, "Nothing was left out or repaired.");
}

/** @param {[string, string][]} settings */
export function settingsSection(settings) {
  /** @type {Column<[string, string]>[]} */
  const columns = [
    textColumn("Setting", ([name]) => name.replaceAll("_", "-")),
    {
      title: "Value",
      key: ([, value]) => value,
      cell: ([, value]) => (value ? bdi(value) : h("span", { class: "trend" }, "default")),
    },
  ];
  return section(
    "Settings",
    h("div", { class: "narrow" }, table({ name: "settings", rows: settings, columns }).element),
  );
}
