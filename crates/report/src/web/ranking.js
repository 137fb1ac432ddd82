// The table of scores.

import { CURVES_COLUMN, WHEN_COLUMN, WORD_COLUMN, gistColumn, scoreColumns } from "./columns.js";
import { report } from "./data.js";
import { fitted, legend } from "./figure.js";
import { curveSwatches } from "./glyphs.js";
import { unchangedName, verdictSwatches } from "./score-figures.js";
import { numberColumn } from "./table.js";
import { wordTable } from "./word-table.js";

/** @returns {Filter<Row>[]} */
const rankingFilters = () => [
  ["changed", "Changed", ({ figures }) => figures?.changed === 1],
  ["clear", "Changed, with no caution", ({ figures, cautions }) => figures?.changed === 1 && !cautions],
  ["unchanged", unchangedName(), ({ figures }) => figures?.changed === 0],
  ["events", "Appeared or vanished", ({ word }) => word.hasEvent === true],
  ["unscored", "Not scored", ({ figures }) => !figures],
];

/** @param {Row[]} rows Best first. */
export function rankingTable(rows) {
  const ranks = new Map(rows.map((row, index) => [row, row.figures && index + 1]));
  const hasCurves = rows.some((row) => row === row.word.main && row.word.curves);
  const swatches = [...verdictSwatches(), ...(hasCurves ? curveSwatches() : [])];
  const isUseful = (/** @type {Filter<Row>} */ [value]) =>
    report.kind !== "types" || !["clear", "events"].includes(value);
  return wordTable({
    name: "ranking",
    rows,
    columns: [
      { ...numberColumn("Rank", (row) => ranks.get(row)), style: "rank bare" },
      WORD_COLUMN,
      ...scoreColumns(),
      rows.some(({ date }) => date) && WHEN_COLUMN,
      hasCurves && CURVES_COLUMN,
      gistColumn(),
    ],
    filters: rankingFilters().filter(isUseful),
    key: fitted("Legend of the ranking", (width) => [legend(swatches, width)]).element,
  });
}
