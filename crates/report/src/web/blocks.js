// Reads the data in the page: plain JSON at once, and compressed blocks when they are wanted.

/** @param {string} id */
export const stored = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** The blocks come after the scripts, so the first page is drawn while they still load. */
const pageIsRead = new Promise((done) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", done);
  else done(null);
});

/**
 * Does the work once for each key.
 * @template Key, Value
 * @param {(key: Key) => Value} make
 * @returns {(key: Key) => Value}
 */
export function memoised(make) {
  const made = new Map();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

/** @type {(id: string) => Promise<any>} */
export const block = memoised(async (id) => {
  await pageIsRead;
  const element = document.getElementById(id);
  // A line break follows every whole block.
  if (!element?.nextSibling) throw new Error("the file is cut short");
  if (element.getAttribute("type") === "application/json") return stored(id);
  const text = atob(element.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const packed = new Response(bytes).body;
  return new Response(packed?.pipeThrough(new DecompressionStream("deflate"))).json();
});
