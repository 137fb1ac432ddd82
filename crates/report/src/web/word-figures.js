// The figures of a word's page: the shares of its senses, and the map of its uses.

import { MUTED, groupSwatch, inkOn, periodSwatches, senseSwatch } from "./colours.js";
import { button, choice, controls, fill, h, hint } from "./dom.js";
import { figure, legend, marginFor, plot, textWidth } from "./figure.js";
import { counted, isolated, shortened } from "./format.js";
import { pointable } from "./pointing.js";
import { saveCsv } from "./save.js";
import { quotation } from "./uses.js";

const COLOURED_FORMS = 6;

/**
 * @param {Sense} sense
 * @param {number} index
 */
function describedSense({ words }, index) {
  const near = words.slice(0, 3).map((word) => isolated(shortened(word, 16)));
  return { ...senseSwatch(index), label: `${index + 1}${near.length ? ": " : ""}${near.join(", ")}` };
}

/**
 * @param {Results} report
 * @param {Word} word
 * @param {Sense[]} senses
 * @param {number[]} uses By period.
 */
export function sharesFigure(report, word, senses, uses) {
  const periods = d3.range(report.periods.length);
  const names = report.periods.map(({ label }) => shortened(label, 22));
  const totals = periods.map((period) => counted(uses[period], "use"));
  const parts = periods.flatMap((period) => {
    const ends = d3.cumsum(senses, ({ shares }) => shares[period][0]);
    return senses.map((_, sense) => ({
      period,
      sense,
      start: ends[sense - 1] ?? 0,
      end: ends[sense],
      colour: senseSwatch(sense).colour,
    }));
  });
  /** @param {number} width */
  const draw = (width) => {
    const [marginLeft, marginRight] = [marginFor(names), marginFor(totals)];
    /** @param {(typeof parts)[number]} part */
    const label = ({ period, sense, start, end }) => {
      const share = senses[sense].shares[period][1];
      const room = (end - start) * (width - marginLeft - marginRight) - 6;
      const texts = [`Sense ${sense + 1}: ${share}`, `${sense + 1}: ${share}`, `${sense + 1}`];
      return texts.find((text) => textWidth(text) < room) ?? "";
    };
    const bars = plot({
      width,
      height: 30 + periods.length * (periods.length > 4 ? 28 : 48),
      marginLeft,
      marginRight,
      marginTop: 4,
      marginBottom: 26,
      x: { domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], tickFormat: "%", label: null },
      y: {
        domain: periods,
        tickFormat: (period) => names[period],
        tickSize: 0,
        tickPadding: 8,
        label: null,
        padding: 0.15,
      },
      marks: [
        Plot.barX(parts, { y: "period", x1: "start", x2: "end", fill: "colour", stroke: "#fff" }),
        Plot.text(parts, {
          y: "period",
          x: ({ start, end }) => (start + end) / 2,
          text: label,
          fill: ({ colour }) => inkOn(colour),
        }),
        Plot.text(totals, { y: periods, x: 1, dx: 8, textAnchor: "start", fill: MUTED }),
      ],
    });
    return [
      legend(
        senses.map(describedSense).map(({ label, colour }) => ({ label, colour })),
        width,
      ),
      bars,
    ];
  };
  const caption = [
    h("b", {}, "The share of each sense in each period. "),
    "A sense is a group of uses that the model reads alike, named here by the words that stand near it. It may be finer or coarser than a dictionary's.",
  ];
  const name = `${word.name} senses`;
  const counts = parts.map(({ period, sense }) => [
    report.periods[period].name,
    sense + 1,
    senses[sense].words.join(", "),
    senses[sense].counts[period],
    senses[sense].shares[period][0],
  ]);
  const save = button("Save as CSV", () =>
    saveCsv(name, [["period", "sense", "near", "uses", "share"], ...counts]),
  );
  return figure({ name, caption: [caption, " ", save], draw }).element;
}

/**
 * The ways to colour a map: a name, the groups, and the group of a use.
 * @param {Results} report
 * @param {Sense[]} senses
 * @param {Use[]} uses
 * @returns {[string, Required<Swatch>[], (use: Use) => number][]}
 */
function colourings(report, senses, uses) {
  const forms = d3.groupSort(
    uses,
    (group) => -group.length,
    (use) => use.target,
  );
  const named = forms.slice(0, COLOURED_FORMS);
  const formSwatches = named.map((form, index) => groupSwatch(shortened(form, 24), index));
  if (forms.length > named.length)
    formSwatches.push({ ...groupSwatch("other forms", named.length), colour: "#bbb" });
  return [
    ["Period", periodSwatches(report.periods), (use) => use.period],
    ["Sense", senses.map(describedSense), (use) => use.sense ?? 0],
    ["Form", formSwatches, (use) => Math.min(forms.indexOf(use.target), COLOURED_FORMS)],
  ];
}

/**
 * @param {Results} report
 * @param {Word} word
 * @param {Detail} detail
 */
export function usesMap(report, word, detail) {
  const uses = d3.sort(
    detail.uses.filter(({ sense }) => sense !== null),
    ({ x }) => x,
  );
  const options = colourings(report, detail.senses, uses);
  let [, swatches, groupOf] = options[0];
  const reading = h("div", { class: "reading", "aria-live": "polite" });
  fill(
    reading,
    hint("Point at a dot to read its sentence. From the keyboard, use the arrow keys on the map."),
  );

  /** @param {number} width */
  const draw = (width) => {
    const svg = plot({
      width,
      height: Math.min(440, width),
      margin: 1,
      inset: 16,
      axis: null,
      marks: [
        Plot.frame({ stroke: "#d1d9e0" }),
        Plot.dot(uses, {
          x: "x",
          y: "y",
          fill: (use) => swatches[groupOf(use)].colour,
          symbol: (use) => swatches[groupOf(use)].symbol,
          r: uses.length > 600 ? 3 : 4,
          fillOpacity: 0.8,
          stroke: "#fff",
          strokeWidth: 0.5,
        }),
      ],
    });
    const point = (/** @type {Use} */ use) => fill(reading, quotation(report, use, true));
    return [legend(swatches, width), pointable(svg, { items: uses, place: ({ x, y }) => [x, y], point })];
  };
  const caption = [
    h("b", {}, "Each dot is one use. "),
    "Uses that the model reads alike lie close together; the directions mean nothing. A patch of one period's colour is a way of using the word that only that period has.",
  ];
  const map = figure({ name: `${word.name} map`, caption, draw });
  const recolour = choice(
    "Colour by",
    options.map(([name]) => name),
    (index) => {
      [, swatches, groupOf] = options[index];
      map.redraw();
    },
  );
  return [controls(recolour), h("div", { class: "map" }, map.element, reading)];
}
