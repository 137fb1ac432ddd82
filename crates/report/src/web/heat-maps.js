// The pages of `sweep` and `bias`: each table of figures as a heat map.

import { RULE, inkOn } from "./colours.js";
import { declaredTable, settingsSection } from "./checks.js";
import { folded, h, hint, section } from "./dom.js";
import { figure, legend, marginFor, plot, textWidth } from "./figure.js";
import { shortened } from "./format.js";

const ROW_HEIGHT = 26;
/** A longer map would not be read; its table has every row. */
const MAX_MAP_ROWS = 100;

/** Every figure is a correlation, an ARI or an F1, so one scale serves all maps. */
const heat = d3
  .scaleLinear([-1, 0, 0.5, 1], ["#b35806", "#f7f7f7", "#6baed6", "#08306b"])
  .interpolate(d3.interpolateLab);

const threePlaces = d3.format(".3f");

/** @param {Cell} cell */
const numberIn = (cell) => (typeof cell === "number" ? cell : null);

/**
 * Counts and text are not on the scale, and stay in the table.
 * @param {Declared} grid
 */
const mappedColumns = ({ columns, rows }) =>
  d3
    .range(columns.length)
    .filter((at) => columns[at].kind === "figure" && rows.some((row) => row[at] !== null));

/** @param {Declared} grid */
const labelCount = ({ columns }) => columns.filter(({ kind }) => kind === "label").length;

/**
 * One map for each group of rows that differ only in their last label.
 * @param {Declared} grid
 * @param {number} width
 */
function heatMaps(grid, width) {
  const [last, columns] = [labelCount(grid) - 1, mappedColumns(grid)];
  const titles = grid.columns.map(({ name }) => shortened(name, 30));
  const name = (/** @type {Cell[]} */ row) => shortened(`${row[last]}`, 30);
  const marginLeft = marginFor(grid.rows.map(name)) + (last > 0 ? 20 : 0);
  const needed = Math.max(52, marginFor(columns.map((column) => titles[column])));
  const isTight = marginLeft + needed * columns.length > width;
  const cellWidth =
    d3.median([44, Math.max(needed, 80), (width - marginLeft - (isTight ? 60 : 24)) / columns.length]) ??
    needed;

  return d3
    .groups(grid.rows, (row) => row.slice(0, last).join(": "))
    .map(([title, group]) => {
      const rows = group.slice(0, MAX_MAP_ROWS);
      const cells = d3.cross(d3.range(rows.length), columns, (y, x) => ({
        x,
        y,
        value: numberIn(rows[y][x]),
      }));
      const colour = (/** @type {(typeof cells)[number]} */ { value }) =>
        value === null ? "#fff" : heat(value);
      const marginTop = (isTight ? needed * 0.7 + 8 : 22) + (title ? 22 : 0);
      const body = cellWidth * columns.length;
      const marginRight = Math.max(isTight ? 60 : 24, textWidth(title) * 1.1 - body + 10);
      return plot({
        width: marginLeft + body + marginRight,
        height: marginTop + ROW_HEIGHT * rows.length + 16,
        marginLeft,
        marginRight,
        marginTop,
        marginBottom: 16,
        padding: 0.04,
        x: {
          axis: "top",
          label: null,
          tickSize: 0,
          tickPadding: 6,
          tickFormat: (column) => titles[column],
          tickRotate: isTight ? -40 : 0,
        },
        y: {
          label: last > 0 ? grid.columns[last].name : null,
          tickSize: 0,
          tickPadding: 6,
          tickFormat: (row) => name(rows[row]),
        },
        marks: [
          Plot.cell(cells, { x: "x", y: "y", fill: colour }),
          Plot.text(cells, {
            x: "x",
            y: "y",
            text: ({ value }) => (value === null ? "–" : threePlaces(value)),
            fill: (cell) => inkOn(colour(cell)),
          }),
          Plot.text([title], { frameAnchor: "top-left", dy: 4 - marginTop, fontWeight: "bold" }),
        ],
      });
    });
}

/** @param {Analysis["sections"][number]} part */
function gridSection({ table: grid, explanation, tableLeads }) {
  const isCut = labelCount(grid) === 1 && grid.rows.length > MAX_MAP_ROWS;
  const caption = isCut && `The first ${MAX_MAP_ROWS} rows are drawn; the table has all.`;
  const scale = [-1, -0.5, 0, 0.5, 1].map((value) => ({
    label: `${value}`,
    colour: heat(value),
    edge: RULE,
  }));
  const draw = (/** @type {number} */ width) => [legend(scale, width), ...heatMaps(grid, width)];
  const map = mappedColumns(grid).length
    ? figure({ name: grid.title, caption, draw }).element
    : h("p", {}, "The input gives none of these figures.");
  const parts = tableLeads
    ? [declaredTable(grid), folded("As a heat map", map)]
    : [map, folded("As a table", declaredTable(grid))];
  return section(grid.title, hint(explanation), parts);
}

/** @param {Analysis} analysis */
export const analysisPage = ({ title, summary, sections, settings }) =>
  h(
    "article",
    {},
    h("h1", {}, title),
    summary.map((text, index) => h("p", { class: index ? "" : "lede" }, text)),
    sections.map(gridSection),
    settingsSection(settings),
  );
