// A word's page: what happened, and the sentences that show it.

import { senseSwatch } from "./colours.js";
import { detailOf, isScored, stepsOf } from "./data.js";
import { bdi, h, hint, section, wordLink } from "./dom.js";
import { figure } from "./figure.js";
import { counted, isolated, probability, sidesName, twoPlaces, whole, yearsOf } from "./format.js";
import { PERIODS_COLUMN, SCORE_COLUMNS, scoresCsv, verdictTag } from "./ranking.js";
import { intervalPlot, verdictLegend } from "./score-figures.js";
import { numberColumn, table, textColumn } from "./table.js";
import { concordance, quotation, senseBadge } from "./uses.js";
import { sharesFigure, usesMap } from "./word-figures.js";

/**
 * @param {Results} report
 * @param {Word} word
 */
export function wordPage(report, word) {
  const detail = detailOf(word);
  const [previous, next] = [report.words[word.rank - 1], report.words[word.rank + 1]];
  return h(
    "article",
    {},
    h(
      "nav",
      { class: "neighbours", "aria-label": "Neighbours in the ranking" },
      previous && h("span", {}, "← ", wordLink(previous)),
      next && h("span", {}, wordLink(next), " →"),
    ),
    h("h1", {}, bdi(word.name), " ", verdictTag(word.main)),
    h("p", { class: "lede" }, detail?.story ?? word.main.note),
    scoreLine(report, word),
    word.main.warnings.map((warning) =>
      h("p", { class: "warning" }, h("b", {}, "Read with care. "), warning),
    ),
    missingDetail(word, detail),
    detail && sensesSection(report, word, detail),
    word.rows.length > 1 && word.main.figures && section("Over time", overTime(word)),
    detail && novelSection(report, detail),
    detail && useSections(report, word, detail),
  );
}

/**
 * @param {Results} report
 * @param {Word} word
 */
function scoreLine(report, { main, perMillion, rank }) {
  const { figures, uses, named } = main;
  const rates = [perMillion[0] ?? NaN, perMillion.at(-1) ?? NaN];
  /** @type {(term: string, value: string, remark: string) => Child} */
  const fact = (term, value, remark) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, h("b", {}, value), remark));
  return (
    figures &&
    h(
      "dl",
      { class: "facts" },
      fact(
        "Change score",
        twoPlaces(figures.score),
        `95% interval ${twoPlaces(figures.score_low)} to ${twoPlaces(figures.score_high)}`,
      ),
      fact("Ordinary drift", twoPlaces(figures.threshold), "a change must score beyond it"),
      named.when !== null &&
        fact("When", `${named.when}`, [yearsOf(main), named.shape].filter(Boolean).join(", ")),
      fact("Chance (q-value)", probability(figures.q), `a change needs ${report.falseDiscoveryRate} or less`),
      fact("Uses compared", uses.map((count) => whole(count)).join(" / "), sidesName(main)),
      rates.every(Number.isFinite) &&
        fact(
          "Frequency",
          rates.map(d3.format(",.2~r")).join(" → "),
          `per million words${perMillion.length > 2 ? ", first and last period" : ""}`,
        ),
      fact("Rank", whole(rank + 1), `of ${counted(report.words.length, "word")}`),
    )
  );
}

/**
 * @param {Word} word
 * @param {Detail | null} detail
 */
function missingDetail(word, detail) {
  const everything = detail?.level === "everything";
  if (detail && detail.uses.length === detail.useCount && (everything || !detail.useCount)) return null;
  const kept = {
    none: "only the score",
    summary: "no sentences",
    examples: "only some example sentences",
    everything: `only ${whole(detail?.uses.length ?? 0)} uses`,
  }[detail?.level ?? "none"];
  // A name that a shell would read as more than a word is not offered for pasting.
  const name = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u.test(word.name) ? word.name : "WORD";
  const command = h("code", {}, "sensedrift show FOLDER ", bdi(name), " --all");
  return h(
    "p",
    { class: "notice" },
    `To stay small, this file keeps ${kept} of this word. `,
    command,
    " prints all its uses by sense.",
  );
}

/**
 * @param {Results} report
 * @param {Word} word
 * @param {Detail} detail
 */
function sensesSection(report, word, { senses, totals, uses, gained, lost }) {
  /** @type {(sense: Sense, index: number) => Child} */
  const card = ({ words, sides, typical }, index) => {
    const fate = (gained.includes(index) && "Gained") || (lost.includes(index) && "Lost");
    const shares = sides.join(" → ");
    return h(
      "div",
      { class: "card", style: `--colour: ${senseSwatch(index).colour}` },
      h(
        "h3",
        {},
        senseBadge(index),
        " ",
        fate && h("span", { class: "tag changed" }, fate),
        h("span", { class: "shares" }, shares),
      ),
      words.length > 0 &&
        h("p", { class: "near" }, h("span", { class: "trend" }, "near "), words.map(isolated).join(", ")),
      typical.map((use) => quotation(report, uses[use], false)),
    );
  };
  const compared =
    report.pairs.length > 1 && hint(`The shares beside each sense are for ${sidesName(word.main)}.`);
  return (
    senses.length > 0 &&
    section(
      "Senses",
      sharesFigure(report, word, senses, totals),
      compared,
      h("div", { class: "cards" }, senses.map(card)),
    )
  );
}

/**
 * @param {Results} report
 * @param {Detail} detail
 */
function novelSection(report, { uses, novel }) {
  /** @type {(entry: Detail["novel"][number]) => Child} */
  const novelIn = ([period, found]) =>
    found.length > 0 &&
    h(
      "div",
      {},
      h("h3", {}, "In ", bdi(report.periods[period].label)),
      found.map((use) => quotation(report, uses[use], true)),
    );
  return (
    novel.some(([, found]) => found.length > 0) &&
    section(
      `Least like ${report.periods.length > 2 ? "any" : "the"} other period`,
      hint("A meaning too rare to form a sense shows here. So do misprints and odd quotations."),
      h("div", { class: "halves" }, novel.map(novelIn)),
    )
  );
}

/** @param {Word} word */
function overTime(word) {
  /** @type {(name: string, rows: Row[]) => Child} */
  const scores = (name, rows) => {
    const scored = rows.filter(isScored);
    const labels = scored.map(sidesName);
    const draw = (/** @type {number} */ width) => [
      verdictLegend(width),
      intervalPlot(scored, labels, width, 50 + 26 * scored.length),
    ];
    const caption = h("b", {}, `Each period against ${name}.`);
    return scored.length > 0 && figure({ name: `${word.name} against ${name}`, caption, draw }).element;
  };
  const first = word.rows.at(-1)?.sides[0][0];
  const sinceFirst = word.rows.filter(({ sides }) => sides[0][0] === first);
  const all = table({
    name: `${word.name} scores`,
    rows: word.rows,
    columns: [PERIODS_COLUMN, ...SCORE_COLUMNS, textColumn("Note", ({ note }) => note, "gist")],
    csv: scoresCsv,
  });
  return [
    h("div", { class: "halves" }, scores("the one before", stepsOf(word)), scores("the first", sinceFirst)),
    h("details", {}, h("summary", {}, "All scores as a table"), all.element),
  ];
}

/**
 * @param {Results} report
 * @param {Word} word
 * @param {Detail} detail
 */
function useSections(report, word, detail) {
  const { forms, formCount, level, senses, uses } = detail;
  const formTable = table({
    name: `${word.name} forms`,
    rows: forms,
    columns: [
      textColumn("Form", (/** @type {Detail["forms"][number]} */ { text, homograph }) =>
        homograph ? `${text} (also a form of ${homograph})` : text,
      ),
      ...report.periods.map(({ label }, period) =>
        numberColumn(label, (/** @type {Detail["forms"][number]} */ { counts }) => counts[period]),
      ),
    ],
    page: 10,
  });
  const commonest =
    formCount > forms.length && ` These are the ${forms.length} commonest of ${whole(formCount)}.`;
  return [
    level === "everything" && senses.length > 0 && section("Map of the uses", usesMap(report, word, detail)),
    level === "everything" && uses.length > 0 && section("Concordance", concordance(report, word, detail)),
    forms.length > 0 &&
      section(
        "Forms matched",
        hint("How often each spelling was found, before any sampling.", commonest),
        h("div", { class: report.periods.length > 4 ? "" : "narrow" }, formTable.element),
      ),
  ];
}
