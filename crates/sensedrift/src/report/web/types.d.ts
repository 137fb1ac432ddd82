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
  tested_in_blocks: boolean;
}

interface Remark {
  note: string;
  warnings: string[];
}

interface Grid {
  title: string;
  header: string[];
  rows: string[][];
  /** How many columns on the left name a row. */
  labels: number;
}

type StoredFigures = [
  score: number,
  low: number,
  high: number,
  changed: number,
  p: number,
  q: number,
  apd: number,
  extra: (number | null)[],
];

interface StoredOverview {
  version: string;
  inputs: string[];
  origin: "use_tables" | "word_list" | "discovery";
  periods: Omit<Period, "label">[];
  periodLabels: string[];
  pairs: Pair[];
  falseDiscoveryRate: number;
  measures: string[];
  words: {
    name: string;
    counts: number[];
    mainPair: number;
    rows: [pair: number, uses: [number, number], remark: number, figures: StoredFigures | null][];
  }[];
  withAllPairs: number;
  remarks: Remark[];
  skipped: { reason: string; count: number; examples: string[] }[];
  settings: [string, string][];
  methods: string;
  bias: { table: Grid; verdict: string } | null;
}

interface Results extends Omit<StoredOverview, "words"> {
  periods: Period[];
  words: Word[];
  /** How many words from the top have at least each level of detail. */
  coverage: Record<Level, number>;
}

interface Word {
  name: string;
  /** From 0. */
  rank: number;
  counts: number[];
  rows: Row[];
  /** Its largest change. */
  main: Row;
}

/** One word in one pair of periods. */
interface Row extends Remark {
  word: Word;
  pair: Pair;
  uses: [number, number];
  figures: Figures | null;
}

interface ScoredRow extends Row {
  figures: Figures;
}

interface Figures {
  score: number;
  low: number;
  high: number;
  changed: boolean;
  p: number;
  q: number;
  apd: number;
  extra: (number | null)[];
}

type Level = "summary" | "examples" | "everything";

interface Sense {
  counts: number[];
  words: string[];
  typical: number[];
}

interface StoredDetail {
  level: Level;
  story: string;
  senses: Sense[];
  gained: number[];
  lost: number[];
  forms: { text: string; counts: number[] }[];
  formCount: number;
  novel: [number[], number[]];
  documents: [name: string, date: string | null, period: number][];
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
  sections: { grid: Grid; explanation: string }[];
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
