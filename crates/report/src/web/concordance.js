// A word's uses as a table, with its search and filters.

import { param, remember } from "./address.js";
import { report } from "./data.js";
import { bdi, choice, controls, fill, h, hint, searchBox, section } from "./dom.js";
import { counted, quoted, twoPlaces, whole } from "./format.js";
import { dateOf, groupOf, senseBadge, sentence, textOf } from "./quotation.js";
import { containing, lower } from "./search.js";
import { numberColumn, table, textColumn } from "./table.js";

/** @typedef {{name: string, label: string, values: string[], valueOf: (use: Use) => string}} Facet */

/**
 * How the rows relate to the uses that the texts have.
 * @param {Word} word
 * @param {Detail} detail
 */
function provenance({ counts }, { uses, useCount, isSample }) {
  const found = d3.sum(counts);
  const caveat = " The earliest row need not be the word's first use.";
  if (isSample || uses.length < useCount)
    return [h("b", {}, `A sample: ${whole(uses.length)} of the ${counted(found, "use")} found.`), caveat];
  if (useCount >= found) return found > 1 ? `All ${counted(found, "use")} found.` : "The only use found.";
  return `${whole(useCount)} of the ${counted(found, "use")} found: repeated sentences were dropped.`;
}

/**
 * @param {Word} word
 * @param {Detail} detail
 * @param {object} [editing] Takes the place of the senses that were found.
 * @param {() => string[]} editing.names
 * @param {(use: Use) => string} editing.nameOf
 * @param {(use: Use) => Child} editing.cell
 * @param {(uses: Use[]) => Child} editing.actions For the uses that match.
 */
export function concordance(word, detail, editing) {
  const { uses, senses } = detail;
  const rows = d3.sort(
    uses,
    (use) => use.period,
    (use) => use.year ?? Infinity,
  );
  /** @param {Use} use */
  const nameOf = (use) => editing?.nameOf(use) ?? (use.sense === null ? "" : senses[use.sense].name);
  /** @returns {Facet[]} */
  const facets = () => [
    {
      name: "period",
      label: "Period",
      values: report.periods.map(({ name }) => name),
      valueOf: (use) => report.periods[use.period].name,
    },
    {
      name: "sense",
      label: "Sense",
      values: editing?.names() ?? senses.filter(({ total }) => total).map(({ name }) => name),
      valueOf: nameOf,
    },
    {
      name: "form",
      label: "Form",
      values: d3.groupSort(
        uses,
        (same) => -same.length,
        (use) => lower(use.target),
      ),
      valueOf: (use) => lower(use.target),
    },
    { name: "group", label: "Group", values: report.groups, valueOf: groupOf },
  ];
  const active = () => facets().filter(({ name }) => param(name));
  const filter = () =>
    [
      ...active().map(({ name, label }) => `${label}: ${param(name)}`),
      param("text") && `Find: ${quoted(param("text"))}`,
    ]
      .filter(Boolean)
      .join(" · ");
  const [bar, tally, actions] = [controls(), h("p", { class: "tally", "aria-live": "polite" }), controls()];
  const matching = () => {
    const tests = active();
    const kept = rows.filter((use) => tests.every(({ name, valueOf }) => valueOf(use) === param(name)));
    const found = containing(kept, textOf, param("text"));
    fill(
      tally,
      filter() &&
        `${whole(found.length)} of these ${whole(rows.length)} match${found.length === 1 ? "es" : ""}.`,
    );
    fill(actions, filter() && found.length > 0 && editing?.actions(found));
    return found;
  };
  const lines = table({
    name: `${word.name} concordance`,
    rows: matching(),
    columns: columnsOf(detail, nameOf, editing?.cell),
    page: 20,
    inAddress: true,
    filter: () =>
      [filter() || "No filter", `from ${whole(rows.length)} of ${counted(d3.sum(word.counts), "use")}`].join(
        ", ",
      ),
  });
  lines.element.className = "concordance";

  /** @type {(name: string) => (value: string) => void} */
  const narrow = (name) => (value) => {
    remember({ [name]: value });
    lines.show(matching());
  };
  const isWhole = h("input", { type: "checkbox" });
  const align = () => lines.element.classList.toggle("aligned", !editing && !param("whole"));
  isWhole.addEventListener("change", () => {
    remember({ whole: isWhole.checked ? "yes" : "" });
    align();
  });
  /** @param {Facet} facet */
  const facetChoice = ({ name, label, values }) => {
    const offered = [...new Set([...values, param(name)])].filter(Boolean);
    /** @type {[string, string][]} */
    const options = offered.map((value) => [value, value]);
    return (
      (offered.length > 1 || !!param(name)) &&
      choice(label, [["", "All"], ...options], param(name), narrow(name))
    );
  };
  const drawControls = () =>
    fill(
      bar,
      searchBox("Find in sentences", param("text"), narrow("text")),
      facets().map(facetChoice),
      !editing && h("label", { class: "wide" }, isWhole, "Whole sentences"),
    );
  isWhole.checked = !!param("whole");
  align();
  drawControls();
  const element = section("Concordance", hint(provenance(word, detail)), bar, tally, actions, lines.element);
  element.tabIndex = -1;
  return {
    element,
    refresh() {
      drawControls();
      lines.show(matching(), true);
    },
    /**
     * Takes the reader to the uses that fit these filters alone.
     * @param {Record<string, string>} filters
     */
    reveal(filters) {
      remember({ period: "", sense: "", form: "", group: "", text: "", ...filters });
      drawControls();
      lines.show(matching());
      element.focus({ preventScroll: true });
      element.scrollIntoView();
    },
  };
}

/**
 * @param {Detail} detail
 * @param {(use: Use) => string} nameOf
 * @param {(use: Use) => Child} [senseCell]
 * @returns {(Column<Use> | false)[]}
 */
function columnsOf({ uses, senses }, nameOf, senseCell) {
  const fieldNames = new Set(uses.flatMap(({ fields }) => fields.map(([name]) => name)));
  /** @type {Saved<Use>[]} */
  const fields = [...fieldNames].map((name) => [
    name,
    (use) => use.fields.find(([own]) => own === name)?.[1],
  ]);
  return [
    uses.some(dateOf) && {
      title: "Date",
      cell: (use) => bdi(dateOf(use)),
      key: (use) => use.year ?? use.period,
      saved: [
        ["Date", (use) => use.date],
        ["Period", (use) => report.periods[use.period].name],
      ],
      style: "date bare",
    },
    {
      title: "Sentence",
      cell: (use) => sentence(use, "line"),
      key: (use) => use.after.trim(),
      saved: [
        ["Sentence", textOf],
        ["Before", (use) => use.before],
        ["Target", (use) => use.target],
        ["After", (use) => use.after],
      ],
      style: "context bare full",
    },
    senses.length > 0 && {
      title: "Sense",
      cell: senseCell ?? ((use) => use.sense !== null && senseBadge(senses[use.sense])),
      key: nameOf,
      style: "bare",
    },
    senses.length > 1 &&
      uses.some(({ confidence }) => confidence !== null) && {
        ...numberColumn("Confidence", (/** @type {Use} */ use) => use.confidence, twoPlaces),
      },
    report.groups.length > 0 && textColumn("Group", groupOf, "source bare"),
    {
      ...textColumn("Source", (use) => use.source, "source bare"),
      saved: [["Source", (use) => use.source], ...fields],
    },
  ];
}
