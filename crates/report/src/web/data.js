// Reads the JSON in the page, and unpacks what was packed to save room.

/** @param {string} id */
export const stored = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** @returns {Results} */
export function readReport() {
  /** @type {StoredOverview} */
  const overview = stored("overview");
  const warnings = new Map(overview.warnings);
  /** @type {(table: Declared, index: number, row: StoredRow) => Omit<Row, "word" | "pair" | "sides">} */
  const unpacked = (table, index, [cautions, trend]) => {
    const cells = table.rows[index];
    /** @type {any} */
    const named = Object.fromEntries(table.columns.map(({ name }, at) => [name, cells[at]]));
    return {
      table,
      cells,
      named,
      uses: [named.n_old, named.n_new],
      figures: named.score === null ? null : named,
      note: named.note,
      warnings: cautions.map((caution) => warnings.get(caution) ?? ""),
      trend,
    };
  };
  const words = overview.words.map(
    ({ name, counts, perMillion, appearedOrVanished, sides, uses, row }, rank) => {
      const word = /** @type {Word} */ ({ name, counts, perMillion, appearedOrVanished, rank });
      word.rows = [];
      word.main = { ...unpacked(overview.verdicts, rank, row), word, pair: null, sides, uses };
      return word;
    },
  );
  const rows = overview.rows.map(([rank, at, row], index) => {
    const [word, pair] = [words[rank], overview.pairs[at]];
    /** @type {Sides} */
    const sides = [[pair.periods[0]], [pair.periods[1]]];
    return (word.rows[at] = { ...unpacked(overview.scores, index, row), word, pair, sides });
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
    const [source, date, period, fields] = documents[index];
    const [sense, x, y] = found ?? [null, NaN, NaN];
    return { before, target, after, source, fields, date, period, sense, x, y };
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
export const stepsOf = (word) => word.rows.filter(({ sides: [[old], [next]] }) => next === old + 1);
