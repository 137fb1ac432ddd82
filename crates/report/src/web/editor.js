// The page on which a reader splits, merges and renames a word's senses, and moves its uses.

import { addressOf, param, remember } from "./address.js";
import { groupSwatch } from "./colours.js";
import { concordance } from "./concordance.js";
import { report } from "./data.js";
import { bdi, button, controls, fill, h, hint, muted, section, selection } from "./dom.js";
import {
  amended,
  branchesOf,
  draftOf,
  keepDraft,
  membersOf,
  merged,
  moved,
  senseNamed,
  setApart,
  split,
  unedited,
} from "./drafts.js";
import { figure, legend } from "./figure.js";
import { commas, counted, percent, quoted } from "./format.js";
import { quotation } from "./quotation.js";
import { wordsLine } from "./sense-cards.js";
import { draftsNotice } from "./senses-file.js";
import { barSwatches, shareBars } from "./share-figures.js";

const EDITOR_EXAMPLES = 3;

/** @typedef {{detail: Detail, draft: () => Draft, apply: (draft: Draft, keepsCards?: boolean) => void, reveal: Reveal}} Editing */

/**
 * The draft's senses with their uses, counted by period.
 * @param {Editing} editing
 */
function draftSeries({ detail, draft }) {
  const current = draft();
  const senses = current.senses.map((sense) => {
    const uses = membersOf(current, detail, sense);
    return {
      sense,
      uses,
      counts: report.periods.map((_, at) => uses.filter(({ period }) => period === at).length),
    };
  });
  const totals = report.periods.map((_, at) => d3.sum(senses, ({ counts }) => counts[at]));
  return d3
    .sort(senses, ({ uses }) => !uses.length)
    .map(({ sense, uses, counts }, index) => {
      /** @type {(Share | null)[]} */
      const shares = counts.map((count, at) =>
        totals[at] ? [count / totals[at], NaN, NaN, percent(count / totals[at])] : null,
      );
      const about = sense.gloss || commas(sense.words.slice(0, 3));
      const swatch = groupSwatch(about ? `${sense.name}: ${about}` : sense.name, index);
      return { sense, name: sense.name, uses, counts, shares, swatch };
    });
}

/**
 * A list of senses to move some uses to.
 * @param {Editing} editing
 * @param {string} label
 * @param {Use[]} uses
 * @param {number | null} current
 */
function mover({ draft, apply }, label, uses, current) {
  /** @type {[string, string][]} */
  const options = draft().senses.map(({ id, name }) => [`${id}`, name]);
  if (current === null) options.unshift(["", "…"]);
  return selection(label, [...options, ["new", "A new sense"]], `${current ?? ""}`, (value) => {
    const sense = draft().senses.find(({ id }) => `${id}` === value);
    apply(sense ? moved(draft(), uses, sense) : setApart(draft(), uses, { name: "other", words: [] }));
  });
}

/**
 * @param {Editing} editing
 * @param {ReturnType<typeof draftSeries>[number]} series
 */
function draftCard(editing, { sense: { id }, uses, swatch }) {
  const { detail, draft, apply, reveal } = editing;
  const sense = () => /** @type {DraftSense} */ (draft().senses.find((sense) => sense.id === id));
  const refusal = h("p", { class: "caution", role: "alert" });
  /** @type {(label: string, key: "name" | "gloss") => Child} */
  const field = (label, key) => {
    const input = h("input", { type: "text", dir: "auto", "aria-label": label, value: sense()[key] });
    input.addEventListener("change", () => {
      const value = input.value.trim();
      const isTaken = key === "name" && (senseNamed(draft(), value) ?? sense()) !== sense();
      const isRefused = isTaken || (key === "name" && !value);
      fill(
        refusal,
        isRefused &&
          (isTaken
            ? `Another sense is called ${quoted(value)}. Merge the two instead.`
            : "A sense needs a name."),
      );
      if (isRefused) input.value = sense().name;
      // Drawing the cards anew would swallow the click that ended the typing.
      else apply(amended(draft(), sense(), { [key]: value }), true);
    });
    return h("label", {}, label, input);
  };
  const others = draft().senses.filter((other) => other.id !== id);
  /** @type {[string, string][]} */
  const targets = others.map(({ id, name }) => [`${id}`, name]);
  const merge = selection("Merge into", [["", "…"], ...targets], "", (value) => {
    const into = draft().senses.find(({ id }) => `${id}` === value);
    if (into) apply(merged(draft(), sense(), into));
  });
  const branches = branchesOf(draft(), detail, sense());
  const parts = branches?.map(
    ({ uses, words }) =>
      counted(uses.length, "use") + (words.length ? ` near ${commas(words.slice(0, 3))}` : ""),
  );
  const surest = d3.sort(
    uses,
    (use) => !detail.senses[use.sense ?? 0].typical.includes(use.index),
    ({ confidence }) => -(confidence ?? 0),
  );
  return h(
    "div",
    { class: "card draft", style: `--colour: ${swatch.colour}` },
    field("Name", "name"),
    refusal,
    field("Gloss", "gloss"),
    wordsLine("near", sense().words),
    controls(
      uses.length
        ? button(`Read its ${counted(uses.length, "use")}`, () => reveal({ sense: sense().name }))
        : muted("No uses"),
      others.length > 0 && h("label", {}, "Merge into", merge),
    ),
    branches
      ? hint(
          button("Split", () => apply(split(draft(), sense(), branches))),
          ` into ${parts?.join(", and ")}.`,
        )
      : uses.length > 1 && hint("It has no finer branches. To part it, move uses below."),
    surest.slice(0, EDITOR_EXAMPLES).map((use) => quotation(use)),
  );
}

/**
 * @param {Word} word
 * @param {Detail} detail
 */
export function editorPage(word, detail) {
  const original = unedited(detail);
  let current = draftOf(word);
  /** @type {(Draft | null)[]} */
  const earlier = [];
  const [cards, saving] = [h("div", { class: "cards" }), h("div", { class: "saving" })];
  /** @type {(draft: Draft | null, keepsCards?: boolean) => void} */
  const show = (draft, keepsCards) => {
    keepDraft(word, (current = draft));
    if (!senseNamed(editing.draft(), param("sense"))) remember({ sense: "" });
    redraw(keepsCards);
    lines.refresh();
  };
  /** @type {(draft: Draft | null, keepsCards?: boolean) => void} */
  const apply = (draft, keepsCards) => {
    earlier.push(current);
    show(draft, keepsCards);
  };
  /** @type {Editing} */
  const editing = {
    detail,
    draft: () => current ?? original,
    apply,
    reveal: (filters) => lines.reveal(filters),
  };
  const [undo, discard] = [
    button("Undo", () => show(earlier.pop() ?? null)),
    button("Discard this word's edits", () => apply(null)),
  ];

  const lines = concordance(word, detail, {
    names: () => editing.draft().senses.map(({ name }) => name),
    nameOf: ({ at }) =>
      editing.draft().senses.find(({ id }) => id === editing.draft().assigned[at])?.name ?? "",
    cell: (use) => mover(editing, "Sense of this use", [use], editing.draft().assigned[use.at]),
    actions: (uses) =>
      h(
        "label",
        {},
        `Move ${uses.length > 1 ? "all " : ""}${counted(uses.length, "matching use")} to`,
        mover(editing, "Move the matching uses to", uses, null),
      ),
  });
  const shares = figure({
    name: `Draft senses of ${word.name}`,
    caption: [
      h("b", {}, "A draft. "),
      "These are plain counts of the uses below. Intervals, dates and the verdict follow when you run again with the saved file.",
    ],
    draw(width) {
      const series = draftSeries(editing).filter(({ uses }) => uses.length);
      return [legend(barSwatches(series), width), shareBars(series, width)];
    },
  });
  /** @param {boolean} [keepsCards] */
  function redraw(keepsCards) {
    [undo.disabled, discard.disabled] = [!earlier.length, !current];
    fill(saving, draftsNotice());
    shares.redraw();
    const series = draftSeries(editing);
    if (!keepsCards)
      fill(
        cards,
        series.map((one) => draftCard(editing, one)),
      );
    for (const option of cards.querySelectorAll("option"))
      option.text = series.find(({ sense }) => `${sense.id}` === option.value)?.name ?? option.text;
  }
  redraw();
  return h(
    "article",
    {},
    h("h1", {}, "Edit the senses of ", bdi(word.name), " ", h("span", { class: "tag changed" }, "Draft")),
    hint(
      "Split, merge and rename the senses, and move uses between them in the concordance. Edits to all words are saved in one file.",
    ),
    controls(h("a", { href: addressOf(word) }, "Back to the findings"), undo, discard),
    shares.element,
    section("Senses", cards),
    lines.element,
    saving,
  );
}
