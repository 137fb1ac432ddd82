// The address holds the whole view, so that a link, a reload or the back button brings it back.

import { bdi, h } from "./dom.js";

let view = new URLSearchParams();

export const readAddress = () => (view = new URLSearchParams(location.hash.slice(1)));

/** @param {string} name */
export const param = (name) => view.get(name) ?? "";

/**
 * The open view with some changes. An empty value takes its name out.
 * @param {Record<string, string>} changes
 * @param {URLSearchParams} base
 */
export function addressWith(changes, base = view) {
  const changed = new URLSearchParams(base);
  changed.delete("overview");
  for (const [name, value] of Object.entries(changes)) {
    if (value) changed.set(name, value);
    else changed.delete(name);
  }
  return `#${`${changed}`.replace(/=(?=&|$)/g, "") || "overview"}`;
}

/**
 * Notes a change that the page has drawn already, without a new step in the history.
 * @param {Record<string, string>} changes
 */
export function remember(changes) {
  const [before, after] = [addressWith({}), addressWith(changes)];
  if (before === after) return;
  view = new URLSearchParams(after.slice(1));
  try {
    history.replaceState(null, "", location.href.split("#")[0] + after);
  } catch {
    // Some frames keep their history closed. The view then lasts until the page is left.
  }
}

/**
 * Inside a notebook's frame, following a link to `#…` would load the notebook's own address.
 * @param {string} address
 */
export function go(address) {
  location.hash = address;
}

/**
 * A word's page, for the periods that are in view.
 * @param {Word} word
 * @param {Record<string, string>} more
 */
export const addressOf = (word, more = {}) =>
  addressWith({ word: word.name, old: param("old"), new: param("new"), ...more }, new URLSearchParams());

/** @param {Word} word */
export const wordLink = (word) => h("a", { href: addressOf(word), class: "word" }, bdi(word.name));
