"""Measures the size of a large report, and how soon it can be used.

Usage: python bench/report.py FOLDER [WORDS]

FOLDER holds a result of `compare`. Its words are repeated until there are WORDS of them.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright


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
            started = time.perf_counter()
            page.goto(report.as_uri())
            page.locator(".pointable").wait_for()
            drawn = time.perf_counter()
            page.locator("td a.word").first.click()
            page.locator(".map .pointable").wait_for()
            opened = time.perf_counter()
            print(f"overview drawn in {drawn - started:.2f} s, a word in {opened - drawn:.2f} s")
            page.close()


def main(folder: str, words: str = "5000") -> None:
    example = Path(__file__).parents[1] / "target/release/examples/report"
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch) / "report.html"
        subprocess.run([example, folder, report, words], check=True)
        measure(report)


if __name__ == "__main__":
    main(*sys.argv[1:])
