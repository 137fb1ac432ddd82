// Shows the page that the address names.

import { checksPage } from "./checks.js";
import { readReport, stored } from "./data.js";
import { bdi, fill, go, h } from "./dom.js";
import { analysisPage } from "./heat-maps.js";
import { overviewPage } from "./overview.js";
import { wordPage } from "./word.js";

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
  fill(main, page);
  document.title = `${main.querySelector("h1")?.firstChild?.textContent} · sensedrift`;
}

/** @param {Results} report */
function browse(report) {
  const links = [h("a", { href: "#overview" }, "Overview"), h("a", { href: "#checks" }, "Checks and method")];
  frame(report.version, links);
  // The overview is kept, so that coming back finds its search, its order and the reader's place.
  const overview = overviewPage(report);
  /** @type {{top: number, focus: Element | null}} */
  let left = { top: 0, focus: null };

  const route = () => {
    const address = new URLSearchParams(location.hash.slice(1));
    const name = address.get("word");
    const word = report.words.find((word) => word.name === name?.normalize());
    const missing = name !== null && h("h1", {}, "This report has no word “", bdi(name), "”");
    const page = word
      ? wordPage(report, word)
      : missing || (address.has("checks") ? checksPage(report) : overview);
    if (overview.isConnected) left = { top: scrollY, focus: document.activeElement };
    display(page);
    links[0].ariaCurrent = page === overview ? "page" : null;
    links[1].ariaCurrent = address.has("checks") ? "page" : null;
    return page;
  };
  route();
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => {
    const { top, focus } = route() === overview ? left : { top: 0, focus: null };
    (focus instanceof HTMLElement && main.contains(focus) ? focus : main).focus({ preventScroll: true });
    scrollTo(0, top);
  });
  addEventListener("click", (event) => {
    const address = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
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
  frame(storedAnalysis.version, null);
  display(analysisPage(storedAnalysis));
} else {
  browse(readReport());
}
