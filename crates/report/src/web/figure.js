// The frame around every figure: it is drawn to fit, and saves as an SVG file that stands alone.

import { INK, MUTED } from "./colours.js";
import { button, fill, h, scrolling } from "./dom.js";
import { shortened } from "./format.js";
import { saveSvg, scope } from "./save.js";

const FONT_SIZE = 12;
const FONT_FAMILY = "Helvetica, Arial, sans-serif";
const LEGEND_LINE = 20;

const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
ruler.font = `${FONT_SIZE}px ${FONT_FAMILY}`;

/** @param {string} text */
export const textWidth = (text) => ruler.measureText(text).width;

/**
 * @param {string} text
 * @param {number} width
 */
export function cutTo(text, width) {
  let length = Math.min([...text].length, 120);
  while (length > 2 && textWidth(shortened(text, length)) > width) length -= 1;
  return shortened(text, length);
}

/**
 * The margin that a column of labels needs.
 * @param {string[]} labels
 */
export const marginFor = (labels) => Math.ceil(d3.max(labels, textWidth) ?? 0) + 12;

/** @param {import("@observablehq/plot").PlotOptions} options */
export const plot = (options) =>
  /** @type {SVGSVGElement & import("@observablehq/plot").Plot} */ (
    Plot.plot({ style: { fontSize: `${FONT_SIZE}px`, fontFamily: FONT_FAMILY, color: INK }, ...options })
  );

/**
 * An empty drawing.
 * @param {number} width
 * @param {number} height
 */
export const drawing = (width, height) =>
  d3.create("svg").attr("width", width).attr("height", height).attr("viewBox", [0, 0, width, height]);

/** @param {{node(): SVGSVGElement | undefined | null}} selection */
export const nodeOf = (selection) => /** @type {SVGSVGElement} */ (selection.node());

/** The shape of a line in a legend. */
export const LINE = "M-7,-1h14v2h-14z";

/**
 * Plot's own legends are HTML, which would be lost from a saved figure.
 * @param {Swatch[]} swatches
 * @param {number} width
 */
export function legend(swatches, width) {
  let [x, y] = [0, 0];
  const placed = swatches.map((swatch) => {
    const label = cutTo(swatch.label, width - 20);
    const length = textWidth(label) + 32;
    if (x > 0 && x + length - 14 > width) [x, y] = [0, y + LEGEND_LINE];
    x += length;
    return { ...swatch, label, at: [x - length + 7, y + 9] };
  });
  const svg = drawing(width, y + LEGEND_LINE + 4);
  const items = svg.selectAll("g").data(placed).join("g");
  items.attr("transform", ({ at }) => `translate(${at})`);
  items
    .append("path")
    .attr("d", ({ symbol, path }) => path ?? d3.symbol(symbol ?? d3.symbolSquare, symbol ? 64 : 130)())
    .attr("fill", ({ colour }) => colour)
    .attr("stroke", ({ edge }) => edge ?? null);
  items
    .append("text")
    .attr("x", 10)
    .attr("dy", "0.35em")
    .text(({ label }) => label);
  return nodeOf(svg);
}

/**
 * Sets drawings side by side in one, and starts a new line where the next does not fit.
 * @param {SVGSVGElement[]} parts
 * @param {number} width
 */
export function arranged(parts, width) {
  let [x, y, right, bottom] = [0, 0, 0, 0];
  for (const part of parts) {
    if (x > 0 && x + part.width.baseVal.value > width + 0.5) [x, y] = [0, bottom];
    d3.select(part).attr("x", x).attr("y", y).attr("overflow", "visible");
    // Plot's style sheet would size each part as if it stood alone.
    d3.select(part).attr("class", null).selectChildren("style").remove();
    x += part.width.baseVal.value;
    right = Math.max(right, Math.round(x));
    bottom = Math.max(bottom, y + part.height.baseVal.value + 2);
  }
  const svg = drawing(right, bottom)
    .attr("fill", INK)
    .attr("font-size", FONT_SIZE)
    .attr("font-family", FONT_FAMILY);
  svg.append("rect").attr("width", right).attr("height", bottom).attr("fill", "#fff");
  nodeOf(svg).append(...parts);
  return nodeOf(svg);
}

/**
 * Text that wraps.
 * @param {string} text
 * @param {number} width
 * @param {"bold" | "normal"} weight
 */
export function heading(text, width, weight = "bold") {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (1.1 * textWidth(longer) > width && lines.at(-1)) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  const top = weight === "bold" ? 8 : 0;
  const svg = drawing(width, top + 16 * lines.length + 4);
  const texts = svg.selectAll("text").data(lines).join("text").text(String);
  texts.attr("y", (_, line) => top + 16 * line + 14).attr("font-weight", weight);
  texts.attr("fill", weight === "bold" ? INK : MUTED);
  return nodeOf(svg);
}

/** @type {WeakMap<Element, () => void>} */
const fitters = new WeakMap();

/**
 * Draws a new page's figures at once, so that it has its full height before it is scrolled.
 * @param {Element} page
 */
export const drawFigures = (page) => page.querySelectorAll(".canvas").forEach((one) => fitters.get(one)?.());

/**
 * A drawing that follows the width of the page.
 * @param {string} name
 * @param {(width: number) => SVGSVGElement[]} draw
 */
export function fitted(name, draw) {
  const content = h("div", { class: "drawn" });
  const element = h("div", { class: "canvas", role: "group", "aria-label": name }, scrolling(content));
  let width = 0;
  const redraw = () => width > 0 && fill(content, arranged(draw(width), width));
  const fit = () => {
    if (element.clientWidth === 0 || element.clientWidth === width) return;
    width = element.clientWidth;
    redraw();
  };
  fitters.set(element, fit);
  // Drawing at once would resize what is being observed.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(element);
  return { element, redraw };
}

/**
 * @param {object} options
 * @param {string} options.name Heads the saved file, and names the figure to a screen reader.
 * @param {Child} options.caption
 * @param {(width: number) => SVGSVGElement[]} options.draw
 * @param {() => string} [options.shows] What the reader chose to see.
 */
export function figure({ name, caption, draw, shows }) {
  const { element, redraw } = fitted(name, draw);
  const save = button("Save as SVG", () => {
    const width = element.clientWidth;
    const about = [scope.data, scope.periods, shows?.()].filter(Boolean).join(" · ");
    saveSvg(name, arranged([heading(name, width), heading(about, width, "normal"), ...draw(width)], width));
  });
  return { element: h("figure", {}, element, h("figcaption", {}, caption, " ", save)), redraw };
}

/**
 * @param {string} label
 * @returns {import("@observablehq/plot").ScaleOptions}
 */
export const titled = (label) => ({ label, labelAnchor: "center", labelArrow: false });
