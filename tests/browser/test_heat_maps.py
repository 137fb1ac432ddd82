import csv
import io
from pathlib import Path

import pytest
from playwright.sync_api import expect

# Its figures mean nothing, but these pages only have to show them.
TINY_MODEL = Path(__file__).parents[2] / "crates/encoder/tests/fixtures/tiny-xlm-roberta"


@pytest.fixture
def run(sensedrift, corpus, tmp_path):
    def command(name, *options):
        periods = ["--periods", "1900-1949,2000-2049"]
        sensedrift(name, *corpus, *periods, "--model", TINY_MODEL, "--out", tmp_path, *options)
        return tmp_path / f"{name}.html"

    return command


def rows_of(path):
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def test_bias(page, run, save):
    path = run("bias")
    assert "fixtures" not in path.read_text(encoding="utf-8")
    page.goto(path.as_uri())
    expect(page.locator(".lede")).to_contain_text("These clusters")
    expect(page.locator("figure")).to_have_count(2)
    expect(page.locator(".canvas:empty")).to_have_count(0)
    drawn = save(page.get_by_role("button", name="Save as SVG").first)
    for factor, influence, *_ in rows_of(path.with_name("bias.tsv"))[1:]:
        assert factor in drawn
        assert influence.lstrip("-") in drawn


def test_sweep(page, run, save, folder):
    gold = folder / "gold.txt"
    gold.write_text("mouse\t1\nriver\t0.2\nbread\t0.1\n", encoding="utf-8")
    path = run("sweep", "--gold", gold)
    page.goto(path.as_uri())
    table = page.locator("section", has_text="Table 2.")
    expect(table.locator('[aria-label="cell"] rect')).to_have_count(10)
    table.get_by_text("As a table").click()
    saved = list(csv.reader(io.StringIO(save(table.get_by_role("button", name="Save as CSV")))))
    written = rows_of(path.with_name("table-2.tsv"))
    assert [(row[0], float(row[1])) for row in saved[1:]] == [
        (row[0], float(row[1])) for row in written[1:]
    ]
