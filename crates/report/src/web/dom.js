// Builds elements. Users' text only ever becomes text nodes and attribute values.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

/**
 * Replaces what an element holds.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child) parent.append(child);
  };
  parent.replaceChildren();
  add(children);
  return parent;
}

/**
 * Users' text within a line of ours, whichever way it runs.
 * @param {string} text
 */
export const bdi = (text) => h("bdi", {}, text);

/** @param {Child[]} children */
export const hint = (...children) => h("p", { class: "hint" }, children);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const section = (title, ...children) => h("section", {}, h("h2", {}, title), children);

/** @param {Child[]} children */
export const controls = (...children) => h("div", { class: "controls" }, children);

/**
 * @param {Child} label
 * @param {() => void} act
 */
export function button(label, act) {
  const element = h("button", { type: "button" }, label);
  element.addEventListener("click", act);
  return element;
}

/**
 * A labelled list to choose from.
 * @param {string} label
 * @param {string[]} options
 * @param {(index: number) => void} choose
 */
export function choice(label, options, choose) {
  const select = h(
    "select",
    { "aria-label": label },
    options.map((option) => h("option", {}, option)),
  );
  select.addEventListener("change", () => choose(select.selectedIndex));
  return h("label", {}, label, select);
}

/**
 * @param {string} label
 * @param {(matches: (text: string) => boolean, query: string) => void} search Letter case and accents do not count.
 */
export function searchBox(label, search) {
  /** @param {string} text */
  const fold = (text) =>
    text
      .normalize("NFKD")
      .replace(/\p{Mn}/gu, "")
      .toLowerCase();
  const input = h("input", { type: "search", "aria-label": label, placeholder: label, dir: "auto" });
  input.addEventListener("input", () => {
    const query = fold(input.value.trim());
    search((text) => !query || fold(text).includes(query), query);
  });
  return input;
}

/** @param {Word} word */
export const addressOf = (word) => `#${new URLSearchParams({ word: word.name })}`;

/** @param {Word} word */
export const wordLink = (word) => h("a", { href: addressOf(word), class: "word" }, bdi(word.name));

/**
 * Inside a notebook's frame, following a link to `#…` would load the notebook's own address.
 * @param {string} address
 */
export function go(address) {
  location.hash = address;
}
