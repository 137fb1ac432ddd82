// Says why a word is not in the report.

import { leftOut, report } from "./data.js";
import { bdi, h } from "./dom.js";
import { counted, quoted } from "./format.js";
import { PARTIAL, lower, named } from "./search.js";

/** A word that was left out is known by its lemma, which a form may outrun by so many letters. */
const ENDING = 3;

/** @param {LeftOut} entry */
export const occurrencesOf = ({ kind, count }) =>
  kind === "word" && count ? counted(count, "occurrence") : "";

/**
 * @param {string} query Is no word's name or form.
 * @returns {Promise<Child>}
 */
export async function whyAbsent(query) {
  const words = (await leftOut()).filter(({ kind }) => kind === "word");
  /** @param {LeftOut} entry */
  const told = (entry) => [
    `${quoted(entry.name)} was left out as `,
    bdi(entry.reason),
    occurrencesOf(entry) && ` (${occurrencesOf(entry)})`,
    ". ",
    entry.reason === "too rare" && report.periods.length > 1 && "A word needs enough uses in two periods. ",
  ];
  const small = lower(query);
  const same = named(words, query).filter(({ distance }) => distance < PARTIAL);
  const stems = words.filter(
    ({ name }) =>
      name.length > ENDING && small.length <= name.length + ENDING && small.startsWith(lower(name)),
  );
  const known = same.length ? same.map(({ item }) => item) : stems.slice(-1);
  const advice = ["To study it, name it with ", h("code", {}, "--words"), "."];
  if (known.length) return [known.slice(0, 3).map(told), advice];
  const absent = `${quoted(query)} is not in this report`;
  if (report.origin === "use_tables") return `${absent}: the tables have no uses of it.`;
  if (report.origin === "word_list") return [`${absent}: it was not on the list of words. `, advice];
  if (!words.length)
    return [`${absent}. It may be too rare, a name, a function word, or not in the texts. `, advice];
  return [
    `${absent}, nor among the words listed as left out. It may be too rare, or not in the texts. `,
    advice,
  ];
}
