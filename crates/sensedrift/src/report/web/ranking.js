// The table of scores, with its search and filter.

import { detailOf, shareOf } from "./data.js";
import { bdi, choice, controls, h, searchBox, wordLink } from "./dom.js";
import { isolated, pairName, twoPlaces, whole } from "./format.js";
import { intervalGlyph, sparkline } from "./score-figures.js";
import { numberColumn, table } from "./table.js";

/** @type {[string, (row: Row) => boolean][]} */
const FILTERS = [
  ["All words", () => true],
  ["Changed", ({ figures }) => figures?.changed === true],
  ["Changed, with no caution", ({ figures, note }) => figures?.changed === true && !note],
  ["No clear change", ({ figures }) => figures?.changed === false],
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

/**
 * @param {Results} report
 * @returns {Column<Row>}
 */
export const periodsColumn = (report) => ({
  title: "Periods",
  cell: ({ pair }) => pairName(report, pair),
  key: ({ pair }) => report.pairs.indexOf(pair),
  style: "periods",
});

/**
 * With the columns of scores.tsv.
 * @param {Results} report
 * @param {Row[]} rows
 */
export function scoresCsv(report, rows) {
  const header = "word old new n_old n_new score score_low score_high changed p q apd note".split(" ");
  /** @param {Row} row */
  const cells = ({ word, pair, uses, figures: f, note }) => [
    word.name,
    ...pair.periods.map((period) => report.periods[period].name),
    ...uses,
    ...[f?.score, f?.low, f?.high, f && Number(f.changed), f?.p, f?.q, f?.apd, note],
    ...report.measures.map((_, index) => f?.extra[index]),
  ];
  return [[...header, ...report.measures], ...rows.map(cells)];
}

/**
 * The context words of the senses that rose and fell most, and the row's note.
 * @param {Row} row
 */
function gist({ word, pair, figures, note }) {
  const senses = (figures?.changed && detailOf(word)?.senses) || [];
  const rises = senses.map(
    (_, sense) => shareOf(senses, sense, pair.periods[1]) - shareOf(senses, sense, pair.periods[0]),
  );
  /** @type {(label: string, sense: number) => Child} */
  const line = (label, sense) =>
    Math.abs(rises[sense]) >= 0.1 &&
    senses[sense].words.length > 0 &&
    h(
      "div",
      {},
      h("span", { class: "trend" }, label),
      senses[sense].words.slice(0, 4).map(isolated).join(", "),
    );
  return [
    line("less ", d3.minIndex(rises)),
    line("more ", d3.maxIndex(rises)),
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
    periodsColumn(report),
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
      { title: "Word", cell: ({ word }) => wordLink(word), key: ({ word }) => word.name },
      ...SCORE_COLUMNS,
      ...(report.pairs.length > 1 ? overTime : []),
      { title: "Used near", cell: gist, style: "gist wide" },
    ],
    csv: (shown) => scoresCsv(report, shown),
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
