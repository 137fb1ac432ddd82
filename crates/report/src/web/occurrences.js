// How often a word occurs, and in which forms.

import { MUTED } from "./colours.js";
import { report } from "./data.js";
import { bdi, button, h, hint, muted, section } from "./dom.js";
import { cutTo, figure, legend, marginFor, plot, titled } from "./figure.js";
import { counted, rate, whole } from "./format.js";
import { lower } from "./search.js";
import { numberColumn, table } from "./table.js";

const BAR = "#56b4e9";

/** @param {Word} word */
export function frequencySection({ name, counts, perMillion }) {
  if (perMillion.includes(null) || !d3.sum(counts)) return null;
  const y = d3.range(counts.length);
  const labels = y.map((period) => `${rate(perMillion[period] ?? 0)} (${counted(counts[period], "use")})`);
  /** @param {number} width */
  const draw = (width) => {
    const names = report.periods.map(({ label }) => cutTo(label, width / 3));
    const bars = plot({
      width: Math.min(width, 720),
      height: 46 + 22 * y.length,
      marginLeft: marginFor(names),
      marginRight: marginFor(labels),
      marginTop: 4,
      marginBottom: 42,
      x: { ...titled("Per million words"), ticks: 4 },
      y: { domain: y, tickFormat: (period) => names[period], tickSize: 0, tickPadding: 8, label: null },
      marks: [
        Plot.barX(perMillion, { y, fill: BAR }),
        Plot.text(labels, { y, x: perMillion, dx: 6, textAnchor: "start", fill: MUTED }),
      ],
    });
    return [legend([{ label: `All forms of ${name}`, colour: BAR }], width), bars];
  };
  const caption = [h("b", {}, "How common the word is in each period, "), "counted in all the texts."];
  return section("Frequency", figure({ name: `Frequency of ${name}`, caption, draw }).element);
}

/**
 * @param {Word} word
 * @param {Detail} detail
 * @param {Reveal | undefined} reveal
 */
export function formsSection(word, { forms, formCount, uses }, reveal) {
  const sampled = new Set(uses.map(({ target }) => lower(target)));
  /** @type {Column<Form>[]} */
  const columns = [
    {
      title: "Form",
      key: ({ text }) => text,
      cell: ({ text, homograph }) => [
        reveal && sampled.has(lower(text))
          ? button(bdi(text), () => reveal({ form: lower(text) }))
          : [bdi(text), reveal && muted(" (not in the sample)")],
        homograph && muted(" (also a form of ", bdi(homograph), ")"),
      ],
    },
    ...report.periods.map(({ label }, period) =>
      numberColumn(
        report.periods.length > 1 ? label : "Uses",
        (/** @type {Form} */ { counts }) => counts[period],
      ),
    ),
  ];
  return (
    forms.length > 0 &&
    section(
      "Forms matched",
      hint(
        "How often each spelling was found, before any sampling.",
        formCount > forms.length && ` These are the ${forms.length} commonest of ${whole(formCount)}.`,
        reveal && " Choose one to read its uses.",
      ),
      h(
        "div",
        { class: report.periods.length > 4 ? "" : "narrow" },
        table({ name: `${word.name} forms`, rows: forms, columns, page: 10, isGrid: true }).element,
      ),
    )
  );
}
