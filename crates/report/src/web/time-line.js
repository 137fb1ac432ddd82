// The time line of the overview: which words changed when, and which appeared or vanished.

import { addressOf, param, remember } from "./address.js";
import { APPEARED, CHANGED, INK, MUTED, VANISHED } from "./colours.js";
import { report } from "./data.js";
import { button, fill, h } from "./dom.js";
import { LINE, figure, heading, legend, plot, textWidth } from "./figure.js";
import { counted, howOf, isolated, shortened, whole } from "./format.js";
import { gapMarks, lanesOf, yearAxis, yearRange } from "./time-axis.js";

const LANE = 29;
const SIDE = 16;
/** What a strand of full room takes until more is asked for. */
const FIRST_LANES = 12;
/** Even on request: more would make a figure that nobody scrolls through. */
const MOST_WORDS = 400;

/** @typedef {{word: Word, date: Dating}} Dated */
/** @typedef {{verb: string, order: string, colour: string, symbol: import("d3").SymbolType, room: number, words: Dated[]}} Strand */

/** @returns {Strand[]} */
function strands() {
  const changed = report.words.flatMap((word) =>
    word.main.figures?.changed && word.main.date ? [{ word, date: word.main.date }] : [],
  );
  const commonest = d3.sort(report.words, ({ counts }) => -d3.sum(counts));
  /** @param {"appeared" | "vanished"} verb */
  const events = (verb) => ({
    verb,
    order: "commonest",
    room: 0.5,
    words: commonest.flatMap((word) => {
      const date = word[verb];
      return date ? [{ word, date: { ...date, shape: verb } }] : [];
    }),
  });
  return [
    { verb: "changed", order: "highest", room: 1, words: changed, colour: CHANGED, symbol: d3.symbolCircle },
    { ...events("appeared"), colour: APPEARED, symbol: d3.symbolTriangle },
    { ...events("vanished"), colour: VANISHED, symbol: d3.symbolSquare },
  ].filter(({ words }) => words.length);
}

/**
 * The first words of a strand, as many as its lanes hold. Earlier ones get the upper lanes.
 * @param {Strand} strand
 * @param {number} width
 */
function laidOut({ words, room }, width) {
  const x = d3.scaleLinear(yearRange(), [SIDE, width - SIDE]);
  const placed = words.slice(0, MOST_WORDS).map(({ word, date }) => {
    const text = `${isolated(shortened(word.name, 24))}${word.main.cautions ? " ⚠\ufe0e" : ""}`;
    const half = 0.54 * textWidth(text);
    const middle = x(date.shape ? date.year : (date.low + date.high) / 2);
    const centre = Math.max(half, Math.min(width - half, middle));
    /** @type {[number, number]} */
    const stretch = [Math.min(x(date.low), centre - half) - 5, Math.max(x(date.high), centre + half) + 5];
    return { word, ...date, text, centre: x.invert(centre), stretch };
  });
  const lanes = lanesOf(placed.map(({ stretch }) => stretch));
  const end = param("line") ? -1 : lanes.findIndex((lane) => lane >= room * FIRST_LANES);
  return placed.slice(0, end < 0 ? undefined : end).map((one, index) => ({ ...one, lane: lanes[index] }));
}

/**
 * @param {Strand} strand
 * @param {ReturnType<typeof laidOut>} placed
 * @param {number} width
 */
function strandPlot({ colour, symbol }, placed, width) {
  const y = placed.map(({ lane }) => lane + 0.75);
  const count = (d3.max(y) ?? 0) + 0.4;
  return plot({
    width,
    height: count * LANE + 44,
    marginLeft: SIDE,
    marginRight: SIDE,
    marginTop: 2,
    marginBottom: 42,
    x: yearAxis(width),
    y: { domain: [count, 0], axis: null },
    marks: [
      gapMarks().marks,
      Plot.gridX({ ticks: yearAxis(width).ticks }),
      Plot.ruleY(placed, { y, x1: "low", x2: "high", stroke: colour, strokeWidth: 2, strokeOpacity: 0.45 }),
      Plot.dot(placed, { y, x: "year", filter: "shape", fill: colour, symbol, r: 3.5 }),
      Plot.text(placed, {
        y,
        x: "centre",
        text: "text",
        dy: -12,
        fill: INK,
        fontSize: 13,
        href: ({ word }) => addressOf(word),
        title: (one) => `${one.word.name}: ${one.shape ? `${one.year}, ` : ""}${howOf(one)}`,
      }),
    ],
  });
}

/** Null if no word has a date. */
export function timeLine() {
  const all = strands();
  if (!report.isDated || !all.length) return null;
  const toggle = button("", () => {
    remember({ line: param("line") ? "" : "all" });
    drawn.redraw();
  });
  /** @param {number} width */
  const draw = (width) => {
    const shown = all.map((strand) => laidOut(strand, width));
    fill(toggle, param("line") ? "Show fewer words" : "Show more words");
    toggle.hidden = !param("line") && all.every(({ words }, at) => shown[at].length === words.length);
    const hasCaution = shown.flat().some(({ word }) => word.main.cautions);
    const swatches = [
      ...all.map(({ verb, colour, symbol }) => ({ label: `Year it ${verb}`, colour, symbol })),
      { label: "95% interval", colour: MUTED, path: LINE },
      ...gapMarks().swatches,
      ...(hasCaution ? [{ label: "⚠\ufe0e Has a caution", colour: "none" }] : []),
    ];
    const panels = all.flatMap((strand, at) => {
      const [words, total] = [shown[at], strand.words.length];
      const part = words.length < total ? `: the ${whole(words.length)} ${strand.order}` : "";
      return [
        heading(`${counted(total, "word")} ${strand.verb}${part}`, width),
        strandPlot(strand, words, width),
      ];
    });
    return [legend(swatches, width), ...panels];
  };
  const isHidden = all[0].words.some(({ date }) => !date.shape);
  const caption = [
    h("b", {}, "When each word changed. "),
    "The dates come from the texts' own dates. Choose a word to see its senses.",
    isHidden && " A line without a dot is a change that fell in a gap in the texts.",
    " ",
    toggle,
  ];
  const drawn = figure({ name: "Time line", caption, draw });
  return drawn.element;
}
