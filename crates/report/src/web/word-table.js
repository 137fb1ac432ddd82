// A table of words with its search and filter, which says why a word that is sought is not in it.

import { whyAbsent } from "./absence.js";
import { addressWith, param, remember, wordLink } from "./address.js";
import { report } from "./data.js";
import { choice, controls, fill, h, searchBox } from "./dom.js";
import { counted, quoted, whole } from "./format.js";
import { PARTIAL, named } from "./search.js";
import { table } from "./table.js";

/**
 * @template {{word: Word}} T
 * @param {object} options
 * @param {string} options.name
 * @param {T[]} options.rows One for each word, best first.
 * @param {(Column<T> | false)[]} options.columns
 * @param {Filter<T>[]} options.filters
 * @param {Child} [options.key] The legend of its small figures.
 */
export function wordTable({ name, rows, columns, filters, key }) {
  /** @type {Filter<T>[]} */
  const options = [["", "All words", () => true], ...filters];
  const chosen = () => options.find(([value]) => value === param("show")) ?? options[0];
  const byWord = new Map(rows.map((row) => [row.word, row]));
  const answer = h("div", { class: "answer", "aria-live": "polite" });

  /** @param {Word} word */
  const whyHidden = (word) =>
    h(
      "p",
      { class: "notice" },
      wordLink(word),
      byWord.has(word)
        ? [
            ` is hidden by the filter “${chosen()[1]}”. `,
            h("a", { href: addressWith({ show: "" }) }, "Show all words"),
          ]
        : [
            " is not listed for these periods. ",
            h("a", { href: addressWith({ old: "", new: "" }) }, "Show the whole span"),
          ],
    );
  const matching = () => {
    const [query, [, , isWanted]] = [param("find"), chosen()];
    const found = query ? named(report.words, query) : [];
    const sought = query ? found.flatMap(({ item }) => byWord.get(item) ?? []) : rows;
    const shown = sought.filter(isWanted);
    const same = found.filter(({ distance }) => distance < PARTIAL).map(({ item }) => item);
    const hidden = same.filter((word) => !shown.some((row) => row.word === word));
    const others = query
      ? sought.length - shown.length - hidden.filter((word) => byWord.has(word)).length
      : 0;
    const count = `${whole(shown.length)} of ${counted(rows.length, "word")} match${shown.length === 1 ? "es" : ""}`;
    const tally =
      shown.length < rows.length && `${count}${others ? `; the filter hides ${whole(others)} more` : ""}.`;
    fill(answer, hidden.map(whyHidden), tally && h("p", { class: "hint" }, tally));
    if (query && !same.length) {
      const reason = h("p", { class: "notice" });
      // A reader who is still typing the start of a word that is here needs no explanation yet.
      if (!shown.length || query.length > 3) answer.prepend(reason);
      whyAbsent(query).then((told) => fill(reason, told));
    }
    return shown;
  };
  const filter = () =>
    [`Show: ${chosen()[1]}`, param("find") && `Find: ${quoted(param("find"))}`].filter(Boolean).join(" · ");
  const words = table({ name, rows: matching(), columns, inAddress: true, filter });
  /** @type {(name: string) => (value: string) => void} */
  const narrow = (name) => (value) => {
    remember({ [name]: value });
    words.show(matching());
  };
  const shows = options.map(([value, text]) => /** @type {[string, string]} */ ([value, text]));
  return [
    controls(
      searchBox("Find a word", param("find"), narrow("find")),
      filters.length > 0 && choice("Show", shows, param("show"), narrow("show")),
    ),
    answer,
    key,
    words.element,
  ];
}
