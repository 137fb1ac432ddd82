// Sentences: one as a quotation, and all of a word's as a concordance.

import { senseSwatch } from "./colours.js";
import { bdi, choice, controls, h, searchBox } from "./dom.js";
import { isRightToLeft } from "./format.js";
import { table, textColumn } from "./table.js";

/**
 * @param {Use} use
 * @param {string} style
 */
function sentence({ before, target, after }, style) {
  const attributes = { class: style, dir: isRightToLeft(target) ? "rtl" : "auto", lang: "" };
  return h("p", attributes, h("span", {}, before), h("mark", {}, target), h("span", {}, after));
}

/** @param {number} sense */
export function senseBadge(sense) {
  const { label, colour } = senseSwatch(sense);
  return h("span", { class: "sense", style: `--colour: ${colour}` }, label);
}

/**
 * @param {Results} report
 * @param {Use} use
 * @param {boolean} withSense
 */
export function quotation(report, use, withSense) {
  const when = h("b", {}, bdi(use.date ?? report.periods[use.period].label));
  const sense = withSense && use.sense !== null && [" · ", senseBadge(use.sense)];
  return h("blockquote", {}, sentence(use, "sentence"), h("footer", {}, when, " · ", bdi(use.source), sense));
}

/**
 * @param {Results} report
 * @param {Word} word
 * @param {Detail} detail
 */
export function concordance(report, word, { uses, senses }) {
  const fieldNames = [...new Set(uses.flatMap(({ fields }) => fields.map(([name]) => name)))];
  /** @param {Use} use */
  const periodName = (use) => report.periods[use.period].name;
  /** @param {Use} use */
  const cells = (use) => [
    periodName(use),
    use.date,
    use.source,
    use.sense === null ? null : use.sense + 1,
    use.before,
    use.target,
    use.after,
    ...fieldNames.map((name) => use.fields.find(([own]) => own === name)?.[1]),
  ];
  const rows = d3.sort(
    uses,
    (use) => use.period,
    (use) => use.date ?? "",
  );
  const lines = table({
    name: `${word.name} concordance`,
    rows,
    columns: [
      {
        title: "Date",
        cell: (use) => bdi(use.date ?? periodName(use)),
        key: (use) => `${use.period} ${use.date}`,
        style: "date",
      },
      {
        title: "Sentence",
        cell: (use) => sentence(use, "line"),
        key: (use) => use.after.trim(),
        style: "context",
      },
      { title: "Sense", cell: (use) => use.sense !== null && senseBadge(use.sense), key: (use) => use.sense },
      textColumn("Source", (use) => use.source, "source wide"),
    ],
    csv: (shown) => [
      ["period", "date", "source", "sense", "before", "target", "after", ...fieldNames],
      ...shown.map(cells),
    ],
    page: 20,
  });
  lines.element.className = "concordance aligned";

  /** @type {Record<string, (use: Use) => boolean>} */
  const tests = {};
  /** @type {(name: string, test: (use: Use) => boolean) => void} */
  const narrow = (name, test) => {
    tests[name] = test;
    lines.show(rows.filter((use) => Object.values(tests).every((passes) => passes(use))));
  };
  /** @type {(label: string, options: string[], field: "period" | "sense") => Child} */
  const filter = (label, options, field) =>
    choice(label, ["All", ...options], (index) =>
      narrow(field, (use) => index === 0 || use[field] === index - 1),
    );
  const unaligned = h("input", { type: "checkbox" });
  unaligned.addEventListener("change", () => lines.element.classList.toggle("aligned", !unaligned.checked));
  return [
    controls(
      searchBox("Find in sentences", (matches) =>
        narrow("text", (use) => matches(use.before + use.target + use.after)),
      ),
      filter(
        "Period",
        report.periods.map(({ label }) => label),
        "period",
      ),
      senses.length > 1 &&
        filter(
          "Sense",
          senses.map((_, sense) => senseSwatch(sense).label),
          "sense",
        ),
      h("label", { class: "wide" }, unaligned, "Show more context"),
    ),
    lines.element,
  ];
}
