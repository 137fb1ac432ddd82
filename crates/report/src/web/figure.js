// The frame around every figure: it is drawn to fit, and saves as an SVG file that stands alone.

import { INK } from "./colours.js";
import { button, fill, h } from "./dom.js";
import { saveSvg } from "./save.js";

const FONT_SIZE = 12;
const FONT_FAMILY = "Helvetica, Arial, sans-serif";
const LEGEND_LINE = 20;

const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
ruler.font = `${FONT_SIZE}px ${FONT_FAMILY}`;

/** @param {string} text */
export const textWidth = (text) => ruler.measureText(text).width;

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

/**
 * Plot's own legends are HTML, which would be lost from a saved figure.
 * @param {Swatch[]} swatches
 * @param {number} width
 */
export function legend(swatches, width) {
  let [x, y] = [0, 0];
  const placed = swatches.map((swatch) => {
    const length = textWidth(swatch.label) + 32;
    if (x > 0 && x + length - 14 > width) [x, y] = [0, y + LEGEND_LINE];
    x += length;
    return { ...swatch, at: [x - length + 7, y + 9] };
  });
  const svg = drawing(width, y + LEGEND_LINE + 4);
  const items = svg.selectAll("g").data(placed).join("g");
  items.attr("transform", ({ at }) => `translate(${at})`);
  items
    .append("path")
    .attr("d", ({ symbol }) => d3.symbol(symbol ?? d3.symbolSquare, symbol ? 64 : 130)())
    .attr("fill", ({ colour }) => colour);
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
function arranged(parts, width) {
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
 * @param {object} options
 * @param {string} options.name Names the saved file, and the figure to a screen reader.
 * @param {Child} options.caption
 * @param {(width: number) => SVGSVGElement[]} options.draw
 */
export function figure({ name, caption, draw }) {
  const canvas = h("div", { class: "canvas", role: "group", "aria-label": name });
  let width = 0;
  const redraw = () => width > 0 && fill(canvas, arranged(draw(width), width));
  new ResizeObserver(() => {
    if (canvas.clientWidth === 0 || canvas.clientWidth === width) return;
    width = canvas.clientWidth;
    // Drawing at once would resize what is being observed.
    requestAnimationFrame(redraw);
  }).observe(canvas);
  const save = button("Save as SVG", () => saveSvg(name, arranged(draw(width), width)));
  return { element: h("figure", {}, canvas, h("figcaption", {}, caption, " ", save)), redraw };
}
