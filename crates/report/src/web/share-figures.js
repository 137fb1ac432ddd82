// The shares of a word's senses: as bars for each period, or as lines over the years.

import { DATED, INK, MUTED, inkOn } from "./colours.js";
import { report } from "./data.js";
import { cutTo, marginFor, plot, textWidth, titled } from "./figure.js";
import { counted, howOf, shortened } from "./format.js";
import { gapMarks, lanesOf, yearAxis, yearRange } from "./time-axis.js";

/** A share of fewer uses than this is drawn hollow, and the lines to it dashed. */
const FEW_USES = 10;
/** Among many senses, one that never reaches this share is drawn thin. */
const MAJOR_SHARE = 0.3;

/** @typedef {{name: string, swatch: Required<Pick<Swatch, "symbol">> & Swatch, counts: number[], shares: (Share | null)[], firstYear?: number | null}} Series */

/**
 * @param {Series[]} series
 * @param {number} width
 */
export function shareBars(series, width) {
  const periods = d3.range(report.periods.length);
  const names = report.periods.map(({ label }) => (periods.length > 1 ? cutTo(label, width / 3) : ""));
  const totals = periods.map((period) =>
    counted(
      d3.sum(series, ({ counts }) => counts[period]),
      "use",
    ),
  );
  const [marginLeft, marginRight] = [marginFor(names) + 4, marginFor(totals)];
  const parts = periods.flatMap((period) => {
    const ends = d3.cumsum(series, ({ shares }) => shares[period]?.[0]);
    return series.map(({ name, shares, swatch }, index) => {
      const [start, end, written] = [ends[index - 1] ?? 0, ends[index], shares[period]?.[3]];
      const room = (end - start) * (width - marginLeft - marginRight) - 6;
      const texts = [`${shortened(name, 20)}: ${written}`, `${written}`];
      return {
        period,
        start,
        end,
        colour: swatch.colour,
        text: texts.find((text) => textWidth(text) < room),
      };
    });
  });
  return plot({
    width,
    height: 46 + periods.length * (periods.length > 4 ? 28 : 44),
    marginLeft,
    marginRight,
    marginTop: 4,
    marginBottom: 42,
    x: { ...titled("Share of the uses"), domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], tickFormat: "%" },
    y: {
      domain: periods,
      tickFormat: (at) => names[at],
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
        text: "text",
        fill: ({ colour }) => inkOn(colour),
      }),
      Plot.text(totals, { y: periods, x: 1, dx: 8, textAnchor: "start", fill: MUTED }),
    ],
  });
}

/**
 * @param {Series[]} series
 * @param {number[]} totals The uses of all senses, by period.
 * @param {Dating | null} date
 * @param {number} width
 * @param {number} height Of the area between 0% and 100%.
 */
export function shareLines(series, totals, date, width, height) {
  const [marginLeft, marginRight] = [56, 16];
  const x = d3.scaleLinear(yearRange(), [marginLeft, width - marginRight]);
  const step = Math.min(3, width / 50 / series.length);
  const points = series.flatMap(({ name, shares, counts, swatch: { colour, symbol } }, index) =>
    report.periods.map(({ year, label }, period) => {
      const [share, low, high, written] = shares[period] ?? [NaN, NaN, NaN, ""];
      // Intervals of one period would hide each other.
      const aside = x.invert(x(year ?? 0) + step * (index - (series.length - 1) / 2));
      const title = `${name} in ${label}: ${written}, ${counts[period]} of ${counted(totals[period], "use")}`;
      return {
        index,
        year: aside,
        share,
        low,
        high,
        colour,
        symbol,
        title,
        isThin: totals[period] < FEW_USES,
      };
    }),
  );
  const known = points.filter(({ share }) => share >= 0);
  const steps = d3.pairs(known).filter(([from, to]) => from.index === to.index);
  const major = new Set(
    known.flatMap(({ index, share, isThin }) => (share >= MAJOR_SHARE && !isThin ? index : [])),
  );
  /** @param {{index: number}} point */
  const isMinor = ({ index }) => major.size > 0 && series.length > 3 && !major.has(index);
  /** @param {boolean} isUnsure */
  const links = (isUnsure) =>
    Plot.link(
      steps.filter(([from, to]) => (from.isThin || to.isThin) === isUnsure),
      {
        x1: ([from]) => from.year,
        y1: ([from]) => from.share,
        x2: ([, to]) => to.year,
        y2: ([, to]) => to.share,
        stroke: ([from]) => from.colour,
        strokeWidth: ([from]) => (isUnsure || isMinor(from) ? 1.25 : 2.5),
        strokeDasharray: isUnsure ? "3 3" : undefined,
      },
    );
  const firsts = series.flatMap(({ firstYear: year, swatch }) => (year == null ? [] : [{ ...swatch, year }]));
  const isLate = (/** @type {{year: number}} */ { year }) => x(year) > width - 50;
  const lanes = lanesOf(
    firsts.map((one) =>
      isLate(one) ? [x(one.year) - 40, x(one.year) + 7] : [x(one.year) - 7, x(one.year) + 40],
    ),
  );
  const strip = firsts.length ? 15 * (d3.max(lanes) ?? 0) + 26 : 6;
  const below = lanes.map((lane) => -(17 + 15 * lane) / height);
  const years = {
    x: "year",
    y: below,
    text: (/** @type {{year: number}} */ { year }) => `${Math.floor(year)}`,
    fontSize: 11,
  };
  const dates = date ? [date] : [];
  const told = date
    ? cutTo(date.shape ? `${date.year} (${howOf(date)})` : `${date.low} to ${date.high}`, width - marginLeft)
    : "";
  const centre = Math.max(
    marginLeft + textWidth(told) / 2,
    Math.min(width - textWidth(told) / 1.8, x(date?.year ?? 0)),
  );
  return plot({
    width,
    height: height + strip + 64,
    marginLeft,
    marginRight,
    marginTop: 22,
    marginBottom: 42,
    x: yearAxis(width),
    r: { type: "identity" },
    y: {
      ...titled("Share of the uses"),
      domain: [-strip / height, 1],
      ticks: [0, 0.25, 0.5, 0.75, 1],
      tickFormat: "%",
    },
    marks: [
      gapMarks().marks,
      Plot.rect(dates, { x1: "low", x2: "high", y1: 0, y2: 1, fill: DATED }),
      Plot.gridY([0, 0.25, 0.5, 0.75, 1]),
      Plot.ruleX(dates, { x: "year", filter: "shape", y1: 0, y2: 1, stroke: INK, strokeDasharray: "4 3" }),
      Plot.text(dates, { x: x.invert(centre), y: 1, dy: -13, text: () => told, fontWeight: "bold" }),
      Plot.ruleX(points, {
        x: "year",
        y1: "low",
        y2: "high",
        stroke: "colour",
        strokeOpacity: (point) => (point.isThin || isMinor(point) ? 0.25 : 0.5),
        strokeWidth: 1.5,
      }),
      links(true),
      links(false),
      Plot.dot(points, {
        x: "year",
        y: "share",
        symbol: "symbol",
        fill: ({ isThin, colour }) => (isThin ? "#fff" : colour),
        stroke: "colour",
        r: (point) => (isMinor(point) ? 2 : 3.5),
        title: "title",
      }),
      Plot.dot(firsts, { x: "year", y: below, symbol: "triangle", fill: "colour", r: 4 }),
      Plot.text(firsts, { ...years, filter: (one) => !isLate(one), dx: 8, textAnchor: "start" }),
      Plot.text(firsts, { ...years, filter: isLate, dx: -8, textAnchor: "end" }),
    ],
  });
}

/**
 * What the lines' other marks mean.
 * @param {Series[]} series
 * @param {number[][]} totals By panel and period.
 * @param {boolean} hasDate
 * @returns {Swatch[]}
 */
export function lineSwatches(series, totals, hasDate) {
  const isThin = totals.flat().some((total) => total > 0 && total < FEW_USES);
  const hasFirst = series.some(({ firstYear }) => firstYear != null);
  return [
    { label: "95% interval", colour: MUTED, path: "M-1,-7h1.5v14h-1.5z" },
    hasDate && { label: "When it changed", colour: DATED, edge: MUTED },
    hasFirst && { label: "First attestation", colour: MUTED, symbol: d3.symbolTriangle },
    isThin && { label: `Under ${FEW_USES} uses`, colour: "#fff", edge: MUTED, symbol: d3.symbolCircle },
    ...gapMarks().swatches,
  ].filter((swatch) => swatch !== false);
}

/** @param {Series[]} series */
export const barSwatches = (series) => series.map(({ swatch: { label, colour } }) => ({ label, colour }));
