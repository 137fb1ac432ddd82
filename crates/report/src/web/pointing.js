// Lets a reader pick out the dots of a plot by mouse, touch or keyboard.

import { INK } from "./colours.js";

/** How far from a dot, in pixels, the pointer still finds it. */
const REACH = 30;
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/**
 * @template T
 * @param {SVGSVGElement & import("@observablehq/plot").Plot} svg
 * @param {object} options
 * @param {T[]} options.items In the order that the arrow keys go through them.
 * @param {(item: T) => [unknown, unknown]} options.place On the plot's scales.
 * @param {(item: T) => void} options.point
 * @param {(item: T) => void} [options.open] On a click or Enter.
 */
export function pointable(svg, { items, place, point, open }) {
  const [x, y] = [svg.scale("x"), svg.scale("y")];
  const pixels = items.map(place).map(([across, down]) => [x?.apply(across), y?.apply(down)]);
  const ring = d3
    .create("svg:circle")
    .attr("r", 8)
    .attr("fill", "none")
    .attr("stroke", INK)
    .attr("stroke-width", 2);
  ring.attr("pointer-events", "none");
  let current = -1;

  /** @param {number} index */
  const pick = (index) => {
    if (index < 0 || index === current) return;
    current = index;
    svg.append(ring.attr("cx", pixels[index][0]).attr("cy", pixels[index][1]).node() ?? "");
    point(items[index]);
  };
  /** @param {MouseEvent} event */
  const nearest = (event) => {
    const [across, down] = d3.pointer(event, surface.node());
    const distances = pixels.map(([left, top]) => Math.hypot(left - across, top - down));
    const index = d3.minIndex(distances);
    return distances[index] <= REACH ? index : -1;
  };

  const surface = d3.select(svg).append("rect").attr("class", "pointable").attr("tabindex", 0);
  surface.attr("width", svg.getAttribute("width")).attr("height", svg.getAttribute("height"));
  surface.attr("fill", "none").attr("pointer-events", "all");
  surface.attr("role", "application").attr("aria-label", "Dots: the arrow keys go through them");
  surface.on("mousemove", (event) => pick(nearest(event)));
  surface.on("click", (event) => {
    const index = nearest(event);
    pick(index);
    if (index >= 0) open?.(items[index]);
  });
  surface.on("keydown", (event) => {
    const step = STEPS[event.key];
    if (step && items.length) {
      event.preventDefault();
      pick((Math.max(current + step, -1) + items.length) % items.length);
    }
    if (event.key === "Enter" && current >= 0) open?.(items[current]);
  });
  return svg;
}
