// A table that sorts, shows a page of rows at a time, and saves as CSV.

import { param, remember } from "./address.js";
import { button, fill, h, scrolling } from "./dom.js";
import { whole } from "./format.js";
import { saveCsv, scope } from "./save.js";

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
 * The columns on the screen, and then what the rows were chosen by.
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} rows
 * @param {string} filter
 * @returns {Cell[][]}
 */
function savedRows(columns, rows, filter) {
  /** @type {[string, (row: T) => Cell][]} */
  const saved = columns.flatMap(({ title, key, saved }) => saved ?? (key ? [[title, key]] : []));
  if (scope.periods) saved.push(["Periods compared", () => scope.periods]);
  if (filter) saved.push(["Filter", () => filter]);
  return [saved.map(([title]) => title), ...rows.map((row) => saved.map(([, cell]) => cell(row)))];
}

/**
 * On a phone each row becomes a card, unless the table is a grid of numbers, which scrolls.
 * @template T
 * @param {object} options
 * @param {string} options.name
 * @param {T[]} options.rows
 * @param {(Column<T> | false)[]} options.columns
 * @param {number} [options.page]
 * @param {boolean} [options.isGrid]
 * @param {boolean} [options.inAddress] Keeps its order and length in the address: one table a page.
 * @param {() => string} [options.filter] What the rows were chosen by.
 */
export function table({ name, rows, columns: wanted, page = 50, isGrid, inAddress, filter }) {
  const columns = wanted.filter((column) => column !== false);
  const asked = inAddress ? param("sort") : "";
  let sorting = columns.find(({ title, key }) => key && title.toLowerCase() === asked.replace(/^-/, ""));
  let direction = asked.startsWith("-") ? -1 : 1;
  let shown = Math.max(page, (inAddress && Number(param("rows"))) || 0);
  const ordered = () => (sorting?.key ? sortedBy(rows, sorting.key, direction) : rows);
  const update = () => {
    const sort = sorting ? `${direction < 0 ? "-" : ""}${sorting.title.toLowerCase()}` : "";
    if (inAddress) remember({ sort, rows: shown > page ? `${shown}` : "" });
    draw();
  };
  /** @param {Column<T>} column */
  const sortBy = (column) => {
    direction = column === sorting ? -direction : column.style?.includes("number") ? -1 : 1;
    sorting = column;
    update();
  };
  const headers = columns.map((column) =>
    h(
      "th",
      { scope: "col", class: column.style ?? "" },
      column.key ? button(column.title, () => sortBy(column)) : column.title,
      column.axis?.(),
    ),
  );
  const [body, status, printed] = [h("tbody"), h("span", { role: "status" }), h("p", { class: "printed" })];
  const more = button("Show more", () => {
    shown *= 4;
    update();
  });
  const save = button("Save as CSV", () => saveCsv(name, savedRows(columns, ordered(), filter?.() ?? "")));

  /** @type {(row: T, column: Column<T>) => Child} */
  const cellOf = (row, { title, cell, axis, style = "" }) => {
    const element = h("td", { class: style, "data-title": title }, cell(row));
    if (axis && element.hasChildNodes()) element.append(axis());
    return element;
  };
  function draw() {
    /** @param {T} row */
    const line = (row) => columns.map((column) => cellOf(row, column));
    const visible = ordered().slice(0, shown);
    fill(
      body,
      visible.map((row) => h("tr", {}, line(row))),
    );
    columns.forEach((column, index) => {
      const order = direction > 0 ? "ascending" : "descending";
      if (column === sorting) headers[index].setAttribute("aria-sort", order);
      else headers[index].removeAttribute("aria-sort");
    });
    more.hidden = rows.length <= shown;
    grid.hidden = save.hidden = rows.length === 0;
    fill(status, !more.hidden && `The first ${whole(shown)} of ${whole(rows.length)}.`);
    const about = [scope.periods, filter?.(), sorting && `Sorted by ${sorting.title.toLowerCase()}`];
    fill(printed, filter && about.filter(Boolean).join(" · "));
  }

  const hasOrder = inAddress || rows.length > 10;
  const head = h("thead", { class: hasOrder ? "sorts" : "" }, h("tr", {}, headers));
  const grid = h("table", { "aria-label": name, class: isGrid ? "grid" : "stacks" }, head, body);
  draw();
  return {
    element: h("div", {}, printed, scrolling(grid), h("div", { class: "under" }, status, more, save)),
    /**
     * @param {T[]} others
     * @param {boolean} [keepsLength]
     */
    show(others, keepsLength) {
      rows = others;
      if (!keepsLength) shown = page;
      update();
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
  cell: (row) => key(row) && h("bdi", {}, key(row)),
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
