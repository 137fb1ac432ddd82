// Shows the page that the address names.

import { addressWith, go, param, readAddress } from "./address.js";
import { stored } from "./blocks.js";
import { checksPage } from "./checks.js";
import { detailOf, report } from "./data.js";
import { fill, h } from "./dom.js";
import { editorPage } from "./editor.js";
import { drawFigures } from "./figure.js";
import { analysisPage } from "./heat-maps.js";
import { overviewPage } from "./overview.js";
import { periodsInView } from "./periods.js";
import { scope } from "./save.js";
import { PARTIAL, named } from "./search.js";
import { missingPage, wordPage } from "./word.js";

const main = h("main", { tabindex: "-1" });

/**
 * @param {string} version
 * @param {Child} links
 */
function frame(version, links) {
  const licences = h("pre", {}, document.getElementById("licences")?.textContent);
  const credit = h(
    "summary",
    {},
    `Made by sensedrift ${version}. Figures are drawn with Observable Plot and D3.`,
  );
  const header = h("header", {}, h("nav", { "aria-label": "Pages" }, h("b", {}, "sensedrift"), links));
  document
    .querySelector("main")
    ?.replaceWith(header, main, h("footer", {}, h("details", {}, credit, licences)));
}

/** @param {Child} page */
function display(page) {
  fill(main, h("p", { class: "printed" }, [scope.data, scope.periods].filter(Boolean).join(" · ")), page);
  drawFigures(main);
  document.title = `${main.querySelector("h1")?.textContent} · sensedrift`;
}

/** @param {string} query */
async function pageOfWord(query) {
  const [found] = named(report.words, query);
  if (!found || found.distance >= PARTIAL) return missingPage(query);
  const detail = param("edit") ? await detailOf(found.item) : null;
  return detail?.hasAll && detail.senses.length ? editorPage(found.item, detail) : wordPage(found.item);
}

/** @param {unknown} error */
const failurePage = (error) => [
  h("h1", {}, "This page could not be shown"),
  h("p", {}, `The file may be damaged, or this browser too old (${error}).`),
];

function browse() {
  const [overview, checks] = [
    h("a", { href: "#overview" }, "Overview"),
    h("a", { href: "#checks" }, "Checks and method"),
  ];
  frame(report.version, [overview, checks]);
  scope.data = report.inputs.slice(0, 3).join(", ") + (report.inputs.length > 3 ? " and others" : "");
  /** Where the reader left each view. @type {Map<string, {top: number, link: string | null | undefined}>} */
  const places = new Map();
  let [shown, visits] = ["", 0];

  const route = async () => {
    const [left, control] = [addressWith({}), document.activeElement];
    if (shown) places.set(left, { top: scrollY, link: control?.getAttribute("href") });
    if (shown === "overview") overview.href = left;
    const [view, visit] = [readAddress(), ++visits];
    const kind = param("word")
      ? `word ${param("word")} ${param("edit")}`
      : view.has("checks")
        ? "checks"
        : "overview";
    scope.periods = periodsInView();
    main.setAttribute("aria-busy", "true");
    const making = param("word")
      ? pageOfWord(param("word"))
      : kind === "checks"
        ? checksPage()
        : overviewPage();
    const page = await making.catch(failurePage);
    if (visit !== visits) return;
    const [stays, top] = [kind === shown, scrollY];
    display(page);
    main.removeAttribute("aria-busy");
    overview.setAttribute("aria-current", kind === "overview" ? "page" : "false");
    checks.setAttribute("aria-current", kind === "checks" ? "page" : "false");
    const place = places.get(addressWith({}));
    const [attribute, value] = stays
      ? ["aria-label", control?.getAttribute("aria-label")]
      : ["href", place?.link];
    const focus = value ? main.querySelector(`:is(select, td a)[${attribute}="${CSS.escape(value)}"]`) : null;
    if (shown) (focus instanceof HTMLElement ? focus : main).focus({ preventScroll: true });
    if (shown) scrollTo(0, stays ? top : (place?.top ?? 0));
    shown = kind;
  };
  route();
  history.scrollRestoration = "manual";
  addEventListener("hashchange", route);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const address = link?.getAttribute("href") ?? link?.getAttributeNS(d3.namespaces.xlink, "href");
    const opensElsewhere =
      (event.ctrlKey || event.metaKey || event.shiftKey) && location.protocol !== "about:";
    if (!address || opensElsewhere) return;
    event.preventDefault();
    go(address);
  });
}

/** @type {Analysis | null} */
const storedAnalysis = stored("analysis");
if (storedAnalysis) {
  Object.assign(scope, storedAnalysis.scope);
  frame(storedAnalysis.version, null);
  display(analysisPage(storedAnalysis));
} else {
  browse();
}
