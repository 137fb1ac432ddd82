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
export const notice = (...children) => h("p", { class: "notice" }, children);

/** @param {Child[]} children */
export const muted = (...children) => h("span", { class: "muted" }, children);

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
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function selection(label, options, chosen, choose) {
  const select = h(
    "select",
    { "aria-label": label },
    options.map(([value, text]) => h("option", value === chosen ? { value, selected: "" } : { value }, text)),
  );
  select.addEventListener("change", () => choose(select.value));
  return select;
}

/** @param {Parameters<typeof selection>} parts */
export const choice = (...parts) => h("label", {}, parts[0], selection(...parts));

/**
 * @param {string} label
 * @param {string} query
 * @param {(query: string) => void} search
 */
export function searchBox(label, query, search) {
  const attributes = { type: "search", "aria-label": label, placeholder: label, dir: "auto", value: query };
  const input = h("input", attributes);
  input.addEventListener("input", () => search(input.value.trim()));
  return input;
}

/**
 * @param {string} summary
 * @param {Child[]} children
 */
export const folded = (summary, ...children) => h("details", {}, h("summary", {}, summary), children);

/**
 * "a, b and c".
 * @param {Child[]} items
 * @returns {Child}
 */
export const listed = (items) =>
  items.map((item, index) => [index > 0 && (index === items.length - 1 ? " and " : ", "), item]);

/**
 * Lets wide content scroll sideways, and says so while some of it is out of sight.
 * @param {Element} content
 */
export function scrolling(content) {
  const frame = h("div", { class: "scroll" }, content);
  const cue = h("p", { class: "cue", hidden: "" }, "Scroll sideways for more →");
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => (cue.hidden = frame.scrollWidth <= frame.clientWidth + 1)),
  );
  [frame, content].forEach((element) => observer.observe(element));
  return [cue, frame];
}

/**
 * @param {string} label
 * @param {string} text
 * @param {Element} shown Is selected, for where the browser keeps the clipboard closed.
 */
export function copyButton(label, text, shown) {
  const element = button(label, () => {
    getSelection()?.selectAllChildren(shown);
    navigator.clipboard?.writeText(text).then(
      () => fill(element, "Copied"),
      () => {},
    );
  });
  return element;
}
