// The first page: which words changed and when, or what senses they have.

import { wordLink } from "./address.js";
import { WHEN_COLUMN, WORD_COLUMN } from "./columns.js";
import { isOfPair, isScored, pairInView, pairRows, report } from "./data.js";
import { bdi, controls, h, hint, listed, notice, section } from "./dom.js";
import { counted, whole } from "./format.js";
import { inventoryTable, lacksSection, newSensesOf } from "./inventory.js";
import { periodChoice, spanTitle } from "./periods.js";
import { rankingTable } from "./ranking.js";
import { scatterFigure, topWordsFigure } from "./score-figures.js";
import { draftsNotice } from "./senses-file.js";
import { numberColumn, table, textColumn } from "./table.js";
import { timeLine } from "./time-line.js";

const NAMED_WORDS = 3;

export const overviewPage = async () =>
  h(
    "article",
    {},
    report.kind === "senses" ? sensesOverview() : await changeOverview(),
    section(report.kind === "senses" ? "What was read" : "What was compared", material()),
  );

/**
 * Ends a sentence with the first few words.
 * @param {Word[]} words
 */
const leaders = (words) => [
  words.length > NAMED_WORDS ? ", most of all " : ": ",
  listed(words.slice(0, NAMED_WORDS).map(wordLink)),
  ".",
];

function sensesOverview() {
  const given = report.words.filter(({ followsGiven }) => followsGiven);
  const lacking = given.filter((word) => newSensesOf(word).length);
  const count = d3.sum(report.words, ({ senses }) => senses?.length);
  const absent = given.length && report.words.length - given.length;
  const verb = lacking.length === 1 ? "has" : "have";
  const lede = lacking.length
    ? [
        h(
          "b",
          {},
          `${whole(lacking.length)} of ${counted(given.length, "word")} ${verb} uses that fit none of your senses`,
        ),
        leaders(lacking),
      ]
    : given.length
      ? `No new sense was found in the ${counted(given.length, "word")} that your dictionary has.`
      : `${counted(count, "sense")} ${count === 1 ? "was" : "were"} found in ${counted(report.words.length, "word")}.`;
  return [
    h("h1", {}, "Word senses in ", listed(report.inputs.slice(0, NAMED_WORDS).map(bdi))),
    h(
      "p",
      { class: "lede" },
      lede,
      absent > 0 && ` The dictionary has no entry for ${counted(absent, "other word")}.`,
    ),
    hint(report.explanation, " Open a word to read its sentences, or to correct its senses."),
    draftsNotice(),
    lacksSection(),
    section("Words", coverageNote(), inventoryTable()),
  ];
}

async function changeOverview() {
  const pair = pairInView();
  const rows = pair
    ? (await pairRows()).filter((row) => isOfPair(row, pair))
    : report.words.map(({ main }) => main);
  const scored = rows.filter(isScored);
  const line = !pair && timeLine();
  const scores =
    scored.length > 0 && h("div", { class: "halves" }, topWordsFigure(scored), scatterFigure(scored));
  return [
    h("h1", {}, `Change of meaning ${spanTitle()}`),
    h("p", { class: "lede" }, findings(rows, pair)),
    report.sampleAdvice && notice(report.sampleAdvice),
    hint(report.explanation),
    draftsNotice(),
    report.pairs.length > 1 && controls(periodChoice(report.pairs)),
    pair &&
      notice(
        "These scores and verdicts are for one pair of periods alone. A word's verdict over the whole span may differ.",
      ),
    line,
    !line && scores,
    section("Ranking", coverageNote(), rankingTable(rows)),
    line && scores && section("Scores", scores),
    lacksSection(),
    !pair && eventsSection(),
    unscoredSection(rows.filter((row) => !isScored(row) && (pair || !row.word.hasEvent))),
  ];
}

/**
 * @param {Row[]} rows Best first.
 * @param {Pair | undefined} pair
 */
function findings(rows, pair) {
  const [scored, changed, events = 0] = pair?.tally ?? report.tally;
  const lives = events > 0 && ` Over the same span, ${counted(events, "word")} appeared or vanished.`;
  if (!scored) return ["No word could be scored.", lives];
  if (!changed) return [`No clear change was found in the ${counted(scored, "word")} scored.`, lives];
  return [
    h("b", {}, `${whole(changed)} of ${counted(scored, "word")} changed`),
    !pair && report.pairs.length > 1 && " at some point",
    leaders(rows.filter(({ figures }) => figures?.changed).map(({ word }) => word)),
    lives,
  ];
}

/** The commonest first. A word that also changed has the date of its event here. */
function eventsSection() {
  const words = d3.sort(
    report.words.filter(({ hasEvent }) => hasEvent),
    ({ counts }) => -d3.sum(counts),
  );
  const rows = words.flatMap((word) => {
    const dates = [word.appeared, word.vanished].flatMap((date, index) =>
      date ? { ...date, shape: index ? "vanished" : "appeared" } : [],
    );
    return (dates.length ? dates : [null]).map((date) => ({ word, date }));
  });
  /** @type {(Column<(typeof rows)[number]> | false)[]} */
  const columns = [
    WORD_COLUMN,
    rows.some(({ date }) => date) && WHEN_COLUMN,
    {
      ...textColumn("Uses in each period", ({ word }) => word.counts.map(whole).join(" · "), "full"),
      key: ({ word }) => d3.sum(word.counts),
      saved: report.periods.map(({ label }, at) => [`Uses in ${label}`, ({ word }) => word.counts[at]]),
    },
    rows.some(({ date }) => !date) && textColumn("Note", ({ word }) => word.main.note, "gist bare full"),
  ];
  return (
    rows.length > 0 &&
    section(
      `${counted(words.length, "word")} appeared or vanished`,
      table({ name: "words that appeared or vanished", rows, columns, page: 10 }).element,
    )
  );
}

/** @param {Row[]} rows */
function unscoredSection(rows) {
  /** @type {Column<Row>[]} */
  const columns = [WORD_COLUMN, textColumn("Note", ({ note }) => note, "gist bare full")];
  return (
    rows.length > 0 &&
    section(
      `${counted(rows.length, "word")} could not be scored`,
      table({ name: "words that could not be scored", rows, columns, page: 10 }).element,
    )
  );
}

function coverageNote() {
  const { words, withAllPairs, layout } = report;
  const { coverage } = layout;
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

function material() {
  const languages = new Intl.DisplayNames("en-GB", { type: "language" });
  /** @type {(Column<Period> | false)[]} */
  const columns = [
    report.periods.length > 1 && textColumn("Period", ({ label }) => label, "date"),
    textColumn("Language", ({ language }) => language && (languages.of(language) ?? language)),
    numberColumn("Documents", ({ documents }) => documents),
    numberColumn("Running words", ({ words }) => words),
  ];
  const origin = {
    use_tables: "The words and their uses were given as tables.",
    word_list: "The words were given as a list.",
    discovery: "Every word that is frequent enough was taken.",
  }[report.origin];
  const inputs = listed(report.inputs.map(bdi));
  const groups = report.groups.length > 0 && [" The groups are ", listed(report.groups.map(bdi)), "."];
  const skipped = report.skipped.length > 0 && [
    " Some input was left out or repaired: see the ",
    h("a", { href: "#checks" }, "checks"),
    ".",
  ];
  return [
    h("p", {}, "Read from ", inputs, ". ", origin, groups, skipped),
    report.choices.map((choice) => hint(bdi(choice))),
    h(
      "div",
      { class: "narrow" },
      table({ name: "periods", rows: report.periods, columns, isGrid: true }).element,
    ),
  ];
}
