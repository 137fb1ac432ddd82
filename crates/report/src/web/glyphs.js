// Figures small enough for a row of a table, with their axes.

import { BAND, CHANGED, INK, MUTED, RULE, UNCHANGED, verdictColour } from "./colours.js";
import { isScored, report } from "./data.js";
import { LINE, drawing, nodeOf } from "./figure.js";
import { shortened } from "./format.js";
import { bandEnd, highestScore, isTested, scoreText, verdictSymbol } from "./score-figures.js";
import { yearRange } from "./time-axis.js";

const GLYPH_WIDTH = 130;
const CURVE_HEIGHT = 32;
/** The room for a curve's own scale. */
const CURVE_LEFT = 30;

/**
 * @param {[at: number, text: string][]} ticks The first and the last are its ends.
 */
function smallAxis(ticks) {
  const svg = drawing(GLYPH_WIDTH, 16).attr("class", "axis").attr("aria-hidden", "true");
  const marks = ticks.map(([at]) => `M${at},0v4`).join("");
  svg
    .append("path")
    .attr("d", `M${ticks[0][0]},0.5H${ticks.at(-1)?.[0]}${marks}`)
    .attr("stroke", MUTED);
  const texts = svg.selectAll("text").data(ticks).join("text").attr("y", 14);
  texts.attr("x", ([at]) => at).text(([, text]) => text);
  texts.attr("text-anchor", (_, index) => (index ? (index < ticks.length - 1 ? "middle" : "end") : "start"));
  return nodeOf(svg);
}

const scoreScale = () => d3.scaleLinear([0, highestScore()], [4, GLYPH_WIDTH - 4]).clamp(true);

export function intervalAxis() {
  const ticks = isTested() ? [0, 0.5, 1] : [0, highestScore()];
  return smallAxis(ticks.map((tick) => [scoreScale()(tick), d3.format(".2~g")(tick)]));
}

/**
 * A score and its interval.
 * @param {Row} row
 */
export function intervalGlyph(row) {
  if (!isScored(row)) return null;
  const [x, { score, score_low, score_high }, colour] = [scoreScale(), row.figures, verdictColour(row)];
  const [low, high] = [score_low ?? 0, score_high ?? score];
  const svg = drawing(GLYPH_WIDTH, 16).attr("role", "img");
  svg.append("title").text(isTested() ? `${scoreText(low)} to ${scoreText(high)}` : scoreText(score));
  /** @param {string} path */
  const add = (path) => svg.append("path").attr("d", path);
  add(`M${x(0)},0H${x(bandEnd(row))}V16H${x(0)}Z`).attr("fill", BAND);
  add(`M${x(0)},8H${x.range()[1]}`).attr("stroke", BAND);
  add(`M${x(low)},8H${x(high)}`)
    .attr("stroke", colour)
    .attr("stroke-width", 2);
  const dot = add(d3.symbol(verdictSymbol(row), 40)() ?? "");
  dot.attr("transform", `translate(${x(score)},8)`).attr("fill", colour);
  return nodeOf(svg);
}

const curveScale = () =>
  d3.scaleLinear(report.isDated ? yearRange() : [0, report.periods.length - 1], [
    CURVE_LEFT,
    GLYPH_WIDTH - 2,
  ]);

export function curveAxis() {
  const x = curveScale();
  /** @param {number} end */
  const text = (end) => (report.isDated ? `${Math.floor(end)}` : shortened(report.periods[end].name, 8));
  return smallAxis(x.domain().map((end) => [x(end), text(end)]));
}

/** @returns {Swatch[]} */
export const curveSwatches = () => [
  { label: "Share of the sense that rose", colour: CHANGED, path: LINE },
  { label: "Of the one that fell", colour: UNCHANGED, path: LINE },
  ...(report.isDated ? [{ label: "Year of the change", colour: INK, path: "M0,-6h1v12h-1z" }] : []),
];

/**
 * The shares of the senses that rose and fell most, period by period.
 * @param {Word} word
 */
export function curveGlyph({ curves, main }) {
  if (!curves) return null;
  const [x, y] = [curveScale(), d3.scaleLinear([0, 100], [CURVE_HEIGHT - 3, 3])];
  const svg = drawing(GLYPH_WIDTH, CURVE_HEIGHT).attr("class", "curves").attr("role", "img");
  svg.attr("aria-label", "The shares of the senses that rose and fell");
  const frame = `M${GLYPH_WIDTH - 2},${y(100)}H${CURVE_LEFT}V${y(0)}H${GLYPH_WIDTH - 2}`;
  svg.append("path").attr("d", frame).attr("stroke", RULE).attr("fill", "none");
  const scale = svg.selectAll("text").data([0, 100]).join("text").attr("text-anchor", "end");
  scale.attr("x", CURVE_LEFT - 3).attr("y", (share) => (share ? 8 : CURVE_HEIGHT - 1));
  scale.text((share) => `${share}%`);
  [UNCHANGED, CHANGED].forEach((colour, index) => {
    /** @type {[number, number][]} */
    const points = curves[1 - index].flatMap((share, period) =>
      share === null ? [] : [[x(report.isDated ? (report.periods[period].year ?? 0) : period), y(share)]],
    );
    const line = svg.append("path").attr("d", d3.line()(points));
    line.attr("fill", "none").attr("stroke", colour).attr("stroke-width", 1.75);
  });
  if (report.isDated && main.date?.shape)
    svg
      .append("path")
      .attr("d", `M${x(main.date.year)},0V${CURVE_HEIGHT}`)
      .attr("stroke", INK);
  return nodeOf(svg);
}
