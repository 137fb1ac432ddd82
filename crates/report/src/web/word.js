// A word's page: what happened, and the sentences that show it.

import { whyAbsent } from "./absence.js";
import { addressOf, addressWith, wordLink } from "./address.js";
import { PERIODS_COLUMN, gistColumn, moveLines, scoreColumns, verdictTag } from "./columns.js";
import { contextSection, neighboursSection } from "./company.js";
import { concordance } from "./concordance.js";
import { detailOf, isOfPair, isScored, pairInView, pairRows, report, warningsOf } from "./data.js";
import { bdi, controls, folded, h, hint, listed, notice, section } from "./dom.js";
import { draftOf } from "./drafts.js";
import { figure } from "./figure.js";
import { counted, howOf, probability, quoted, rate, sidesName, twoPlaces, whenOf, whole } from "./format.js";
import { mapSection } from "./map.js";
import { formsSection, frequencySection } from "./occurrences.js";
import { periodChoice, spanInView } from "./periods.js";
import { intervalPlot, isTested, scoreText, verdictLegend } from "./score-figures.js";
import { named } from "./search.js";
import { novelSection, sensesSection } from "./sense-cards.js";
import { groupsSection, sharesFigure } from "./shares.js";
import { table } from "./table.js";

/** @param {Word} word */
export async function wordPage(word) {
  const [detail, all] = await Promise.all([detailOf(word), report.pairs.length > 1 ? pairRows() : []]);
  const own = d3.sort(
    all.filter((row) => row.word === word),
    ({ sides }) => sides[1][0],
    ({ sides }) => sides[0][0],
  );
  const pair = pairInView();
  const ranking = pair ? all.filter((row) => isOfPair(row, pair)) : report.words.map(({ main }) => main);
  const row = ranking.find((row) => row.word === word) ?? word.main;
  const isPair = row !== word.main;
  const story = detail?.story ?? word.main.note;
  const lines = detail?.hasAll && detail.uses.length > 0 ? concordance(word, detail) : undefined;
  const frequency = (report.periods.length > 2 || word.hasEvent || !isTested()) && frequencySection(word);
  const leadsWithFrequency = word.hasEvent && !word.main.figures?.changed;
  const wholeSpan = h("a", { href: addressWith({ old: "", new: "" }) }, "Over the whole span");
  return h(
    "article",
    {},
    rankNeighbours(ranking, row),
    h("h1", {}, bdi(word.name), " ", report.kind !== "senses" && verdictTag(row)),
    h("p", { class: "lede" }, isPair ? pairStory(row) : story),
    isPair && [moveLines(row), notice(wholeSpan, " ", verdictTag(word.main), " ", story)],
    pair && !isPair && notice(`It has no row ${spanInView()}, so this is its verdict over the whole span.`),
    warningsOf(row).map((warning) =>
      h(
        "p",
        { class: "warning" },
        h("b", {}, "Read with care. "),
        warning,
        row.explainedBy && [" The groups are those of ", bdi(row.explainedBy), "."],
      ),
    ),
    draftOf(word) &&
      notice(
        "This page does not show your edits. ",
        h("a", { href: addressOf(word, { edit: "senses" }) }, "Open the draft"),
      ),
    missingDetail(word, detail),
    leadsWithFrequency && frequency,
    detail && sharesFigure(word, detail),
    own.length > 1 &&
      controls(periodChoice(report.pairs.filter((pair) => own.some((row) => isOfPair(row, pair))))),
    scoreLine(row, isPair || !pair ? ranking : report.words.map(({ main }) => main)),
    detail && [
      groupsSection(word, detail),
      sensesSection(row, detail, lines?.reveal),
      contextSection(word, detail, lines?.reveal),
      neighboursSection(word, detail),
    ],
    !leadsWithFrequency && frequency,
    own.length > 1 && own.some(isScored) && section("Period by period", overTime(word, own)),
    detail && [
      novelSection(word, detail),
      mapSection(word, detail),
      lines?.element,
      formsSection(word, detail, lines?.reveal),
    ],
  );
}

/** @param {string} query */
export async function missingPage(query) {
  const similar = named(report.words, query).slice(0, 8);
  return h(
    "article",
    {},
    h("h1", {}, "This report has no word “", bdi(query), "”"),
    h("p", { class: "lede" }, await whyAbsent(query)),
    similar.length > 0 && hint("It has ", listed(similar.map(({ item }) => wordLink(item))), "."),
  );
}

/**
 * @param {Row[]} ranking
 * @param {Row} row
 */
function rankNeighbours(ranking, row) {
  const rank = ranking.indexOf(row);
  const [previous, next] = rank < 0 ? [] : [ranking[rank - 1], ranking[rank + 1]];
  return h(
    "nav",
    { class: "neighbours", "aria-label": "Neighbours in the ranking" },
    previous && h("span", {}, "← ", wordLink(previous.word)),
    next && h("span", {}, wordLink(next.word), " →"),
  );
}

/** @param {Row} row */
function pairStory({ word, figures, note }) {
  const verdict = figures?.changed ? "changed" : isTested() ? "shows no clear change" : "is labelled stable";
  return `Taken ${spanInView()} alone, ${quoted(word.name)} ${figures ? verdict : `could not be scored (${note})`}.`;
}

/**
 * @param {Row} row
 * @param {Row[]} ranking
 */
function scoreLine(row, ranking) {
  const { word, figures, uses, date, sides } = row;
  if (!figures) return null;
  // A side of several periods has no one rate; the figure of frequency has them all.
  const rates = sides.map((side) => (side.length === 1 ? (word.perMillion[side[0]] ?? NaN) : NaN));
  /** @type {(term: string, value: string, remark: string) => Child} */
  const fact = (term, value, remark) =>
    h("div", {}, h("dt", {}, term), h("dd", {}, h("b", {}, value), remark));
  const { score, score_low: low, score_high: high, threshold, q } = figures;
  const interval = low != null && high != null ? `95% interval ${twoPlaces(low)} to ${twoPlaces(high)}` : "";
  return h(
    "dl",
    { class: "facts" },
    fact("Change score", scoreText(score), interval),
    threshold != null && fact("Ordinary drift", twoPlaces(threshold), "a change scores higher"),
    date && fact("When", whenOf(date), howOf(date)),
    q != null &&
      fact("Chance (q-value)", probability(q), `a change needs ${report.falseDiscoveryRate} or less`),
    fact("Uses compared", uses.map((count) => whole(count)).join(" / "), sidesName(row)),
    rates.every(Number.isFinite) && fact("Frequency", rates.map(rate).join(" → "), "per million words"),
    fact("Rank", whole(ranking.indexOf(row) + 1), `of ${whole(ranking.filter(isScored).length)} scored`),
  );
}

/**
 * @param {Word} word
 * @param {Detail | null} detail
 */
function missingDetail(word, detail) {
  if (detail && (detail.hasAll ? detail.uses.length === detail.useCount : !detail.useCount)) return null;
  const some = detail?.uses.length ? `only ${counted(detail.uses.length, "use")}` : "no sentences";
  // A name that a shell would read as more than a word is not offered for pasting.
  const name = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u.test(word.name) ? word.name : "WORD";
  const command = h("code", {}, "sensedrift show FOLDER ", bdi(name), " --all");
  return notice(
    `To stay small, this file keeps ${detail ? some : "only the score"} of this word. `,
    command,
    " prints all its uses.",
  );
}

/**
 * @param {Word} word
 * @param {Row[]} rows By their newer period, and then their older.
 */
function overTime(word, rows) {
  /** @type {(name: string, rows: Row[]) => Child} */
  const scores = (name, rows) => {
    const scored = rows.filter(isScored);
    const draw = (/** @type {number} */ width) => [
      verdictLegend(width),
      intervalPlot(scored, scored.map(sidesName), width, 50 + 26 * scored.length),
    ];
    const caption = h("b", {}, `Each period against ${name}.`);
    return (
      scored.length > 0 &&
      figure({ name: `${word.name}: each period against ${name}`, caption, draw }).element
    );
  };
  const steps = rows.filter(({ sides: [[old], [next]] }) => next === old + 1);
  const first = rows.find((row) => !steps.includes(row))?.sides[0][0];
  const sinceFirst = rows.filter(({ sides }) => sides[0][0] === first);
  const columns = [PERIODS_COLUMN, ...scoreColumns(), gistColumn()];
  return [
    isTested() &&
      hint(
        "Each pair is tested alone, on fewer uses. A slow change can be clear over the whole span and in no single step.",
      ),
    h(
      "div",
      { class: "halves" },
      scores("the one before", steps),
      scores("the first with enough uses", sinceFirst),
    ),
    folded("All scores as a table", table({ name: `${word.name} scores`, rows, columns }).element),
  ];
}
