// A use as a whole sentence with its source.

import { report } from "./data.js";
import { bdi, copyButton, h } from "./dom.js";
import { isRightToLeft } from "./format.js";

/**
 * @param {Quote} use
 * @param {string} style
 */
export function sentence({ before, target, after }, style) {
  const attributes = { class: style, dir: isRightToLeft(target) ? "rtl" : "auto", lang: "" };
  return h("p", attributes, h("span", {}, before), h("mark", {}, target), h("span", {}, after));
}

/** @param {Quote} use */
export const textOf = ({ before, target, after }) => before + target + after;

/** @param {Quote} use */
export const dateOf = ({ date, period }) =>
  date ?? (report.periods.length > 1 ? report.periods[period].label : "");

/** @param {Quote} use */
export const groupOf = ({ group }) => (group == null ? "" : report.groups[group]);

/** @param {{title: string, swatch: Swatch}} sense */
export const senseBadge = ({ title, swatch }) =>
  h("span", { class: "sense", style: `--colour: ${swatch.colour}` }, bdi(title));

/**
 * @param {Quote} use
 * @param {Child} remark
 */
export function quotation(use, remark = null) {
  const parts = [
    dateOf(use) && h("b", {}, bdi(dateOf(use))),
    bdi(use.source),
    groupOf(use) && bdi(groupOf(use)),
    remark,
  ];
  const element = h("blockquote", {}, sentence(use, "sentence"));
  const cited = `“${textOf(use).trim()}” (${[use.source, dateOf(use)].filter(Boolean).join(", ")})`;
  const footer = [...parts, copyButton("Copy", cited, element)].filter(Boolean);
  element.append(
    h(
      "footer",
      {},
      footer.map((part, index) => h("span", {}, index > 0 && " · ", part)),
    ),
  );
  return element;
}
