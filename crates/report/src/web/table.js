// A table that sorts, shows a page of rows at a time, and saves as CSV.

import { button, fill, h } from "./dom.js";
import { whole } from "./format.js";
import { saveCsv } from "./save.js";

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * Rows without a key come last, whichever way the rest run.
 * @template T
 * @param {T[]} rows
 * @param {(row: T) => Cell} key
 * @param {number} direction
 */
function sortedBy(rows, key, direction) {
  const keyed = rows.map((row) => ({ row, value: key(row) }));
  keyed.sort(({ value: a }, { value: b }) => {
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    return direction * (typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b));
  });
  return keyed.map(({ row }) => row);
}

/**
 * @template T
 * @param {object} options
 * @param {string} options.name
 * @param {T[]} options.rows
 * @param {Column<T>[]} options.columns
 * @param {(rows: T[]) => Cell[][]} [options.csv] By default, the columns' titles and keys.
 * @param {number} [options.page]
 */
export function table({ name, rows, columns, csv, page = 50 }) {
  let [shown, sorting, direction] = [page, -1, 1];
  const ordered = () => {
    const key = columns[sorting]?.key;
    return key ? sortedBy(rows, key, direction) : rows;
  };
  /** @param {number} index */
  const sortBy = (index) => {
    direction = index === sorting ? -direction : columns[index].style?.includes("number") ? -1 : 1;
    sorting = index;
    headers.forEach((header) => header.removeAttribute("aria-sort"));
    headers[index].setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    draw();
  };
  const headers = columns.map(({ title, key, style = "" }, index) =>
    h("th", { scope: "col", class: style }, key ? button(title, () => sortBy(index)) : title),
  );
  const [body, status] = [h("tbody"), h("span", { role: "status" })];
  const more = button("Show more", () => {
    shown *= 4;
    draw();
  });
  const save = button("Save as CSV", () => {
    const keys = () => ordered().map((row) => columns.map((column) => column.key?.(row)));
    saveCsv(name, csv?.(ordered()) ?? [columns.map(({ title }) => title), ...keys()]);
  });

  function draw() {
    /** @param {T} row */
    const line = (row) =>
      h(
        "tr",
        {},
        columns.map(({ cell, style = "" }) => h("td", { class: style }, cell(row))),
      );
    fill(body, ordered().slice(0, shown).map(line));
    more.hidden = rows.length <= shown;
    fill(
      status,
      rows.length
        ? !more.hidden && `The first ${whole(shown)} of ${whole(rows.length)}.`
        : "Nothing matches.",
    );
  }
  draw();

  const grid = h("table", { "aria-label": name }, h("thead", {}, h("tr", {}, headers)), body);
  return {
    element: h(
      "div",
      {},
      h("div", { class: "scroll" }, grid),
      h("div", { class: "under" }, status, more, save),
    ),
    /** @param {T[]} others */
    show(others) {
      [rows, shown] = [others, page];
      draw();
    },
  };
}

/**
 * @template T
 * @param {string} title
 * @param {(row: T) => string | null} key
 * @param {string} [style]
 * @returns {Column<T>}
 */
export const textColumn = (title, key, style) => ({
  title,
  key,
  style,
  cell: (row) => h("bdi", {}, key(row)),
});

/**
 * @template T
 * @param {string} title
 * @param {(row: T) => number | null | undefined} key
 * @param {(value: number) => string} [format]
 * @param {string} [style]
 * @returns {Column<T>}
 */
export const numberColumn = (title, key, format = whole, style = "") => ({
  title,
  key,
  style: `number ${style}`,
  cell: (row) => {
    const value = key(row);
    return value == null ? "–" : format(value);
  },
});
