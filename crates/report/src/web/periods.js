// The names of the periods in view, and the choice of others.

import { addressWith, go } from "./address.js";
import { pairInView, report } from "./data.js";
import { choice } from "./dom.js";
import { isolated } from "./format.js";
import { yearRange } from "./time-axis.js";

/** @param {Pair} pair */
export const labelsOf = ({ periods }) => periods.map((period) => isolated(report.periods[period].label));

/** @param {Pair} pair */
export const pairName = (pair) => labelsOf(pair).join(" → ");

/** "between A and B", or "across 9 periods, A to B". */
export function spanInView() {
  const pair = pairInView();
  const names = pair ? labelsOf(pair) : report.periods.map(({ label }) => isolated(label));
  return names.length > 2
    ? `across ${names.length} periods, ${names[0]} to ${names.at(-1)}`
    : `between ${names.join(" and ")}`;
}

/** The span for a title: its years, where many periods' names would hide them. */
export function spanTitle() {
  if (pairInView() || report.periods.length < 3 || !report.isDated) return spanInView();
  const [first, last] = yearRange().map(Math.floor);
  return first < last ? `from ${first} to ${last}, in ${report.periods.length} periods` : spanInView();
}

/** As a saved or printed page names them. */
export function periodsInView() {
  const names = report.periods.map(({ label }) => isolated(label));
  if (names.length < 2) return "";
  const pair = pairInView();
  if (pair) return pairName(pair);
  return names.length > 2 ? `${names.length} periods, ${names[0]} to ${names.at(-1)}` : names.join(" → ");
}

/** @param {Pair[]} pairs */
export function periodChoice(pairs) {
  const inView = pairInView();
  const offered = report.pairs.filter((pair) => pair === inView || pairs.includes(pair));
  /** @type {[string, string][]} */
  const options = offered.map((pair, index) => [`${index}`, pairName(pair)]);
  return choice(
    "Periods",
    [["", "The whole span"], ...options],
    inView ? `${offered.indexOf(inView)}` : "",
    (value) => {
      const [old = "", next = ""] = value
        ? offered[Number(value)].periods.map((at) => report.periods[at].name)
        : [];
      go(addressWith({ old, new: next }));
    },
  );
}
