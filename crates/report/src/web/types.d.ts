// The shapes of the JSON that the Rust side writes, and of what data.js makes of it.

declare const Plot: typeof import("@observablehq/plot");

type Child = Node | string | false | null | undefined | Child[];
type Cell = string | number | null | undefined;

interface Period {
  name: string;
  /** The name for use in sentences and figures. */
  label: string;
  documents: number;
  words: number | null;
  language: string | null;
}

interface Pair {
  periods: [number, number];
  drift: { words: number; ordinary: number; threshold: number };
  tested_in_stretches: boolean;
}

/** A table as Rust declares it. */
interface Declared {
  title: string;
  columns: { name: string; kind: string; meaning: string }[];
  rows: Cell[][];
}

interface StoredOverview {
  version: string;
  inputs: string[];
  origin: "use_tables" | "word_list" | "discovery";
  periods: Omit<Period, "label">[];
  periodLabels: string[];
  pairs: Pair[];
  falseDiscoveryRate: number;
  tally: [scored: number, changed: number, appearedOrVanished: number];
  sampleAdvice: string | null;
  words: {
    name: string;
    counts: number[];
    perMillion: (number | null)[];
    appearedOrVanished: boolean;
    sides: Sides;
    uses: [number, number];
    row: StoredRow;
  }[];
  verdicts: Declared;
  scores: Declared;
  rows: [word: number, pair: number, row: StoredRow][];
  withAllPairs: number;
  warnings: [caution: string, text: string][];
  choices: string[];
  skipped: { reason: string; count: number; examples: string[] }[];
  settings: [string, string][];
  methods: string;
  bias: { table: Declared; verdict: string } | null;
}

interface Results extends Omit<StoredOverview, "words" | "rows"> {
  periods: Period[];
  words: Word[];
  /** Best first. */
  rows: Row[];
  /** How many words from the top have at least each level of detail. */
  coverage: Record<Level, number>;
}

interface Word {
  name: string;
  /** From 0. */
  rank: number;
  appearedOrVanished: boolean;
  counts: number[];
  perMillion: (number | null)[];
  rows: Row[];
  /** Its verdict over the whole span. */
  main: Row;
}

type Sides = [old: number[], new: number[]];
type StoredRow = [cautions: string[], trend: Trend];

/** One word in one pair of periods, or over the whole span. */
interface Row {
  word: Word;
  pair: Pair | null;
  sides: Sides;
  /** The table that the row is from, and its cells there, in order and by name. */
  table: Declared;
  cells: Cell[];
  named: Record<string, Cell>;
  uses: [number, number];
  figures: Figures | null;
  note: string;
  warnings: string[];
  trend: Trend;
}

/** The context words of the senses that rose and fell most. */
type Trend = [rose: string[], fell: string[]];

interface ScoredRow extends Row {
  figures: Figures;
}

/** The columns that the page draws. */
interface Figures {
  score: number;
  score_low: number;
  score_high: number;
  threshold: number;
  changed: 0 | 1;
  q: number;
}

type Level = "summary" | "examples" | "everything";

interface Sense {
  counts: number[];
  shares: [share: number, written: string][];
  sides: [string, string];
  words: string[];
  typical: number[];
}

interface StoredDetail {
  level: Level;
  story: string;
  senses: Sense[];
  totals: number[];
  gained: number[];
  lost: number[];
  forms: { text: string; counts: number[]; homograph?: string }[];
  formCount: number;
  novel: [period: number, uses: number[]][];
  documents: [citation: string, date: string | null, period: number, fields: [string, string][]][];
  uses: [text: [string, string, string], document: number, found: [number, number, number] | null][];
  useCount: number;
}

interface Detail extends Omit<StoredDetail, "uses"> {
  uses: Use[];
}

interface Use {
  before: string;
  target: string;
  after: string;
  source: string;
  /** The own columns of its document. */
  fields: [name: string, value: string][];
  date: string | null;
  period: number;
  /** From 0; null for a use that was not encoded. */
  sense: number | null;
  x: number;
  y: number;
}

/** The page of `sweep` or `bias`. */
interface Analysis {
  title: string;
  version: string;
  summary: string[];
  sections: { table: Declared; explanation: string }[];
  settings: [string, string][];
}

interface Column<T> {
  title: string;
  cell(row: T): Child;
  /** Makes the column sortable. */
  key?(row: T): Cell;
  /** Classes: `number` aligns right, and `wide` hides on a phone. */
  style?: string;
}

interface Swatch {
  label: string;
  colour: string;
  symbol?: import("d3").SymbolType;
}
