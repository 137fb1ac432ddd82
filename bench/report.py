"""Measures the size of a large report, and how soon it can be used.

Usage: python bench/report.py FOLDER [WORDS]

FOLDER holds a result of `compare`. Its words are repeated until there are WORDS of them.
The page is written by the example `report`, so build that first.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright


def visit(page: Page, report: Path) -> str:
    """Each step's time on the clock, and that of the page's thread, which other work spares."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def worked() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))

    def timed(name: str, act: Callable[[], object], shown: str) -> str:
        before, started = worked(), time.perf_counter()
        act()
        page.locator(shown).first.wait_for()
        seconds = time.perf_counter() - started
        return f"{name} {seconds:.2f} s (processor {worked() - before:.2f} s)"

    search = page.locator("input[type=search]")
    steps = [
        timed("overview", lambda: page.goto(report.as_uri()), ".pointable"),
        timed("search", lambda: search.fill("e"), ".answer .hint"),
        timed("word", page.locator("td a.word").first.click, ".map .pointable"),
    ]
    return ", ".join(steps)


def measure(report: Path) -> None:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            chromium_sandbox=not is_root,
            args=["--disable-background-networking", "--disable-component-update"],
        )
        for _ in range(3):
            page = browser.new_page()
            print(visit(page, report))
            page.close()


def main(folder: str, words: str = "5000") -> None:
    example = Path(__file__).parents[1] / "target/release/examples/report"
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch) / "report.html"
        subprocess.run([example, folder, report, words], check=True)
        measure(report)


if __name__ == "__main__":
    main(*sys.argv[1:])
