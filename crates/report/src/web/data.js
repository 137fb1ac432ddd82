// The report, and the parts of it that are unpacked on demand.

import { param } from "./address.js";
import { block, memoised, stored } from "./blocks.js";
import { groupSwatch } from "./colours.js";

/**
 * @param {Word} word
 * @param {Declared} table
 * @param {number} index
 * @param {StoredRow} row
 * @returns {Row}
 */
function rowOf(word, table, index, row) {
  /** @type {any} */
  const named = {};
  table.columns.forEach(({ name }, at) => (named[name] = table.rows[index][at]));
  const { when: year, when_low: low, when_high: high, shape, score, note } = named;
  const [figures, date] = [score == null ? null : named, year == null ? null : { year, low, high, shape }];
  return { ...row, word, named, figures, date, note: note ?? "" };
}

/**
 * @param {StoredOverview} overview
 * @returns {Results}
 */
function resultsOf(overview) {
  const words = overview.words.map((own, rank) => {
    const word = /** @type {Word} */ ({ ...own, rank });
    word.main = rowOf(word, overview.verdicts, rank, own.row);
    return word;
  });
  const isDated = overview.periods.length > 1 && overview.periods.every(({ year }) => year !== null);
  return { ...overview, words, isDated, layout: stored("layout") };
}

/** @type {StoredOverview | null} */
const storedOverview = stored("overview");

/** The pages of `bias` and `sweep` have none, and do not ask for it. */
export const report = /** @type {Results} */ (storedOverview && resultsOf(storedOverview));

/** The pair of periods that the address names, if it is not the whole span. */
export const pairInView = () =>
  report.pairs.length > 1
    ? report.pairs.find(
        ({ periods: [old, next] }) =>
          report.periods[old].name === param("old") && report.periods[next].name === param("new"),
      )
    : undefined;

/** @type {Promise<Row[]> | undefined} */
let unpackedPairs;

/** Every word in every pair of periods, best first. */
export function pairRows() {
  /** @param {{scores: Declared, rows: [rank: number, row: StoredRow][]}} pairs */
  const unpack = ({ scores, rows }) =>
    rows.map(([rank, row], index) => rowOf(report.words[rank], scores, index, row));
  return (unpackedPairs ??= block("pairs").then(unpack));
}

/** @type {(row: Row, pair: Pair) => boolean} */
export const isOfPair = ({ sides: [[old], [next]] }, { periods }) =>
  old === periods[0] && next === periods[1];

/** @returns {Promise<LeftOut[]>} */
export const leftOut = async () =>
  (await block("left-out")).map((/** @type {StoredLeftOut} */ [kind, name, reason, count]) => ({
    kind,
    name,
    reason,
    count,
  }));

/**
 * Null if the page had no room for the word.
 * @type {(word: Word) => Promise<Detail | null>}
 */
export const detailOf = memoised(async ({ rank }) => {
  const { coverage, wordsInBlock } = report.layout;
  if (rank >= coverage.summary) return null;
  /** @type {[StoredDetail, StoredUses]} */
  const [detail, columns] = (await block(`words-${Math.floor(rank / wordsInBlock)}`))[rank % wordsInBlock];
  let used = 0;
  const senses = detail.senses.map((sense, index) => {
    const total = d3.sum(sense.counts);
    const title = sense.source === "induced" ? `Sense ${sense.name}` : sense.name;
    return { ...sense, index, total, title, swatch: groupSwatch(sense.caption, total ? used++ : 0) };
  });
  const uses = await usesOf(columns);
  const hasAll = rank < coverage.everything;
  return { ...detail, senses, uses, byIndex: d3.index(uses, ({ index }) => index), hasAll };
});

/**
 * @param {StoredUses} columns
 * @returns {Promise<Use[]>}
 */
async function usesOf(columns) {
  const size = report.layout.passagesInBlock;
  /** @type {StoredPassages[]} */
  const blocks = await Promise.all(columns.passage.map((at) => block(`passages-${Math.floor(at / size)}`)));
  return blocks.map(({ passages, documents }, at) => {
    const [passage, document, position] = passages[columns.passage[at] % size];
    const start = columns.start[at];
    const end = start + columns.length[at];
    const [from, to] = columns.sentence[at] ?? [0, passage.length];
    return {
      ...documents[document],
      at,
      index: columns.index[at],
      identifier: columns.identifier[at],
      passage,
      position,
      start,
      before: passage.slice(from, start),
      target: passage.slice(start, end),
      after: passage.slice(end, to),
      sense: columns.sense[at],
      branch: columns.branch[at],
      confidence: columns.confidence[at],
      x: columns.x[at],
      y: columns.y[at],
    };
  });
}

/**
 * Those of a word's uses that the page had room for.
 * @param {Detail} detail
 * @param {number[]} indices
 */
export const usesAt = ({ byIndex }, indices) => indices.flatMap((index) => byIndex.get(index) ?? []);

/**
 * @param {Row} row
 * @returns {row is ScoredRow}
 */
export const isScored = (row) => row.figures !== null;

/** @param {Row} row */
export const warningsOf = ({ cautions = [] }) => cautions.map((caution) => report.warnings[caution]);
