// The map of a word's uses.

import { param, remember } from "./address.js";
import { RULE, groupSwatch, periodSwatches } from "./colours.js";
import { report } from "./data.js";
import { choice, controls, fill, h, hint, section } from "./dom.js";
import { figure, legend, plot, titled } from "./figure.js";
import { shortened } from "./format.js";
import { pointable } from "./pointing.js";
import { quotation, senseBadge } from "./quotation.js";

const COLOURED_VALUES = 6;

/**
 * A colour for each of the commonest values, and one for the rest.
 * @param {Use[]} uses
 * @param {(use: Use) => string} valueOf
 * @returns {(use: Use) => Swatch}
 */
function byCommonest(uses, valueOf) {
  const values = d3.groupSort(uses, (same) => -same.length, valueOf).slice(0, COLOURED_VALUES);
  const swatches = values.map((value, index) => groupSwatch(shortened(value, 24), index));
  const rest = { ...groupSwatch("others", COLOURED_VALUES), colour: "#bbb" };
  return (use) => swatches[values.indexOf(valueOf(use))] ?? rest;
}

/**
 * The ways to colour a map, by name.
 * @param {Sense[]} senses
 * @param {Use[]} uses
 */
function colourings(senses, uses) {
  const periods = periodSwatches(report.periods);
  /** @type {Map<string, (use: Use) => Swatch>} */
  const ways = new Map();
  if (periods.length > 1) ways.set("Period", (use) => periods[use.period]);
  ways.set("Sense", (use) => senses[use.sense ?? 0].swatch);
  ways.set(
    "Form",
    byCommonest(uses, (use) => use.target),
  );
  if (report.groups.length)
    ways.set(
      "Group",
      byCommonest(uses, ({ group }) => report.groups[group ?? -1] ?? "no group"),
    );
  return ways;
}

/**
 * @param {Word} word
 * @param {Detail} detail
 */
export function mapSection(word, { uses: all, senses, hasAll }) {
  const uses = all.filter(({ sense }) => sense !== null);
  if (!hasAll || !uses.length) return null;
  const ways = colourings(senses, uses);
  const chosen = () => [...ways].find(([name]) => name === param("colour")) ?? [...ways][0];
  const reading = h(
    "div",
    { class: "reading", "aria-live": "polite" },
    hint("Point at a dot to read its sentence, and click to hold it. The arrow keys move to the next dot."),
  );
  /** @type {Use | undefined} */
  let held;
  /** @type {(use: Use, isHeld: boolean) => void} */
  const point = (use, isHeld) => {
    held = isHeld ? use : undefined;
    const state = isHeld
      ? "Held. Escape, or a click beside the dots, lets go."
      : "Click to hold this sentence.";
    fill(reading, quotation(use, senseBadge(senses[use.sense ?? 0])), hint(state));
  };

  /** @param {number} width */
  const draw = (width) => {
    const [, swatchOf] = chosen();
    const svg = plot({
      width,
      height: Math.min(460, width + 20),
      margin: 1,
      marginLeft: 50,
      marginBottom: 42,
      inset: 16,
      x: { ...titled("The direction in which the uses differ most"), ticks: 5 },
      y: { ...titled("The next direction"), ticks: 5 },
      marks: [
        Plot.frame({ stroke: RULE }),
        Plot.dot(uses, {
          x: "x",
          y: "y",
          fill: (use) => swatchOf(use).colour,
          symbol: (use) => swatchOf(use).symbol,
          r: uses.length > 600 ? 3 : 4,
          fillOpacity: 0.8,
          stroke: "#fff",
          strokeWidth: 0.5,
        }),
      ],
    });
    const inOrder = d3.sort(uses, (use) => (chosen()[0] === "Sense" ? use.sense : use.period));
    const swatches = [...new Set(inOrder.map(swatchOf))];
    return [
      legend(swatches, width),
      pointable(svg, { items: uses, place: ({ x, y }) => [x, y], point, held }),
    ];
  };
  const caption = [
    h("b", {}, "Each dot is one use. "),
    "Uses that the model reads alike lie close together.",
    report.periods.length > 1 &&
      " A patch of one period's colour is a way of using the word that only that period has.",
  ];
  const shows = () => `Coloured by ${chosen()[0].toLowerCase()}`;
  const map = figure({ name: `Map of ${word.name}`, caption, draw, shows });
  const recolour = choice(
    "Colour by",
    [...ways.keys()].map((name) => [name, name]),
    chosen()[0],
    (colour) => {
      remember({ colour });
      map.redraw();
    },
  );
  return section("Map of the uses", controls(recolour), h("div", { class: "map" }, map.element, reading));
}
