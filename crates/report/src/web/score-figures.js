// Scores drawn against the band of ordinary drift.

import { addressOf, go, wordLink } from "./address.js";
import { BAND, CHANGED, INK, UNCHANGED, verdictColour } from "./colours.js";
import { report } from "./data.js";
import { fill, h } from "./dom.js";
import { figure, legend, marginFor, plot, textWidth, titled } from "./figure.js";
import { isolated, shortened, sidesName, twoPlaces } from "./format.js";
import { pointable } from "./pointing.js";

const TOP_WORDS = 20;
const LABELLED_WORDS = 40;
const PLOT_HEIGHT = 400;

/** A type-based method has no test, no interval and a scale of its own. */
export const isTested = () => report.kind !== "types";

/** @param {number} score */
export const scoreText = (score) => (isTested() ? twoPlaces(score) : d3.format(".3g")(score));

export const highestScore = () => (isTested() ? 1 : report.words[0].main.figures?.score || 1);

export const unchangedName = () => (isTested() ? "No clear change" : "Stable");

/** @returns {Swatch[]} */
export const verdictSwatches = () => [
  { label: "Changed", colour: CHANGED, symbol: d3.symbolCircle },
  { label: unchangedName(), colour: UNCHANGED, symbol: d3.symbolDiamond2 },
  ...(isTested() ? [{ label: "Ordinary drift", colour: BAND }] : []),
];

/** @param {number} width */
export const verdictLegend = (width) => legend(verdictSwatches(), width);

/** @param {ScoredRow} row */
export const verdictSymbol = (row) => (row.figures.changed ? d3.symbolCircle : d3.symbolDiamond2);

/** @param {Row} row */
export const bandEnd = (row) => Math.min(1, row.figures?.threshold ?? 0);

/** @param {ScoredRow[]} rows */
const scoreAxis = (rows) => ({
  ...titled("Change score"),
  domain: [0, isTested() ? 1 : d3.max(rows, ({ figures }) => figures.score) || 1],
  nice: true,
  ticks: 5,
  tickFormat: isTested() ? ".1f" : "~g",
});

/**
 * A dot and its interval for each row.
 * @param {ScoredRow[]} rows
 * @param {string[]} labels
 * @param {number} width
 * @param {number} height
 */
export function intervalPlot(rows, labels, width, height) {
  const y = d3.range(rows.length);

  return plot({
    width,
    height,
    marginLeft: marginFor(labels),
    marginTop: 8,
    marginBottom: 42,
    x: scoreAxis(rows),
    y: {
      type: "band",
      padding: 0,
      tickFormat: (index) => labels[index],
      tickSize: 0,
      tickPadding: 8,
      label: null,
    },
    marks: [
      Plot.barX(rows, { y, x1: 0, x2: bandEnd, fill: BAND }),
      Plot.gridX({ ticks: 5 }),
      Plot.ruleY(rows, {
        y,
        x1: (row) => row.figures.score_low,
        x2: (row) => row.figures.score_high,
        stroke: verdictColour,
        strokeWidth: 1.5,
      }),
      Plot.dot(rows, { y, x: (row) => row.figures.score, fill: verdictColour, symbol: verdictSymbol, r: 4 }),
    ],
  });
}

/** @param {ScoredRow[]} rows Best first. */
export function topWordsFigure(rows) {
  const top = rows.slice(0, TOP_WORDS);
  const labels = top.map(({ word }) => shortened(word.name, 20));
  return figure({
    name: "The highest scores",
    caption: [
      h("b", {}, "The highest scores. "),
      isTested()
        ? "0 means that a word is used alike on both sides, and 1 that its uses have nothing in common. Lines are 95% intervals."
        : "The higher, the more a word differs between the periods.",
    ],
    draw(width) {
      const svg = intervalPlot(top, labels, width, Math.min(PLOT_HEIGHT, 50 + 36 * top.length));
      const names = d3.select(svg).selectAll('[aria-label="y-axis tick label"] text').data(top);
      names.attr("cursor", "pointer").on("click", (_, { word }) => go(addressOf(word)));
      return [verdictLegend(width), svg];
    },
  }).element;
}

/** @param {ScoredRow[]} rows Best first. */
export function scatterFigure(rows) {
  const sizeIsKnown = report.periods.every(({ words }) => words);
  /** @param {ScoredRow} row */
  const frequency = ({ word, sides }) =>
    d3.sum(sides.flat(), (period) => word.counts[period]) /
    (sizeIsKnown ? d3.sum(sides.flat(), (period) => report.periods[period].words) / 1e6 : 1);
  /** @type {(row: ScoredRow) => [number, number]} */
  const place = (row) => [frequency(row), row.figures.score];
  const [least = 1, most = 1] = d3.extent(rows, frequency);
  const pointed = h("p", { class: "pointed", "aria-live": "polite" }, "Point at a dot to see its word.");
  /** @param {ScoredRow} row */
  const point = (row) =>
    fill(pointed, wordLink(row.word), ` scores ${scoreText(row.figures.score)} for ${sidesName(row)}.`);

  /** @param {number} width */
  const draw = (width) => {
    const svg = plot({
      width,
      height: PLOT_HEIGHT,
      marginTop: 8,
      marginLeft: isTested() ? 48 : 72,
      marginBottom: 42,
      x: {
        type: "log",
        domain: [least / 1.15, most * 1.15],
        ticks: logTicks(least / 1.15, most * 1.15),
        tickFormat: ",~r",
        ...titled(sizeIsKnown ? "Uses per million words" : "Uses supplied"),
      },
      y: { ...scoreAxis(rows), inset: 7 },
      marks: [
        Plot.rect([0], { y1: 0, y2: d3.median(rows, bandEnd), fill: BAND }),
        Plot.gridY({ ticks: 5 }),
        Plot.dot(d3.reverse(rows), {
          x: frequency,
          y: (row) => row.figures.score,
          fill: verdictColour,
          fillOpacity: (row) => (rows.length > 300 && !row.figures.changed ? 0.5 : 0.9),
          symbol: verdictSymbol,
          r: rows.length > 300 ? 2.2 : 3.5,
        }),
      ],
    });
    const isNamed = (/** @type {ScoredRow} */ row, /** @type {number} */ rank) =>
      rank < (row.figures.changed ? LABELLED_WORDS : 10);
    labelDots(
      svg,
      rows
        .filter((row, rank) => row.figures.changed || rank < LABELLED_WORDS)
        .map((row, rank) => ({
          text: isNamed(row, rank) ? shortened(row.word.name, 20) : "",
          at: place(row),
        })),
    );
    const open = (/** @type {ScoredRow} */ { word }) => go(addressOf(word));
    return [verdictLegend(width), pointable(svg, { items: rows, place, point, open })];
  };
  const meaning = sizeIsKnown
    ? [
        "Each dot is a word.",
        isTested() && " Words in the band moved no further than ordinary drift explains.",
      ]
    : "Only chosen uses were supplied, so their number need not reflect how common a word is.";
  const band = new Set(rows.map(bandEnd)).size > 1 && " The band is that of a typical pair of periods.";
  const caption = [h("b", {}, "Score against frequency. "), meaning, band];
  return h("div", {}, figure({ name: "Score against frequency", caption, draw }).element, pointed);
}

/**
 * Round numbers that spread evenly over a logarithmic axis.
 * @param {number} least
 * @param {number} most
 */
function logTicks(least, most) {
  if (most / least < 8) return d3.ticks(least, most, 5);
  const steps = most / least < 300 ? [1, 2, 5] : [1];
  const ticks = d3.range(-3, 8).flatMap((power) => steps.map((step) => step * 10 ** power));
  return ticks.filter((tick) => tick >= least && tick <= most);
}

/**
 * Writes each label beside its dot, unless it would cover an earlier label or another of the dots.
 * @param {SVGSVGElement & import("@observablehq/plot").Plot} svg
 * @param {{text: string, at: [number, number]}[]} labels
 */
function labelDots(svg, labels) {
  const [x, y, width] = [svg.scale("x"), svg.scale("y"), svg.width.baseVal.value];
  const dots = labels.map(({ text, at }) => ({ text, left: x?.apply(at[0]), top: y?.apply(at[1]) }));
  const taken = dots.map(({ left, top }) => ({ start: left - 3, end: left + 3, top, reach: 7 }));
  const layer = d3
    .select(svg)
    .append("g")
    .attr("text-anchor", "start")
    .attr("fill", INK)
    .attr("font-size", 11);
  layer
    .attr("stroke", "#fff")
    .attr("stroke-width", 2.5)
    .attr("stroke-opacity", 0.7)
    .attr("paint-order", "stroke");
  for (const { text, left, top } of dots.filter(({ text }) => text)) {
    const length = (textWidth(text) * 11) / 12;
    /** @param {number} start */
    const isFree = (start) =>
      start > (x?.range ? [...x.range][0] : 0) &&
      start + length < width &&
      taken.every(
        (box) => Math.abs(box.top - top) > box.reach || box.end < start || box.start > start + length,
      );
    const start = [left + 6, left - 6 - length].find(isFree);
    if (start === undefined) continue;
    taken.push({ start, end: start + length, top, reach: 12 });
    layer.append("text").attr("x", start).attr("y", top).attr("dy", "0.32em").text(isolated(text));
  }
}
