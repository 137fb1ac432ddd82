// Reads the JSON in the page, and unpacks what was packed to save room.

/** @param {string} id */
export const stored = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** @returns {Results} */
export function readReport() {
  /** @type {StoredOverview} */
  const overview = stored("overview");
  const words = overview.words.map((word, rank) => /** @type {Word} */ (Object.assign({ rank, rows: [] }, word)));
  const warnings = new Map(overview.warnings);
  const rows = overview.rows.map(([rank, pair, cautions, trend], index) => {
    const [word, cells] = [words[rank], overview.scores.rows[index]];
    /** @type {any} */
    const named = Object.fromEntries(overview.scores.columns.map(({ name }, at) => [name, cells[at]]));
    /** @type {Row} */
    const row = {
      word,
      pair: overview.pairs[pair],
      cells,
      uses: [named.n_old, named.n_new],
      figures: named.score === null ? null : named,
      note: named.note,
      warnings: cautions.map((caution) => warnings.get(caution) ?? ""),
      trend,
    };
    word.rows[pair] = row;
    if (pair === overview.words[rank].mainPair) word.main = row;
    return row;
  });
  for (const word of words) word.rows = word.rows.filter(Boolean);
  const periods = overview.periods.map((period, index) => ({
    ...period,
    label: overview.periodLabels[index],
  }));
  return { ...overview, periods, words, rows, coverage: stored("coverage") };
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
 * The word's rows for each period against the one before it.
 * @param {Word} word
 */
export const stepsOf = (word) => word.rows.filter(({ pair }) => pair.periods[1] === pair.periods[0] + 1);
