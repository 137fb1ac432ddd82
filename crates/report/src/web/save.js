// Saves figures as SVG and tables as CSV.

/** What the open page is about. Whatever is saved or printed from it says so. */
export const scope = { data: "", periods: "" };

/**
 * @param {string} name
 * @param {string} extension
 * @param {Blob} contents
 */
export function download(name, extension, contents) {
  const stem = name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  const link = document.createElement("a");
  link.download = `${[...stem].slice(0, 100).join("")}.${extension}`;
  link.href = URL.createObjectURL(contents);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} name
 * @param {Cell[][]} rows The header comes first.
 */
export function saveCsv(name, rows) {
  // A spreadsheet would run text that starts like a formula, also after a semicolon where that is
  // its separator. An apostrophe keeps it text.
  /** @param {Cell} cell */
  const inert = (cell) =>
    typeof cell === "string"
      ? cell.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'")
      : String(cell ?? "");
  const text = d3.csvFormatRows(rows.map((row) => row.map(inert)));
  // Without the byte order mark, Excel does not read UTF-8.
  download(`${name} ${scope.periods}`, "csv", new Blob(["\ufeff", text, "\n"], { type: "text/csv" }));
}

/**
 * @param {string} name
 * @param {Element} svg
 */
export function saveSvg(name, svg) {
  const notInXml = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
  const text = new XMLSerializer().serializeToString(svg).replace(notInXml, " ");
  download(`${name} ${scope.periods}`, "svg", new Blob([text], { type: "image/svg+xml" }));
}
