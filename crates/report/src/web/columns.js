// The columns that tables of words and scores share.

import { wordLink } from "./address.js";
import { report } from "./data.js";
import { bdi, h, muted } from "./dom.js";
import { commas, howOf, shortened, sidesName, whenOf, whole } from "./format.js";
import { curveAxis, curveGlyph, intervalAxis, intervalGlyph } from "./glyphs.js";
import { isTested, scoreText, unchangedName } from "./score-figures.js";
import { numberColumn } from "./table.js";

/** @param {{figures: {changed: number | boolean} | null}} row */
export const verdictOf = ({ figures }) =>
  figures ? (figures.changed ? "Changed" : unchangedName()) : "Not scored";

/** @param {Parameters<typeof verdictOf>[0]} row */
export const verdictTag = (row) =>
  h("span", { class: row.figures?.changed ? "tag changed" : "tag" }, verdictOf(row));

/** @type {Column<{word: Word}>} */
export const WORD_COLUMN = {
  title: "Word",
  cell: ({ word }) => wordLink(word),
  key: ({ word }) => word.name,
  style: "bare lead",
};

/** @type {Column<Row>} */
export const PERIODS_COLUMN = {
  title: "Periods",
  cell: sidesName,
  key: ({ sides }) => sides.join(" "),
  saved: [["Periods", sidesName]],
  style: "periods bare full",
};

/** @returns {Column<Row>[]} */
export const scoreColumns = () => [
  { title: "Verdict", cell: verdictTag, key: verdictOf, style: "bare" },
  numberColumn("Score", (row) => row.figures?.score, scoreText),
  {
    title: isTested() ? "95% interval" : "",
    cell: intervalGlyph,
    axis: intervalAxis,
    saved: isTested()
      ? [
          ["95% interval from", ({ figures }) => figures?.score_low],
          ["95% interval to", ({ figures }) => figures?.score_high],
          ["Ordinary drift", ({ figures }) => figures?.threshold],
        ]
      : [],
    style: "glyph",
  },
  {
    title: "Uses",
    cell: ({ uses }) => uses.map((count) => whole(count)).join(" / "),
    key: ({ uses }) => uses[0] + uses[1],
    saved: [
      ["Uses before", ({ uses }) => uses[0]],
      ["Uses after", ({ uses }) => uses[1]],
    ],
    style: "number",
  },
];

/** @type {Column<Row>} */
export const WHEN_COLUMN = {
  title: "When",
  cell: ({ date }) => date && [whenOf(date), " ", h("small", {}, howOf(date))],
  key: ({ date }) => date?.year,
  saved: [
    ["When", ({ date }) => date?.year],
    ["When from", ({ date }) => date?.low],
    ["When to", ({ date }) => date?.high],
    ["Shape", ({ date }) => date?.shape],
  ],
  style: "when",
};

/** @type {Column<Row>} */
export const CURVES_COLUMN = {
  title: "Over time",
  cell: ({ word }) => curveGlyph(word),
  axis: curveAxis,
  style: "glyph",
};

/**
 * What a sense or a neighbourhood that rose or fell is about.
 * @param {Move} move
 */
const subjectOf = ({ label, near }) =>
  [shortened(label, 60), near.length > 0 && `near ${commas(near)}`].filter(Boolean).join("; ");

/** @param {Move | null | undefined} move */
const moveText = (move) => move && [move.shares?.join(" → "), subjectOf(move)].filter(Boolean).join(" ");

/** @param {Row} row */
export function moveLines({ trend: [rose, fell] = [null, null] }) {
  /** @type {(direction: string, move: Move | null) => Child} */
  const line = (direction, move) =>
    move &&
    h(
      "div",
      { class: "move" },
      h("span", { class: "direction" }, direction),
      bdi(subjectOf(move)),
      move.shares && [" ", muted(move.shares.join("\u00a0→\u00a0"))],
    );
  return [line("more ", rose), line("less ", fell)];
}

/** @param {Row} row */
const groupsOf = (row) =>
  commas((row === row.word.main ? row.word.changedIn : null)?.map((at) => report.groups[at]) ?? []);

/** @returns {Column<Row>} */
export const gistColumn = () => ({
  title: "What changed",
  cell: (row) => [
    moveLines(row),
    groupsOf(row) && h("div", {}, muted("changed within "), groupsOf(row)),
    row.note && h("div", { class: row.cautions ? "caution" : "muted" }, bdi(row.note)),
  ],
  saved: [
    ["More", ({ trend }) => moveText(trend?.[0])],
    ["Less", ({ trend }) => moveText(trend?.[1])],
    ...(report.groups.length ? [/** @type {Saved<Row>} */ (["Changed within", groupsOf])] : []),
    ["Note", ({ note }) => note],
  ],
  style: "gist bare full",
});
