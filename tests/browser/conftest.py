"""Runs the built program on invented text, and opens its pages in headless browsers."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from invented import write_corpus
from playwright.sync_api import expect, sync_playwright

PROGRAM = os.environ.get("SENSEDRIFT_BIN", Path(__file__).parents[2] / "target/release/sensedrift")
# Its figures mean nothing, but some pages only have to show them.
TINY_MODEL = Path(__file__).parents[2] / "crates/encoder/tests/fixtures/tiny-xlm-roberta"
TWO_PERIODS = ["--periods", "1900-1949,2000-2049"]
BROWSERS = {
    "chromium": shutil.which("chromium"),
    "firefox": shutil.which("firefox-esr") or shutil.which("firefox"),
}
# Only a failing test waits this long.
PATIENCE_MS = 15_000
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
DICTIONARY = """word\tsense\tgloss\texample
mouse\trodent\ta small furry animal with a long tail\tThe cat chased a mouse through the barn.
river\tstream\ta large natural flow of water\tThe river flowed under the bridge to the sea.
"""


@pytest.fixture(scope="session")
def sensedrift(tmp_path_factory):
    environment = {"SENSEDRIFT_CACHE": str(tmp_path_factory.mktemp("cache")), **os.environ}

    def run(*arguments, status=0):
        done = subprocess.run(
            [PROGRAM, *arguments],
            capture_output=True,
            encoding="utf-8",
            check=False,
            env=environment,
        )
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    return run


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("private-folder")


@pytest.fixture(scope="session")
def corpus(folder):
    return write_corpus(folder)


@pytest.fixture(scope="session")
def made(sensedrift, folder):
    """Runs a command, and returns the page that it wrote."""

    def make(name, command, *options, page="report.html"):
        sensedrift(command, *options, "--out", folder / name)
        return folder / name / page

    return make


@pytest.fixture(scope="session")
def report(made, corpus):
    return made("two", "compare", *corpus, *TWO_PERIODS)


@pytest.fixture(scope="session")
def over_time(made, corpus, folder):
    groups = ["--metadata", folder / "regions.csv", "--by", "region"]
    return made("three", "compare", *corpus, "--every", "50", *groups)


@pytest.fixture(scope="session")
def discovered(made, corpus):
    return made(
        "all", "compare", corpus[0], *TWO_PERIODS, "--min-uses", "12", "--model", TINY_MODEL
    )


@pytest.fixture(scope="session")
def with_dictionary(corpus, folder):
    (folder / "dictionary.tsv").write_text(DICTIONARY, encoding="utf-8")
    return [*corpus, "--senses", folder / "dictionary.tsv"]


@pytest.fixture(scope="session")
def dictionary(made, with_dictionary):
    return made("dictionary", "senses", *with_dictionary)


@pytest.fixture(scope="session")
def skip_gram(made, corpus):
    method = ["--method", "sgns", "--dimensions", "8", "--subsampling", "0", "--threads", "1"]
    return made("sgns", "compare", corpus[0], *TWO_PERIODS, "--words", "mouse,river,bread", *method)


@pytest.fixture(scope="session")
def bias(made, corpus):
    return made("bias", "bias", *corpus, *TWO_PERIODS, "--model", TINY_MODEL, page="bias.html")


@pytest.fixture(scope="session")
def sweep(made, corpus, folder):
    (folder / "gold.txt").write_text("mouse\t1\nriver\t0.2\nbread\t0.1\n", encoding="utf-8")
    options = ["--model", TINY_MODEL, "--gold", folder / "gold.txt"]
    return made("sweep", "sweep", *corpus, *TWO_PERIODS, *options, page="sweep.html")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session", params=BROWSERS)
def window(request, playwright, downloads):
    """One page serves all of a browser's tests, as opening another takes longer than most do."""
    path = BROWSERS[request.param]
    if not path:
        pytest.skip(f"{request.param} is not on PATH")
    options = {"executable_path": path, "downloads_path": downloads}
    if request.param == "firefox":
        # This channel drives an ordinary Firefox, by WebDriver BiDi.
        browser = playwright.firefox.launch(channel="moz-firefox", **options)
    else:
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        browser = playwright.chromium.launch(chromium_sandbox=not is_root, args=OFFLINE, **options)
    page = browser.new_page(accept_downloads=True)
    page.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    faults = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
    yield page, faults
    browser.close()


@pytest.fixture
def page(window):
    """A page that fails its test on any console message, error, dialog or request."""
    page, faults = window
    page.set_viewport_size({"width": 1280, "height": 900})
    faults.clear()
    yield page
    if page.url.startswith("file:"):
        page.evaluate("localStorage.clear()")
    page.goto("about:blank")
    assert faults == []


@pytest.fixture
def visit(page):
    """Opens a page, and waits until it is drawn."""

    def go(path, address=""):
        # Within one file only the address would change, and the last page would pass for the new.
        if page.url.startswith(path.as_uri()):
            page.goto("about:blank")
        page.goto(path.as_uri() + address)
        page.locator("main:not([aria-busy]) h1").wait_for()

    return go


@pytest.fixture
def save(page, downloads):
    """Presses a button, and returns the text of the file that it saves."""

    def press(button):
        before = set(downloads.iterdir())
        button.click()
        # Firefox's driver does not announce a download, so the folder is watched.
        for _ in range(400):
            new = list(set(downloads.iterdir()) - before)
            is_whole = len(new) == 1 and new[0].suffix not in {".part", ".crdownload"}
            if is_whole and (text := new[0].read_text(encoding="utf-8-sig")):
                return text
            page.wait_for_timeout(25)
        raise AssertionError("no file was saved")

    return press
