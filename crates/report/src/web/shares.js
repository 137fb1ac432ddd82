// The lead of a word's page: its senses' shares, in all texts and in each group.

import { verdictOf, verdictTag } from "./columns.js";
import { report, usesAt } from "./data.js";
import { folded, h, hint, section } from "./dom.js";
import { arranged, cutTo, drawing, figure, heading, legend, nodeOf } from "./figure.js";
import { commas, isolated, percent, probability, twoPlaces, whenOf } from "./format.js";
import { barSwatches, lineSwatches, shareBars, shareLines } from "./share-figures.js";
import { numberColumn, table, textColumn } from "./table.js";

/** Lines of more senses could not be told apart; the table has all. */
const MOST_LINES = 8;

/** @param {Detail} detail */
const usedSenses = ({ senses }) => senses.filter(({ total }) => total);

/**
 * The senses that reach the highest shares, in their order.
 * @param {Sense[]} senses
 */
function prominent(senses) {
  const top = d3
    .sort(senses, ({ shares }) => -(d3.max(shares, (share) => share?.[0]) ?? 0))
    .slice(0, MOST_LINES);
  return senses.filter((sense) => top.includes(sense));
}

/**
 * @param {Word} word
 * @param {Detail} detail
 */
export function sharesFigure(word, detail) {
  const senses = usedSenses(detail);
  if (!senses.length) return null;
  const date = word.main.figures?.changed ? word.main.date : null;
  const lines = prominent(senses).map((sense) => ({
    ...sense,
    firstYear: sense.first && usesAt(detail, [sense.first.index])[0]?.year,
  }));
  // Two points on a line do not say which periods they stand for.
  const hasBars = !report.isDated || report.periods.length === 2;
  const swatches = report.isDated
    ? (hasBars ? senses : lines).map(({ swatch }) => swatch)
    : barSwatches(senses);
  /** @param {number} width */
  const overTime = (width) => [
    shareLines(lines, detail.totals, date, width, hasBars ? 140 : width < 600 ? 200 : 250),
    legend(lineSwatches(lines, [detail.totals], !!date), width),
  ];
  /** @param {number} width */
  const draw = (width) => [
    legend(swatches, width),
    ...(hasBars ? [shareBars(senses, width), nodeOf(drawing(width, 6))] : []),
    ...(report.isDated ? overTime(width) : []),
  ];
  const caption = [
    h(
      "b",
      {},
      report.periods.length > 1 ? "The share of each sense in each period. " : "The share of each sense. ",
    ),
    word.followsGiven
      ? "Each use has the one of your senses that it fits best, or a new one."
      : "A sense is a group of uses that the model reads alike. It may be finer or coarser than a dictionary's.",
    report.isDated && lines.length < senses.length && ` The ${MOST_LINES} largest have lines.`,
  ];
  return [
    figure({ name: `Senses of ${word.name}`, caption, draw }).element,
    folded("Shares as a table", sharesTable(word, senses)),
  ];
}

/**
 * @param {Word} word
 * @param {Sense[]} senses
 */
function sharesTable(word, senses) {
  const rows = senses.flatMap((sense) =>
    [sense, ...sense.groups].flatMap(({ counts, shares }, group) =>
      shares.flatMap((share, period) =>
        share ? [{ sense, group, period, share, count: counts[period] }] : [],
      ),
    ),
  );
  /** @type {(Column<(typeof rows)[number]> | false)[]} */
  const columns = [
    textColumn("Sense", ({ sense }) => sense.name),
    report.periods.length > 1 &&
      textColumn("Period", ({ period }) => report.periods[period].label, "periods"),
    report.groups.length > 0 && textColumn("Group", ({ group }) => report.groups[group - 1] ?? "All"),
    numberColumn("Uses", ({ count }) => count),
    { ...numberColumn("Share", ({ share }) => share[0]), cell: ({ share }) => share[3] },
    numberColumn("95% interval from", ({ share }) => share[1], percent),
    numberColumn("95% interval to", ({ share }) => share[2], percent),
    senses.some(({ wordsByPeriod }) => wordsByPeriod.length) &&
      textColumn(
        "Near",
        ({ sense, period, group }) => (group ? "" : commas(sense.wordsByPeriod[period] ?? [])),
        "gist",
      ),
  ];
  return table({ name: `${word.name} shares`, rows, columns, isGrid: true }).element;
}

/**
 * @param {Word} word
 * @param {Detail} detail
 */
export function groupsSection(word, detail) {
  const senses = report.isDated ? prominent(usedSenses(detail)) : usedSenses(detail);
  const panels = report.groups
    .map((name, group) => ({
      name,
      verdict: detail.groups.at(group),
      totals: report.periods.map((_, period) =>
        d3.sum(detail.senses, ({ groups }) => groups[group]?.counts[period]),
      ),
      series: senses.map((sense) => ({ name: sense.name, swatch: sense.swatch, ...sense.groups[group] })),
    }))
    .filter(({ totals }) => d3.sum(totals));
  if (!panels.length) return null;
  // A group of one period has no line to draw.
  const lasting = panels.filter(({ totals }) => totals.filter(Boolean).length > 1);
  const shown = report.isDated && lasting.length ? lasting : panels;
  /** @param {number} width */
  const draw = (width) => {
    const across = Math.min(shown.length === 4 ? 2 : shown.length, Math.max(1, Math.floor(width / 360)));
    const each = Math.floor(width / across);
    const drawn = shown.map(({ name, verdict, totals, series }) => {
      const told = verdict ? `: ${verdictOf(verdict).toLowerCase()}` : "";
      const title = heading(`${isolated(cutTo(name, each / 2))}${told}`, each);
      const shares = report.isDated
        ? shareLines(series, totals, verdict?.date ?? null, each, 150)
        : shareBars(series, each);
      return arranged([title, shares], each);
    });
    const marks = lineSwatches(
      [],
      shown.map(({ totals }) => totals),
      shown.some(({ verdict }) => verdict?.date),
    );
    return report.isDated
      ? [
          legend(
            senses.map(({ swatch }) => swatch),
            width,
          ),
          ...drawn,
          legend(marks, width),
        ]
      : [legend(barSwatches(senses), width), ...drawn];
  };
  /** @type {Column<(typeof panels)[number]>[]} */
  const columns = [
    textColumn("Group", ({ name }) => name, "bare lead"),
    {
      ...textColumn("Verdict", ({ verdict }) => (verdict ? verdictOf(verdict) : ""), "bare"),
      cell: ({ verdict }) => verdict && verdictTag(verdict),
    },
    numberColumn("Score", ({ verdict }) => verdict?.figures?.score, twoPlaces),
    numberColumn("Chance (q-value)", ({ verdict }) => verdict?.figures?.q, probability),
    numberColumn("Uses", ({ totals }) => d3.sum(totals)),
    textColumn("When", ({ verdict }) => (verdict?.date ? whenOf(verdict.date) : "")),
    textColumn("Note", ({ verdict }) => verdict?.note ?? "", "gist bare full"),
  ];
  const caption = [
    h("b", {}, "The share of each sense within each group."),
    shown.length < panels.length && " A group with uses in one period alone is only in the tables.",
  ];
  return section(
    "By group",
    report.periods.length > 1 &&
      hint(
        "A change that shows within the groups is one of usage. One that shows only above may be a change in who is speaking.",
      ),
    figure({ name: `Senses of ${word.name} by group`, caption, draw }).element,
    detail.groups.length > 0 && table({ name: `${word.name} by group`, rows: panels, columns }).element,
  );
}
