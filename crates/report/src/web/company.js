// The company that a word keeps: the words and phrases near it that rose and fell, or its
// neighbours in a type-based method.

import { wordLink } from "./address.js";
import { report } from "./data.js";
import { bdi, button, h, hint, muted, section } from "./dom.js";
import { probability, twoPlaces, whole } from "./format.js";
import { senseBadge } from "./quotation.js";
import { table } from "./table.js";

/**
 * @param {Word} word
 * @param {Detail} detail
 * @param {Reveal | undefined} reveal
 */
export function contextSection(word, { context, senses }, reveal) {
  if (!context) return null;
  const { shift, q, sides, totals, rose, fell } = context;
  /** @type {(Column<Mover> | false)[]} */
  const columns = [
    {
      title: "Word or phrase",
      key: ({ text }) => text,
      cell: ({ text }) => (reveal ? button(bdi(text), () => reveal({ text })) : bdi(text)),
    },
    ...sides.map((title, side) => ({
      title,
      key: (/** @type {Mover} */ { counts }) => counts[side],
      cell: (/** @type {Mover} */ { counts }) => [whole(counts[side]), muted(` of ${whole(totals[side])}`)],
      style: "number",
    })),
    senses.filter(({ total }) => total).length > 1 && {
      title: "Mostly in",
      key: ({ sense }) => senses[sense].name,
      cell: ({ sense }) => senseBadge(senses[sense]),
    },
  ];
  /** @type {(title: string, rows: Mover[]) => Child} */
  const movers = (title, rows) =>
    rows.length > 0 &&
    h(
      "div",
      {},
      h("h3", {}, title),
      table({ name: `${word.name} ${title.toLowerCase()}`, rows, columns, isGrid: true }).element,
    );
  const figures = `${twoPlaces(shift)} on a scale from 0 to 1 (q ${q < 0.001 ? "" : "= "}${probability(q)})`;
  return section(
    "What it is said of",
    hint(
      "A word can keep its senses and come to be said of other things. ",
      q <= report.falseDiscoveryRate
        ? `Within its senses, the words around it shifted by ${figures}.`
        : `Within its senses, the words around it show no clear shift: ${figures}.`,
      rose.length + fell.length > 0 && " The tables count the uses that have each.",
    ),
    h("div", { class: "halves" }, movers("Rose", rose), movers("Fell", fell)),
  );
}

/**
 * @param {Word} word
 * @param {Detail} detail
 */
export function neighboursSection(word, { neighbours }) {
  const periodsWith = d3.rollup(
    neighbours.flat(),
    (same) => same.length,
    ([name]) => name,
  );
  const byName = new Map(report.words.map((word) => [word.name, word]));
  /** @type {Column<number>[]} */
  const columns = neighbours.map((list, period) => ({
    title: report.periods[period].label,
    cell: (rank) => {
      if (!list[rank]) return null;
      const [name, cosine] = list[rank];
      const known = byName.get(name);
      return [
        h(periodsWith.get(name) === 1 ? "b" : "span", {}, known ? wordLink(known) : bdi(name)),
        " ",
        muted(twoPlaces(cosine)),
      ];
    },
    saved: [
      [report.periods[period].label, (rank) => list[rank]?.[0]],
      [`Cosine in ${report.periods[period].label}`, (rank) => list[rank]?.[1]],
    ],
    style: "neighbour",
  }));
  const rows = d3.range(d3.max(neighbours, (list) => list.length) ?? 0);
  return (
    rows.length > 0 &&
    section(
      "Nearest words",
      hint(
        "The words whose vectors lie nearest in each period, with their cosines. Those of one period alone are in bold.",
      ),
      h(
        "div",
        { class: columns.length > 3 ? "" : "narrow" },
        table({ name: `${word.name} neighbours`, rows, columns, isGrid: true }).element,
      ),
    )
  );
}
