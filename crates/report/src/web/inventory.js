// Words by their senses: what the user's dictionary lacks, and the list that `senses` gives.

import { WORD_COLUMN } from "./columns.js";
import { report } from "./data.js";
import { bdi, h, hint, muted, section } from "./dom.js";
import { commas, counted, shortened } from "./format.js";
import { quotation, textOf } from "./quotation.js";
import { numberColumn, table } from "./table.js";
import { wordTable } from "./word-table.js";

/** @param {Word} word */
export const newSensesOf = (word) =>
  (word.followsGiven && word.senses?.filter(({ source }) => source === "new")) || [];

/** Null unless some uses fit none of the user's senses. */
export function lacksSection() {
  const rows = report.words.flatMap((word) => newSensesOf(word).map((sense) => ({ word, sense })));
  /** @type {Column<(typeof rows)[number]>[]} */
  const columns = [
    WORD_COLUMN,
    numberColumn("Uses", ({ sense }) => sense.uses),
    { ...numberColumn("Share", ({ sense }) => sense.share[0]), cell: ({ sense }) => sense.share[1] },
    {
      title: "New sense",
      cell: ({ sense: { name, like, near } }) => [
        h("b", {}, bdi(name)),
        like.length > 0 && [muted(" like "), commas(like)],
        near.length > 0 && h("div", {}, muted("near "), commas(near)),
      ],
      saved: [
        ["New sense", ({ sense }) => sense.name],
        ["Like", ({ sense }) => sense.like.join(", ")],
        ["Near", ({ sense }) => sense.near.join(", ")],
      ],
      style: "gist bare full",
    },
    {
      title: "Example",
      cell: ({ sense: { example } }) => example && quotation(example),
      saved: [
        ["Example", ({ sense: { example } }) => example && textOf(example)],
        ["Date", ({ sense }) => sense.example?.date],
        ["Source", ({ sense }) => sense.example?.source],
      ],
      style: "example bare full",
    },
  ];
  return (
    rows.length > 0 &&
    section(
      "What the dictionary lacks",
      hint(
        "Each row is a group of uses that fit none of the senses given. It may be a new sense, a name, ",
        "a fixed phrase, or a sense whose gloss and examples the model did not recognise.",
      ),
      table({ name: "new senses", rows, columns, page: 10 }).element,
    )
  );
}

export function inventoryTable() {
  const rows = report.words.map((word) => ({ word, found: (word.senses ?? []).filter(({ uses }) => uses) }));
  const hasDictionary = report.words.some(({ followsGiven }) => followsGiven);
  /** @param {BriefSense} sense */
  const line = ({ caption, share, source }) =>
    h(
      "div",
      { class: "move" },
      h("span", { class: "direction" }, share[1], " "),
      bdi(shortened(caption, 110)),
      source === "new" && [" ", h("span", { class: "tag changed" }, "New")],
    );
  /** @param {Word} word */
  const unfound = ({ unusedSenses }) => unusedSenses ?? 0;
  return wordTable({
    name: "words",
    rows,
    columns: [
      WORD_COLUMN,
      numberColumn("Uses", ({ word }) => Number(word.main.named.n)),
      numberColumn("Found", ({ found }) => found.length),
      hasDictionary && numberColumn("New", ({ word }) => newSensesOf(word).length),
      hasDictionary && numberColumn("Yours not found", ({ word }) => unfound(word)),
      {
        title: "Senses",
        cell: ({ word, found }) => [
          found.slice(0, 5).map(line),
          found.length > 5 && muted(`and ${counted(found.length - 5, "rarer sense")}`),
          !found.length && muted(bdi(word.main.note)),
        ],
        saved: [
          [
            "Senses",
            ({ found }) => found.map(({ caption, share }) => `${caption} (${share[1]})`).join(" | "),
          ],
        ],
        style: "gist bare full",
      },
    ],
    filters: hasDictionary
      ? [
          ["new", "With new senses", ({ word }) => newSensesOf(word).length > 0],
          ["unfound", "With senses not found", ({ word }) => unfound(word) > 0],
          ["absent", "Not in the dictionary", ({ word }) => !word.followsGiven],
        ]
      : [],
  });
}
