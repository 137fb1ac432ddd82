// The columns that tables of words and scores share.

import { wordLink } from "./address.js";
import { report } from "./data.js";
import { bdi, h, muted } from "./dom.js";
import { commas, howOf, shortened, sidesName, whenOf, whole, yearsOf } from "./format.js";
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

/**
 * Over many periods, only a score parts a word's uses into an older and a newer side.
 * @param {Row} row
 */
const hasSides = (row) => row.figures !== null || row !== row.word.main || report.periods.length < 3;

/** @param {Row} row */
const usesOfRow = (row) => (hasSides(row) ? row.uses[0] + row.uses[1] : Number(row.named.n));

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
    cell: (row) => (hasSides(row) ? row.uses : [usesOfRow(row)]).map((count) => whole(count)).join(" / "),
    key: usesOfRow,
    saved: [
      ["Uses before", (row) => (hasSides(row) ? row.uses[0] : null)],
      ["Uses after", (row) => (hasSides(row) ? row.uses[1] : null)],
      ["Uses", usesOfRow],
    ],
    style: "number uses",
  },
];

/** @type {Column<{date: Dating | null}>} */
export const WHEN_COLUMN = {
  title: "When",
  cell: ({ date }) =>
    date &&
    [whenOf(date), ...(date.shape ? [date.shape, yearsOf(date)] : [howOf(date)])].map((text, index) =>
      index ? [" ", h("small", {}, text)] : text,
    ),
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
      move.shares && [h("b", {}, move.shares.join("\u00a0→\u00a0")), " "],
      bdi(subjectOf(move)),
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
