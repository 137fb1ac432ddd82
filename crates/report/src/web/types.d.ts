// The shapes of the JSON that the Rust side writes, and of what data.js makes of it.

declare const Plot: typeof import("@observablehq/plot");

type Child = Node | string | false | null | undefined | Child[];
type Cell = string | number | null | undefined;

/** A table as Rust declares it. */
interface Declared {
  title: string;
  columns: { name: string; kind: string; meaning: string }[];
  rows: Cell[][];
}

// overview.rs

interface Period {
  name: string;
  /** The name for use in sentences and figures. */
  label: string;
  documents: number;
  words: number | null;
  language: string | null;
  /** The mean date of its texts, and the first and last. */
  year: number | null;
  span: [number, number] | null;
}

interface Pair {
  periods: [number, number];
  drift: { words: number; ordinary: number; threshold: number } | null;
  tested_in_stretches: boolean;
  tally: [scored: number, changed: number];
}

interface StoredOverview {
  version: string;
  kind: "compare" | "senses" | "types";
  explanation: string;
  inputs: string[];
  origin: "use_tables" | "word_list" | "discovery";
  periods: Period[];
  groups: string[];
  pairs: Pair[];
  falseDiscoveryRate: number;
  tally: [scored: number, changed: number, appearedOrVanished: number];
  sampleAdvice: string | null;
  words: StoredWord[];
  verdicts: Declared;
  withAllPairs: number;
  warnings: Record<string, string>;
  choices: string[];
  skipped: { reason: string; count: number; examples: string[] }[];
  settings: [string, string][];
  methods: string;
  bias: { table: Declared; verdict: string; explanation: string } | null;
}

interface Results extends Omit<StoredOverview, "words"> {
  words: Word[];
  /** Its periods follow each other in time. */
  isDated: boolean;
  layout: {
    /** Tells this report's drafts from another's. */
    id: string;
    /** How many words from the top have at least each level of detail. */
    coverage: { summary: number; examples: number; everything: number };
    wordsInBlock: number;
    passagesInBlock: number;
  };
}

type StoredLeftOut = [kind: LeftOut["kind"], name: string, reason: string, count: number];

interface LeftOut {
  kind: "word" | "file";
  name: string;
  reason: string;
  count: number;
}

// entries.rs

interface Dating {
  year: number;
  low: number;
  high: number;
  /** Empty where a gap in the texts hides the year. */
  shape: string | null;
}

interface StoredWord {
  name: string;
  forms: string[];
  counts: number[];
  perMillion: (number | null)[];
  row: StoredRow;
  hasEvent?: boolean;
  appeared?: Dating;
  vanished?: Dating;
  /** By period, in per cent: the sense that rose most, and the one that fell most. */
  curves?: [(number | null)[], (number | null)[]];
  /** The groups within which it changed. */
  changedIn?: number[];
  followsGiven?: boolean;
  senses?: BriefSense[];
  unusedSenses?: number;
}

interface Word extends StoredWord {
  /** From 0. */
  rank: number;
  /** Its verdict over the whole span. */
  main: Row;
}

type Source = "induced" | "given" | "new";

interface BriefSense {
  name: string;
  caption: string;
  source: Source;
  uses: number;
  share: [share: number, written: string];
  like: string[];
  near: string[];
  example: Quote | null;
}

interface StoredRow {
  sides: [old: number[], new: number[]];
  uses: [number, number];
  cautions?: string[];
  explainedBy?: string;
  gained?: number[];
  lost?: number[];
  trend?: [rose: Move | null, fell: Move | null];
}

/** A sense that rose or fell, or a type-based method's neighbours on one side. */
interface Move {
  label: string;
  near: string[];
  shares: [string, string] | null;
}

/** One word in one pair of periods, or over the whole span. */
interface Row extends StoredRow {
  word: Word;
  /** Its cells in words.tsv or scores.tsv. */
  named: Record<string, Cell>;
  figures: Figures | null;
  date: Dating | null;
  note: string;
}

interface ScoredRow extends Row {
  figures: Figures;
}

/** The columns that the page draws. */
interface Figures {
  score: number;
  score_low: number | null;
  score_high: number | null;
  threshold: number | null;
  changed: 0 | 1;
  q: number | null;
}

// detail.rs

type Share = [share: number, low: number, high: number, written: string];

interface StoredSense {
  name: string;
  /** Its name, and what it means. */
  caption: string;
  source: Source;
  gloss: string | null;
  synonyms: string[];
  words: string[];
  wordsByPeriod: string[][];
  wordsByBranch: Record<number, string[] | undefined>;
  counts: number[];
  shares: (Share | null)[];
  groups: { counts: number[]; shares: (Share | null)[] }[];
  /** Its share on each side of the verdict. */
  sides: [string, string];
  typical: number[];
  first: { index: number; inCorpus: boolean } | null;
}

interface Sense extends StoredSense {
  index: number;
  total: number;
  title: string;
  swatch: Swatch & { symbol: import("d3").SymbolType };
}

interface Form {
  text: string;
  counts: number[];
  homograph?: string;
}

interface Mover {
  text: string;
  sense: number;
  counts: [number, number];
}

interface StoredDetail {
  story: string;
  senses: StoredSense[];
  /** By period, the uses that have a sense. */
  totals: number[];
  forms: Form[];
  formCount: number;
  novel: [period: number, uses: number[]][];
  context: {
    shift: number;
    q: number;
    sides: [string, string];
    totals: [number, number];
    rose: Mover[];
    fell: Mover[];
  } | null;
  groups: {
    figures: { score: number; changed: boolean; q: number | null } | null;
    date: Dating | null;
    note: string;
  }[];
  neighbours: [word: string, cosine: number][][];
  useCount: number;
  isSample: boolean;
}

interface Detail extends Omit<StoredDetail, "senses"> {
  senses: Sense[];
  uses: Use[];
  byIndex: Map<number, Use>;
  /** The page had room for its map and concordance. */
  hasAll: boolean;
}

// uses.rs and passages.rs

/** Column by column. Places in a text are in UTF-16 units. */
interface StoredUses {
  index: number[];
  identifier: (string | null)[];
  passage: number[];
  start: number[];
  length: number[];
  sentence: ([from: number, to: number] | null)[];
  sense: (number | null)[];
  branch: number[];
  confidence: (number | null)[];
  x: number[];
  y: number[];
}

interface StoredPassages {
  documents: Cited[];
  passages: [text: string, document: number, position: number][];
}

interface Cited {
  name: string;
  source: string;
  date: string | null;
  year: number | null;
  period: number;
  group: number | null;
  /** The document's own columns. */
  fields: [name: string, value: string][];
}

/** A whole sentence. */
interface Quote extends Cited {
  before: string;
  target: string;
  after: string;
}

interface Use extends Quote {
  /** Its place among the uses in the page, and among all the word's uses. */
  at: number;
  index: number;
  identifier: string | null;
  position: number;
  passage: string;
  start: number;
  /** Null for a use that was not encoded. */
  sense: number | null;
  branch: number;
  confidence: number | null;
  x: number;
  y: number;
}

// analyses.rs

/** The page of `sweep` or `bias`. */
interface Analysis {
  title: string;
  version: string;
  scope: { data: string; periods: string };
  summary: string[];
  sections: { table: Declared; explanation: string; tableLeads: boolean }[];
  settings: [string, string][];
}

// The page's own

interface DraftSense {
  id: number;
  /** The sense whose tree it is split by. */
  origin: number;
  name: string;
  gloss: string;
  words: string[];
}

interface Draft {
  senses: DraftSense[];
  /** For each use in the page, the id of its sense. */
  assigned: (number | null)[];
}

/** Takes the reader to some uses in the concordance. */
type Reveal = (filters: Record<string, string>) => void;

type Filter<T> = [inAddress: string, label: string, test: (row: T) => boolean];

type Saved<T> = [title: string, cell: (row: T) => Cell];

interface Column<T> {
  title: string;
  cell(row: T): Child;
  /** Makes the column sortable. */
  key?(row: T): Cell;
  /** Its columns in a saved file, if not its title and key. */
  saved?: Saved<T>[];
  /** For small figures. It stands in the header, and on a phone under each figure. */
  axis?(): SVGSVGElement;
  /** Classes: `number` aligns right. On a phone, `bare` goes without its title and `full` takes a line. */
  style?: string;
}

interface Swatch {
  label: string;
  colour: string;
  edge?: string;
  symbol?: import("d3").SymbolType;
  path?: string;
}
