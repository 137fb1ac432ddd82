"""Users' text stays text, and their folders stay private."""

import base64
import csv
import io
import re
import zlib

from invented import CLOSER, FORMULA, MARKUP
from pages import csv_button, figure, ranked_words, section, svg_button, svg_texts, unpacked
from playwright.sync_api import expect


def test_markup_and_formulas_stay_text(page, visit, report, save):
    visit(report)
    labels = svg_texts(save(svg_button(figure(page, "The highest scores"))))
    assert any(label.startswith("<img src=x") for label in labels)
    tables = [save(csv_button(section(page, "Ranking")))]
    ranked_words(page).get_by_text(MARKUP).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0

    visit(report, "#word=river&text=onerror")
    expect(page.locator(".line").first).to_contain_text(f"{MARKUP} and {CLOSER}")
    expect(page.locator("td.source").first).to_contain_text("=1+1 &amp;")
    assert page.locator("img").count() == 0
    tables.append(save(csv_button(section(page, "Concordance"))))

    for text in tables:
        assert f"'{FORMULA}" in text
        for separator in ",;":
            rows = csv.reader(io.StringIO(text), delimiter=separator)
            assert not [cell for row in rows for cell in row if cell.startswith("=")]


def test_no_folder_of_the_user_is_named(over_time, discovered, dictionary, skip_gram, folder):
    for path in [over_time, discovered, dictionary, skip_gram]:
        assert folder.name not in unpacked(path)


def test_packed_blocks_read_like_plain_ones(page, visit, report, tmp_path):
    def pack(block):
        data = base64.b64encode(zlib.compress(block[2].encode())).decode()
        return f'application/zlib" id="{block[1]}">{data}'

    plain = r'application/json" id="((?:words|passages)-\d+)">([^<]*)'
    text, count = re.subn(plain, pack, report.read_text(encoding="utf-8"))
    assert count > 1
    (tmp_path / "packed.html").write_text(text, encoding="utf-8")
    shown = []
    for path in [report, tmp_path / "packed.html"]:
        visit(path, "#word=river&text=Zoë")
        shown.append(page.locator(".line").all_inner_texts())
    assert shown[0] == shown[1] != []


def test_a_file_that_is_cut_short_says_so(page, visit, discovered, tmp_path):
    text = discovered.read_text(encoding="utf-8")
    (tmp_path / "cut.html").write_text(text[: text.index('id="words-0"') + 500], encoding="utf-8")
    visit(tmp_path / "cut.html")
    ranked_words(page).first.click()
    expect(page.locator("main")).to_contain_text("The file may be damaged")
