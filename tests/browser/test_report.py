import csv
import html
import io
import re
from xml.etree import ElementTree

import pytest
from invented import CLOSER, FORMULA, HEBREW, MARKUP, WORDS
from playwright.sync_api import expect


def section(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title, exact=True))


def figure(page, name):
    return page.locator("figure", has=page.get_by_role("group", name=name))


def ranked_words(page):
    return page.get_by_role("table", name="ranking").locator("a.word")


def svg_texts(svg):
    elements = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(element.itertext()) for element in elements]


def test_search_sort_and_filter(page, report):
    page.goto(report.as_uri())
    expect(ranked_words(page)).to_have_count(len(WORDS))
    expect(ranked_words(page).first).to_have_text("mouse")

    page.get_by_role("searchbox").fill("RÍV")
    expect(ranked_words(page)).to_have_text(["river"])
    page.get_by_role("searchbox").fill("e")
    section(page, "Ranking").get_by_role("button", name="Word").click()
    found = [word for word in ranked_words(page).all_inner_texts() if word.isalpha()]
    assert found == ["bread", "mouse", "river", "zeppelin"]

    page.get_by_label("Show", exact=True).select_option("Changed")
    expect(ranked_words(page)).to_have_text(["mouse"])
    expect(page.get_by_role("table", name="not scored")).to_contain_text("not found")


def test_open_a_word_and_come_back(page, report):
    page.goto(report.as_uri())
    page.get_by_role("searchbox").fill("mou")
    ranked_words(page).click()
    expect(page.locator(".lede")).to_contain_text(re.compile("“mouse” gained .* and lost"))
    assert page.url.endswith("#word=mouse")
    expect(page.locator(".card", has_text="Gained").first).to_contain_text("200")
    expect(page.locator(".card", has_text="Lost").first).to_contain_text("190")
    assert set(page.locator("mark").all_inner_texts()) == {"mouse"}

    page.get_by_label("Period", exact=True).select_option("1900-1949")
    expect(section(page, "Concordance").get_by_role("status")).to_have_text("The first 20 of 24.")
    page.go_back()
    expect(ranked_words(page)).to_have_text(["mouse"])


def test_the_map_answers_to_mouse_and_keyboard(page, report, save):
    page.goto(report.as_uri() + "#word=mouse")
    drawn, reading = figure(page, "mouse map"), page.locator(".reading")
    drawn.locator('[aria-label="dot"] > *').last.hover(force=True)
    expect(reading.locator("mark")).to_have_text("mouse")
    pointed = reading.inner_text()
    drawn.get_by_role("application").press("ArrowRight")
    assert reading.inner_text() != pointed

    assert svg_texts(save(drawn.get_by_role("button"))) == ["1900-1949", "2000-2049"]
    page.get_by_label("Colour by").select_option("Form")
    assert svg_texts(save(drawn.get_by_role("button"))) == ["mouse"]


def test_what_is_saved_matches_the_scores(page, report, save):
    page.goto(report.as_uri())
    labels = svg_texts(save(figure(page, "highest scores").get_by_role("button")))
    assert {"mouse", "river", "Changed", "Change score"} <= set(labels)

    text = save(section(page, "Ranking").get_by_role("button", name="Save as CSV"))
    saved = next(csv.DictReader(io.StringIO(text)))
    scores = report.with_name("words.tsv").read_text(encoding="utf-8")
    written = next(csv.DictReader(io.StringIO(scores), delimiter="\t"))
    assert saved.keys() == written.keys()
    for column in ["n", "score", "score_low", "score_high", "threshold", "changed", "p", "q"]:
        assert float(saved[column]) == pytest.approx(float(written[column]), abs=1e-4)


def test_markup_and_formulas_stay_text(page, report, save):
    page.goto(report.as_uri())
    tables = [save(section(page, "Ranking").get_by_role("button", name="Save as CSV"))]
    ranked_words(page).get_by_text(MARKUP).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0

    page.goto(report.as_uri() + "#word=river")
    page.get_by_role("searchbox").fill("onerror")
    expect(page.locator(".line").first).to_contain_text(f"{MARKUP} and {CLOSER}")
    expect(page.locator("td.source").first).to_contain_text("=1+1 &amp;")
    assert page.locator("img").count() == 0
    tables.append(save(section(page, "Concordance").get_by_role("button", name="Save as CSV")))

    for text in tables:
        assert f"'{FORMULA}" in text
        for separator in ",;":
            rows = csv.reader(io.StringIO(text), delimiter=separator)
            assert not [cell for row in rows for cell in row if cell.startswith("=")]

    page.goto(report.as_uri())
    labels = svg_texts(save(figure(page, "highest scores").get_by_role("button")))
    assert any(label.startswith("<img src=x") for label in labels)


def test_no_folder_of_the_user_is_named(page, report, folder):
    assert folder.name not in report.read_text(encoding="utf-8")
    page.goto(report.as_uri() + "#checks")
    expect(page.get_by_role("table", name="skipped")).to_contain_text("undated.txt")
    expect(page.get_by_role("table", name="settings")).to_contain_text("words.txt")
    expect(page.locator(".methods")).to_contain_text("up to 24 uses")


def test_right_to_left_sentences_run_from_the_right(page, report):
    page.goto(f"{report.as_uri()}#word={HEBREW}")
    before, target, after = (
        part.bounding_box()["x"] for part in page.locator(".line").first.locator("> *").all()
    )
    assert before > target > after


@pytest.mark.parametrize("address", ["", "#word=mouse", "#checks"])
def test_pages_fit_a_phone(page, report, address):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(report.as_uri() + address)
    expect(page.locator(".canvas:empty")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_print_leaves_out_the_controls(page, report):
    page.goto(report.as_uri() + "#word=mouse")
    page.emulate_media(media="print")
    expect(page.get_by_role("searchbox")).to_be_hidden()
    expect(figure(page, "mouse senses").locator("svg").first).to_be_visible()


def test_links_work_in_a_notebook_frame(page, report, tmp_path):
    inner = html.escape(report.read_text(encoding="utf-8"))
    notebook = tmp_path / "notebook.html"
    notebook.write_text(
        f'<!doctype html><meta charset="utf-8"><iframe srcdoc="{inner}" width="900" height="700">'
        "</iframe>",
        encoding="utf-8",
    )
    page.goto(notebook.as_uri())
    frame = page.frame_locator("iframe")
    ranked_words(frame).first.click()
    expect(frame.get_by_role("heading", level=1)).to_contain_text("mouse")
    frame.get_by_role("link", name="Overview").click()
    expect(ranked_words(frame)).to_have_count(len(WORDS))


def test_many_periods(page, sensedrift, corpus, folder):
    printed = sensedrift("compare", *corpus, "--every", "50", "--out", folder / "three")
    assert re.search(r"1 +mouse .* yes +19[5-9]\d", printed)
    page.goto((folder / "three/report.html").as_uri())
    expect(page.locator(".sparkline").first.locator("rect")).to_have_count(2)
    page.get_by_label("Periods", exact=True).select_option("1900-1905 → 1950-1955")
    page.get_by_label("Show", exact=True).select_option("Changed")
    expect(ranked_words(page)).to_have_count(0)
    page.goto(page.url + "#word=mouse")
    expect(section(page, "Over time").locator("figure")).to_have_count(2)
