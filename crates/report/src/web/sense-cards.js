// Each sense of a word: what it means, its share, its first attestation and typical sentences.

import { addressOf } from "./address.js";
import { report, usesAt } from "./data.js";
import { bdi, button, folded, h, hint, muted, section } from "./dom.js";
import { commas, counted, isolated, sidesName } from "./format.js";
import { quotation, senseBadge, textOf } from "./quotation.js";

/** @type {(label: string, words: string[]) => Child} */
export const wordsLine = (label, words) =>
  words.length > 0 && h("p", { class: "near" }, muted(label, " "), commas(words));

/**
 * The words near a sense on each side of a comparison, each from the periods that it is shown for.
 * @param {Sense} sense
 * @param {Row} row
 */
function nearWords({ words, wordsByPeriod, counts }, { sides }) {
  const periods = sides.flatMap((side) => {
    const told = side.filter((period) => wordsByPeriod[period]?.length);
    return d3.greatest(told, (period) => counts[period]) ?? [];
  });
  if (!periods.length) return wordsLine("near", words);
  return periods.map((at) => wordsLine(`in ${isolated(report.periods[at].label)}, near`, wordsByPeriod[at]));
}

/**
 * @param {Sense} sense
 * @param {Row} row
 * @param {Detail} detail
 * @param {Reveal | undefined} reveal
 */
function senseCard(sense, row, detail, reveal) {
  const { index, source, gloss, synonyms, first, typical, swatch } = sense;
  const fates = [
    source === "new" && "New",
    row.gained?.includes(index) && "Gained",
    row.lost?.includes(index) && "Lost",
  ];
  const shares =
    report.periods.length < 2
      ? sense.shares[0]?.[3]
      : row === row.word.main
        ? row.figures && sense.sides.join(" → ")
        : row.sides.map(([period]) => sense.shares[period]?.[3] ?? "–").join(" → ");
  const attested = first ? usesAt(detail, [first.index]).filter(({ date }) => date) : [];
  const others = usesAt(detail, typical).filter((use) => !attested.includes(use));
  // Whole sentences are long, and the concordance has the rest.
  const room = detail.senses.filter(({ total }) => total).length > 3 ? 2 : 3;
  const examples = reveal
    ? d3.sort(others, (use) => textOf(use).length).slice(0, room - attested.length)
    : others;
  /** @param {Use} use An earlier one may have fallen to the sense without confidence. */
  const isFirst = (use) =>
    !detail.uses.some((other) => other.sense === index && (other.year ?? NaN) < (use.year ?? NaN));
  return h(
    "div",
    { class: "card", style: `--colour: ${swatch.colour}` },
    h(
      "h3",
      {},
      senseBadge(sense),
      fates.map((fate) => fate && [" ", h("span", { class: "tag changed" }, fate)]),
      " ",
      h("span", { class: "shares" }, shares),
    ),
    gloss && h("p", { class: "gloss" }, bdi(gloss)),
    wordsLine("like", synonyms),
    nearWords(sense, row),
    attested.map((use) => [
      h(
        "h4",
        {},
        `First ${isFirst(use) ? "" : "clear "}attestation in the ${first?.inCorpus ? "corpus" : "sample"}`,
      ),
      quotation(use),
    ]),
    attested.length > 0 && examples.length > 0 && h("h4", {}, "Typical"),
    examples.map((use) => quotation(use)),
    reveal &&
      h(
        "div",
        { class: "under" },
        button(`Read its ${counted(sense.total, "use")}`, () => reveal({ sense: sense.name })),
      ),
  );
}

/**
 * @param {Row} row
 * @param {Detail} detail
 * @param {Reveal | undefined} reveal
 */
export function sensesSection(row, detail, reveal) {
  const used = d3.sort(
    detail.senses.filter(({ total }) => total),
    ({ source }) => source !== "new",
  );
  const unused = detail.senses.filter(({ total }) => !total);
  const editor = h(
    "a",
    { href: addressOf(row.word, { edit: "senses" }), class: "edit" },
    "Split, merge or rename the senses",
  );
  return (
    detail.senses.length > 0 &&
    section(
      "Senses",
      hint(
        report.pairs.length > 1 &&
          sidesName(row) &&
          `The shares beside each sense are for ${sidesName(row)}. `,
        detail.hasAll && used.length > 0 && editor,
      ),
      h(
        "div",
        { class: "cards" },
        used.map((sense) => senseCard(sense, row, detail, reveal)),
      ),
      unused.length > 0 &&
        folded(
          `${counted(unused.length, "given sense")} not found in these uses`,
          unused.map(({ caption }) => h("p", {}, bdi(caption))),
        ),
    )
  );
}

/**
 * @param {Word} word
 * @param {Detail} detail
 */
export function novelSection({ followsGiven }, detail) {
  const lists = detail.novel.map(([period, indices]) => ({ period, uses: usesAt(detail, indices) }));
  /** @param {(typeof lists)[number]} list */
  const novelIn = ({ period, uses }) =>
    uses.length > 0 &&
    h(
      "div",
      {},
      report.periods.length > 1 && h("h3", {}, "In ", bdi(report.periods[period].label)),
      uses.map((use) => quotation(use, use.sense !== null && senseBadge(detail.senses[use.sense]))),
    );
  const other = `${report.periods.length > 2 ? "any" : "the"} other period`;
  return (
    lists.some(({ uses }) => uses.length) &&
    section(
      `Least like ${followsGiven ? "your senses" : other}`,
      hint("A meaning too rare to form a sense shows here. So do misprints and odd quotations."),
      h("div", { class: "halves" }, lists.map(novelIn)),
    )
  );
}
