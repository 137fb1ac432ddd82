// Reads the JSON in the page, and unpacks what was packed to save room.

/** @param {string} id */
export const stored = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** @returns {Results} */
export function readReport() {
  /** @type {StoredOverview} */
  const overview = stored("overview");
  /** @param {StoredFigures} figures */
  const named = ([score, low, high, changed, p, q, apd, extra]) => ({
    score,
    low,
    high,
    changed: changed === 1,
    p,
    q,
    apd,
    extra,
  });
  const words = overview.words.map(({ name, counts, mainPair, rows }, rank) => {
    const word = /** @type {Word} */ ({ name, counts, rank });
    word.rows = rows.map(([pair, uses, remark, figures]) => {
      const { note, warnings } = overview.remarks[remark];
      return { word, pair: overview.pairs[pair], uses, note, warnings, figures: figures && named(figures) };
    });
    word.main = word.rows[rows.findIndex(([pair]) => pair === mainPair)];
    return word;
  });
  const periods = overview.periods.map((period, index) => ({
    ...period,
    label: overview.periodLabels[index],
  }));
  return { ...overview, periods, words, coverage: stored("coverage") };
}

/** @type {Map<Word, Detail | null>} */
const details = new Map();

/**
 * Null if the page had no room for the word.
 * @param {Word} word
 */
export function detailOf(word) {
  if (!details.has(word)) {
    /** @type {StoredDetail | null} */
    const detail = stored(`word-${word.rank}`);
    details.set(word, detail && { ...detail, uses: usesOf(detail) });
  }
  return details.get(word) ?? null;
}

/** @param {StoredDetail} detail */
function usesOf({ uses, documents }) {
  return uses.map(([[before, target, after], index, found]) => {
    const [source, date, period] = documents[index];
    const [sense, x, y] = found ?? [null, NaN, NaN];
    return { before, target, after, source, date, period, sense, x, y };
  });
}

/**
 * @param {Row} row
 * @returns {row is ScoredRow}
 */
export const isScored = (row) => row.figures !== null;

/**
 * The uses of a period that have a sense.
 * @param {Sense[]} senses
 * @param {number} period
 */
export const usesIn = (senses, period) => d3.sum(senses, ({ counts }) => counts[period]);

/**
 * @param {Sense[]} senses
 * @param {number} sense
 * @param {number} period
 */
export const shareOf = (senses, sense, period) =>
  senses[sense].counts[period] / (usesIn(senses, period) || 1);

/**
 * The word's rows for each period against the one before it.
 * @param {Word} word
 */
export const stepsOf = (word) => word.rows.filter(({ pair }) => pair.periods[1] === pair.periods[0] + 1);
