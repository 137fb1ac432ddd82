"""Runs the built program on invented text, and opens its pages in headless Chromium."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from invented import write_corpus
from playwright.sync_api import sync_playwright

PROGRAM = os.environ.get("SENSEDRIFT_BIN", Path(__file__).parents[2] / "target/release/sensedrift")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="session")
def sensedrift():
    def run(*arguments, status=0):
        done = subprocess.run(
            [PROGRAM, *arguments], capture_output=True, encoding="utf-8", check=False
        )
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    return run


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("private-folder")


@pytest.fixture(scope="session")
def corpus(folder):
    return [*write_corpus(folder), "--no-cache"]


@pytest.fixture(scope="session")
def report(sensedrift, folder, corpus):
    sensedrift("compare", *corpus, "--periods", "1900-1949,2000-2049", "--out", folder / "two")
    return folder / "two/report.html"


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on PATH"
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, chromium_sandbox=not is_root, args=OFFLINE
        )


@pytest.fixture
def page(browser):
    """A page that fails its test on any console message, error, dialog or request."""
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(10_000)
    faults = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda sent: sent.is_navigation_request() or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def save(page):
    """Presses a button, and returns the text of the file that it saves."""

    def press(button):
        with page.expect_download() as download:
            button.click()
        return Path(download.value.path()).read_text(encoding="utf-8-sig")

    return press
