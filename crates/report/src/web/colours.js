// Palettes for colour-blind readers. Figures also tell groups apart by shape or by a label.

export const INK = "#1f2328";
export const MUTED = "#59636e";
export const CHANGED = "#b8430f";
export const UNCHANGED = "#7b8794";
export const BAND = "#e6eaee";
export const DATED = "#f8ece7";
export const GAP = "#f3f5f7";
export const RULE = "#d1d9e0";
export const APPEARED = "#00785a";
export const VANISHED = "#332288";

// Okabe and Ito's palette, then some of Paul Tol's.
const GROUPS =
  "#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #332288 #ddcc77 #882255 #999933 #444444 #bbbbbb".split(
    " ",
  );

/**
 * How the nth sense or form looks.
 * @param {string} label
 * @param {number} index
 */
export const groupSwatch = (label, index) => ({
  label,
  colour: GROUPS[index % GROUPS.length],
  // No triangle, which marks a first attestation.
  symbol: d3.symbolsFill[[0, 3, 2, 1, 4, 6][index % 6]],
});

/**
 * From light to dark as time passes.
 * @param {Period[]} periods
 */
export function periodSwatches(periods) {
  const shade = d3.scaleLinear([0, periods.length - 1], [periods.length > 4 ? 0.92 : 0.74, 0.04]);
  return periods.map(({ label }, index) => ({
    ...groupSwatch(label, index),
    colour: d3.interpolateViridis(shade(index)),
  }));
}

/** @param {{figures: Figures}} row */
export const verdictColour = (row) => (row.figures.changed ? CHANGED : UNCHANGED);

/** @param {string} background */
export const inkOn = (background) => (d3.lab(background).l > 52 ? "#000" : "#fff");
