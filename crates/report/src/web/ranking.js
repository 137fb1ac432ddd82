// The table of scores, with its search and filter.

import { bdi, choice, controls, h, searchBox, wordLink } from "./dom.js";
import { isolated, sidesName, twoPlaces, whole, yearsOf } from "./format.js";
import { intervalGlyph, sparkline } from "./score-figures.js";
import { numberColumn, table } from "./table.js";

/** @type {[string, (row: Row) => boolean][]} */
const FILTERS = [
  ["All words", () => true],
  ["Changed", ({ figures }) => figures?.changed === 1],
  ["Changed, with no caution", ({ figures, warnings }) => figures?.changed === 1 && !warnings.length],
  ["No clear change", ({ figures }) => figures?.changed === 0],
  ["Not scored", ({ figures }) => !figures],
];

/** @param {Row} row */
const verdictOf = ({ figures }) =>
  figures ? (figures.changed ? "Changed" : "No clear change") : "Not scored";

/** @param {Row} row */
export const verdictTag = (row) =>
  h("span", { class: row.figures?.changed ? "tag changed" : "tag" }, verdictOf(row));

/**
 * The columns that every table of scores has.
 * @type {Column<Row>[]}
 */
export const SCORE_COLUMNS = [
  numberColumn("Score", (row) => row.figures?.score, twoPlaces),
  { title: "95% interval", cell: intervalGlyph, style: "wide" },
  {
    title: "Verdict",
    cell: (row) => [
      verdictTag(row),
      row.warnings.length > 0 && h("span", { class: "caution brief", role: "img", "aria-label": row.note }),
    ],
    key: verdictOf,
  },
  {
    title: "Uses",
    cell: ({ uses }) => uses.map((count) => whole(count)).join(" / "),
    key: ({ uses }) => uses[0] + uses[1],
    style: "number wide",
  },
];

/** @type {Column<Row>} */
export const wordColumn = { title: "Word", cell: ({ word }) => wordLink(word), key: ({ word }) => word.name };

/** @type {Column<Row>} */
export const PERIODS_COLUMN = {
  title: "Periods",
  cell: sidesName,
  key: ({ sides }) => sides.join(" "),
  style: "periods",
};

/** @type {Column<Row>} */
export const WHEN_COLUMN = {
  title: "When",
  cell: ({ word: { main } }) =>
    main.named.when !== null && [
      `${main.named.when} ${main.named.shape}`,
      h("div", { class: "trend" }, yearsOf(main)),
    ],
  key: ({ word }) => word.main.named.when,
  style: "periods",
};

/**
 * With the columns of words.tsv or of scores.tsv, whichever the rows are from.
 * @param {Row[]} rows
 */
export const scoresCsv = (rows) => [
  rows[0]?.table.columns.map(({ name }) => name) ?? [],
  ...rows.map(({ cells }) => cells),
];

/**
 * The context words of the senses that rose and fell most, and the row's note.
 * @param {Row} row
 */
function gist({ trend: [rose, fell], figures, note }) {
  /** @type {(label: string, words: string[]) => Child} */
  const line = (label, words) =>
    words.length > 0 && h("div", {}, h("span", { class: "trend" }, label), words.map(isolated).join(", "));
  return [
    line("less ", fell),
    line("more ", rose),
    note && h("div", { class: figures ? "caution" : "" }, bdi(note)),
  ];
}

/**
 * @param {Results} report
 * @param {Row[]} rows Best first.
 */
export function rankingTable(report, rows) {
  const ranks = new Map(rows.map((row, index) => [row, row.figures && index + 1]));
  /** @type {Column<Row>[]} */
  const overTime = [
    {
      title: "Step by step",
      cell: ({ word }) => word.rank < report.withAllPairs && sparkline(report, word),
      style: "wide",
    },
  ];
  const ranking = table({
    name: "ranking",
    rows,
    columns: [
      { ...numberColumn("Rank", (row) => ranks.get(row)), style: "rank" },
      wordColumn,
      ...SCORE_COLUMNS,
      ...(rows.some(({ named }) => named.when) ? [WHEN_COLUMN] : []),
      ...(report.pairs.length > 1 ? overTime : []),
      { title: "Used near", cell: gist, style: "gist wide" },
    ],
    csv: scoresCsv,
  });

  let [isWanted, matches] = [FILTERS[0][1], (/** @type {string} */ name) => name.length >= 0];
  const update = () => ranking.show(rows.filter((row) => isWanted(row) && matches(row.word.name)));
  const search = searchBox("Find a word", (test) => {
    matches = test;
    update();
  });
  const filter = choice(
    "Show",
    FILTERS.map(([label]) => label),
    (index) => {
      isWanted = FILTERS[index][1];
      update();
    },
  );
  return [controls(search, filter), ranking.element];
}
