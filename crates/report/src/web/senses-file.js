// Saves the drafts as the table that `--senses` takes.

import { addressOf } from "./address.js";
import { detailOf, report } from "./data.js";
import { bdi, button, h, hint, listed } from "./dom.js";
import { draftOf, draftsAreStored, membersOf, unedited } from "./drafts.js";
import { counted } from "./format.js";
import { download } from "./save.js";

const SENSE_COLUMNS = ["word", "sense", "gloss", "identifier", "example", "indexes_target_token"];
const FILE_STEM = "my-senses";

/**
 * Text for an unquoted cell. Straight quotes, which readers take for quoting, become typographic. A
 * space goes before what a spreadsheet would run as a formula; nothing else changes its length.
 * @param {string} text
 */
function plainCell(text) {
  const line = text
    .replace(/[\p{Cc}\u2028\u2029]/gu, " ")
    .replace(/(?<=^|[\s([])"/g, "“")
    .replaceAll('"', "”");
  return /^[=+\-@＝＋－＠]/.test(line) ? ` ${line}` : line;
}

/**
 * As in `senses.tsv`. The page stores only those that are not of this form.
 * @param {Word} word
 * @param {Use} use
 */
function identifierOf(word, { identifier, period, name, position, passage, start }) {
  const bytes = new TextEncoder().encode(passage.slice(0, start)).length;
  return identifier ?? [word.name, report.periods[period].name, name, position, bytes].join("-");
}

/**
 * The identifier, the example, and the word's place in it in code points.
 * @param {Word} word
 * @param {Use} use
 */
function exampleCells(word, use) {
  const { passage, start, target } = use;
  const example = plainCell(passage);
  const from = example.length - passage.length + [...passage.slice(0, start)].length;
  return [plainCell(identifierOf(word, use)), example, `${from}:${from + [...target].length}`];
}

/**
 * An unedited word leaves out the uses that fit none of its given senses, so that they are new again.
 * @param {Word} word
 */
async function senseRows(word) {
  const detail = await detailOf(word);
  if (!detail) return [];
  const edited = draftOf(word);
  const draft = edited ?? unedited(detail);
  const senses = draft.senses.filter(({ origin }) => edited || detail.senses[origin].source === "given");
  return senses.flatMap((sense) => {
    const examples = membersOf(draft, detail, sense).map((use) => exampleCells(word, use));
    const wasGiven = detail.senses[sense.origin].source === "given";
    const rows = examples.length || !(sense.gloss || wasGiven) ? examples : [["", "", ""]];
    return rows.map((cells) => [...[word.name, sense.name, sense.gloss].map(plainCell), ...cells]);
  });
}

async function saveSenses() {
  const words = report.words.filter((word) => word.followsGiven || draftOf(word));
  const rows = (await Promise.all(words.map(senseRows))).flat();
  const lines = [SENSE_COLUMNS, ...rows].map((cells) => `${cells.join("\t")}\n`);
  download(FILE_STEM, "tsv", new Blob(lines, { type: "text/tab-separated-values" }));
}

/** Null while no word is edited. */
export function draftsNotice() {
  const edited = report.words.filter(draftOf);
  if (!edited.length) return null;
  const links = edited.map((word) => h("a", { href: addressOf(word, { edit: "senses" }) }, bdi(word.name)));
  const given = report.words.filter((word) => word.followsGiven && !edited.includes(word));
  const cut = given.filter(({ rank }) => rank >= report.layout.coverage.everything);
  const save = button("Save the senses", saveSenses);
  save.className = "primary";
  return h(
    "div",
    { class: "notice drafts" },
    h("p", {}, save, " You have edited ", listed(links), "."),
    hint(
      "Then run the same command with ",
      h("code", {}, `--senses ${FILE_STEM}.tsv`),
      ", and every figure follows your senses.",
      given.length > 0 &&
        ` The file also keeps the senses that you gave for ${counted(given.length, "other word")}.`,
      cut.length > 0 &&
        h(
          "b",
          {},
          ` This page had no room for all of ${counted(cut.length, "such word")}: copy their rows from senses.tsv.`,
        ),
      !draftsAreStored &&
        h("b", {}, " This browser does not store the edits, so save them before you close the page."),
    ),
  );
}
