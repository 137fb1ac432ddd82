// Lets a reader pick out the dots of a plot by mouse, touch or keyboard.

import { INK } from "./colours.js";

/** How far from a dot, in pixels, the pointer still finds it. */
const REACH = 30;
/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };

/**
 * The nearest dot within 45° of a direction, or else the nearest on that side; -1 if there is none.
 * @param {number[][]} pixels
 * @param {number[]} from
 * @param {[number, number]} direction
 */
function nearestTowards(pixels, [left, top], [across, down]) {
  /** @param {number} slope */
  const within = (slope) =>
    d3.minIndex(pixels, ([x, y]) => {
      const ahead = (x - left) * across + (y - top) * down;
      const aside = Math.abs((x - left) * down + (y - top) * across);
      return ahead > 0 && aside <= slope * ahead ? Math.hypot(ahead, aside) : NaN;
    });
  return within(1) >= 0 ? within(1) : within(Infinity);
}

/**
 * A dot that is clicked, or reached by a key, is held until Escape or a click elsewhere on the plot.
 * @template T
 * @param {SVGSVGElement & import("@observablehq/plot").Plot} svg
 * @param {object} options
 * @param {T[]} options.items The keys start at the first.
 * @param {(item: T) => [unknown, unknown]} options.place On the plot's scales.
 * @param {(item: T, isHeld: boolean) => void} options.point
 * @param {(item: T) => void} [options.open] On a click or Enter.
 * @param {T} [options.held] From an earlier drawing.
 */
export function pointable(svg, { items, place, point, open, held }) {
  const [x, y] = [svg.scale("x"), svg.scale("y")];
  const pixels = items.map(place).map(([across, down]) => [x?.apply(across), y?.apply(down)]);
  const ring = d3.create("svg:circle").attr("class", "ring").attr("r", 8).attr("fill", "none");
  ring.attr("stroke", INK).attr("pointer-events", "none");
  let [current, isHeld] = [-1, false];

  /** @type {(index: number, holds: boolean) => void} */
  const pick = (index, holds) => {
    if (index < 0 || (index === current && holds === isHeld)) return;
    [current, isHeld] = [index, holds];
    ring.attr("cx", pixels[index][0]).attr("cy", pixels[index][1]);
    svg.append(ring.attr("stroke-width", holds ? 3 : 1.5).node() ?? "");
    point(items[index], holds);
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
  surface.attr("role", "application").attr("aria-label", "Dots: the arrow keys move between them");
  surface.on("mousemove", (event) => isHeld || pick(nearest(event), false));
  surface.on("click", (event) => {
    const index = nearest(event);
    if (index < 0) pick(current, false);
    else if (open) open(items[index]);
    else pick(index, true);
  });
  surface.on("keydown", (event) => {
    const direction = DIRECTIONS[event.key];
    if (direction && items.length) {
      event.preventDefault();
      pick(current < 0 ? 0 : nearestTowards(pixels, pixels[current], direction), true);
    }
    if (event.key === "Escape") pick(current, false);
    if (event.key === "Enter" && current >= 0) open?.(items[current]);
  });
  if (held) pick(items.indexOf(held), true);
  return svg;
}
