// The years that every figure over time shares.

import { GAP, MUTED } from "./colours.js";
import { report } from "./data.js";
import { titled } from "./figure.js";

/** A stretch without texts is shown if it takes this share of the axis. */
const NOTABLE_GAP = 0.04;

/** @returns {[number, number]} */
export function yearRange() {
  const [first = 0, last = 1] = d3.extent(report.periods.flatMap(({ span }) => span ?? []));
  return [Math.floor(first), Math.max(last, first + 0.1)];
}

/** @param {number} width */
export const yearAxis = (width) => ({
  ...titled("Year"),
  domain: yearRange(),
  ticks: Math.max(3, Math.round(width / 90)),
  tickFormat: "~f",
});

/** Shades the years between the periods. */
export function gapMarks() {
  const [first, last] = yearRange();
  const gaps = d3
    .pairs(report.periods, (old, next) => [old.span?.[1] ?? NaN, next.span?.[0] ?? NaN])
    .filter(([from, to]) => to - from > NOTABLE_GAP * (last - first));
  return {
    marks: Plot.rect(gaps, { x1: "0", x2: "1", fill: GAP }),
    swatches: gaps.length ? [{ label: "No texts", colour: GAP, edge: MUTED }] : [],
  };
}

/**
 * Gives each stretch the first lane in which it touches no earlier one.
 * @param {[number, number][]} stretches
 */
export function lanesOf(stretches) {
  /** @type {[number, number][][]} */
  const lanes = [];
  return stretches.map(([start, end]) => {
    const free = lanes.findIndex((taken) => taken.every(([from, to]) => to < start || from > end));
    const lane = free < 0 ? lanes.push([]) - 1 : free;
    lanes[lane].push([start, end]);
    return lane;
  });
}
