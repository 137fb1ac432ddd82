// The first page: what was compared, and which words changed.

import { isScored } from "./data.js";
import { bdi, choice, controls, fill, h, hint, section, wordLink } from "./dom.js";
import { counted, isolated, pairName, whole } from "./format.js";
import { WHEN_COLUMN, rankingTable, scoresCsv, wordColumn } from "./ranking.js";
import { frequencyFigure, topWordsFigure } from "./score-figures.js";
import { numberColumn, table, textColumn } from "./table.js";

/** @param {Results} report */
export function overviewPage(report) {
  const names = report.periods.map(({ label }) => isolated(label));
  const span =
    names.length > 2
      ? `across ${names.length} periods, ${names[0]} to ${names.at(-1)}`
      : `between ${names.join(" and ")}`;
  const results = h("div");
  /** @param {number} option */
  const showPair = (option) => {
    const pair = report.pairs[option - 1];
    const rows = pair ? report.rows.filter((row) => row.pair === pair) : report.words.map(({ main }) => main);
    fill(results, resultsOf(report, rows));
  };
  showPair(0);
  const options = ["The whole span", ...report.pairs.map((pair) => pairName(report, pair))];
  return h(
    "article",
    {},
    h("h1", {}, `Change of meaning ${span}`),
    h("p", { class: "lede" }, findings(report)),
    report.sampleAdvice && h("p", { class: "notice" }, report.sampleAdvice),
    hint(
      "A language model read the sentences in which each word occurs, and grouped those that use it alike. ",
      "All words drift a little as topics and styles move on. A word counts as changed only if its uses differ ",
      "by more than chance, and by clearly more than that ordinary drift. Open a word to read the sentences behind its score.",
    ),
    report.pairs.length > 1 && controls(choice("Periods", options, showPair)),
    results,
    section("What was compared", material(report)),
  );
}

/** @param {Results} report */
function findings({ words, pairs, tally: [scored, changed] }) {
  if (!scored) return "No word could be scored.";
  if (!changed) return `No clear change was found in the ${counted(scored, "word")} compared.`;
  const top = words
    .filter(({ main }) => main.figures?.changed)
    .slice(0, 3)
    .map(wordLink);
  const listed = top.map((link, index) => [index > 0 && (index === top.length - 1 ? " and " : ", "), link]);
  const total = h("b", {}, `${whole(changed)} of ${counted(scored, "word")} changed`);
  return [
    total,
    pairs.length > 1 && " at some point",
    changed > top.length ? ", most of all " : ": ",
    listed,
    ".",
  ];
}

/**
 * @param {Results} report
 * @param {Row[]} rows Best first.
 */
function resultsOf(report, rows) {
  const scored = rows.filter(isScored);
  /** @param {Row} row */
  const hasEvent = ({ word }) => word.appearedOrVanished;
  const events = rows.filter(hasEvent);
  const unscored = rows.filter((row) => !isScored(row) && !hasEvent(row));
  const reasons = table({
    name: "words not scored",
    rows: unscored,
    columns: [wordColumn, textColumn("Why", ({ note }) => note)],
    csv: scoresCsv,
    page: 10,
  });
  return [
    scored.length > 0 &&
      h("div", { class: "halves" }, topWordsFigure(scored), frequencyFigure(report, scored)),
    section("Ranking", coverageNote(report), rankingTable(report, rows)),
    events.length > 0 &&
      section(
        `${counted(events.length, "word")} appeared or vanished`,
        table({
          name: "words that appeared or vanished",
          rows: events,
          columns: [wordColumn, WHEN_COLUMN, textColumn("Note", ({ note }) => note)],
          csv: scoresCsv,
          page: 10,
        }).element,
      ),
    unscored.length > 0 &&
      section(`${counted(unscored.length, "word")} could not be scored`, reasons.element),
  ];
}

/** @param {Results} report */
function coverageNote({ words, coverage, withAllPairs }) {
  /** @type {[number, string][]} */
  const kept = [
    [coverage.everything, "maps and concordances"],
    [coverage.examples, "example sentences"],
    [coverage.summary, "senses"],
    [withAllPairs, "the scores of every pair of periods"],
  ];
  const limits = kept
    .filter(([count]) => count < words.length)
    .map(([count, what]) => `${what} for the top ${counted(count, "word")}`);
  return (
    limits.length > 0 &&
    hint(
      `To stay small enough to mail, this file keeps ${new Intl.ListFormat("en-GB").format(limits)} only. `,
      h("code", {}, "sensedrift show"),
      " has the rest.",
    )
  );
}

/** @param {Results} report */
function material(report) {
  const languages = new Intl.DisplayNames("en-GB", { type: "language" });
  /** @type {Column<Period>[]} */
  const columns = [
    textColumn("Period", ({ label }) => label),
    textColumn("Language", ({ language }) => language && (languages.of(language) ?? language)),
    numberColumn("Documents", ({ documents }) => documents),
    numberColumn("Running words", ({ words }) => words),
  ];
  const origin = {
    use_tables: "The words and their uses were given as tables.",
    word_list: "The words were given as a list.",
    discovery: "Every word that is frequent enough was compared.",
  }[report.origin];
  const inputs = report.inputs.map((input, index) => [index > 0 && ", ", bdi(input)]);
  const skipped = report.skipped.length > 0 && [
    " Some input was left out or repaired: see the ",
    h("a", { href: "#checks" }, "checks"),
    ".",
  ];
  return [
    h("p", {}, "Read from ", inputs, ". ", origin, skipped),
    report.choices.map((choice) => hint(bdi(choice))),
    h("div", { class: "narrow" }, table({ name: "periods", rows: report.periods, columns }).element),
  ];
}
