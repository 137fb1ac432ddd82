"""A word's page."""

import math
import re

import pytest
from invented import HEBREW, LONG
from pages import choose, csv_button, csv_rows, figure, section, svg_button, svg_texts, tsv_rows
from playwright.sync_api import expect


def test_it_leads_with_shares_over_time_and_by_group(page, visit, over_time, save):
    visit(over_time, "#word=mouse")
    expect(page.locator(".lede")).to_contain_text(re.compile("“mouse” gained .*rose.*fell"))
    expect(page.locator(".card", has_text="Gained").first).to_contain_text(
        re.compile("attestation in the sample.*200")
    )
    texts = set(svg_texts(save(svg_button(page.locator("figure").first))))
    assert {"Senses of mouse", "95% interval", "First attestation", "When it changed"} <= texts
    expect(figure(page, "Senses of mouse by group")).to_contain_text(re.compile("north: .*south: "))

    page.get_by_text("Shares as a table").click()
    saved = csv_rows(save(csv_button(page.locator("details", has_text="Shares as a table"))))
    written = {
        (row["sense"], row["period"], row["group"] or "All"): row
        for row in tsv_rows(over_time.with_name("shares.tsv"))
        if row["word"] == "mouse" and row["share"]
    }
    assert len(saved) == len(written)
    for row in saved:
        same = written[row["Sense"], row["Period"], row["Group"]]
        assert float(row["Share"]) == pytest.approx(float(same["share"]), abs=1e-4)
        assert float(row["95% interval to"]) == pytest.approx(float(same["share_high"]), abs=1e-4)


def test_two_periods_are_named_beside_their_shares(page, visit, report, save):
    visit(report, "#word=mouse")
    texts = set(svg_texts(save(svg_button(figure(page, "Senses of mouse")))))
    assert {"1900-1949", "2000-2049", "24 uses", "Year", "No texts"} <= texts


def test_sentences_are_whole_and_have_their_source(page, visit, report, save):
    visit(report, "#word=river&text=light")
    rows = csv_rows(save(csv_button(section(page, "Concordance"))))
    assert rows
    for row in rows:
        assert LONG in row["Sentence"] and row["Sentence"].endswith(" hours.")
        assert (row["Target"], row["Source"][-4:]) == ("river", ".txt")
    for quotation in page.locator("blockquote").all_inner_texts():
        assert "…" not in quotation and ".txt" in quotation


def test_the_concordance_says_that_it_is_a_sample(page, visit, report):
    visit(report, "#word=mouse")
    concordance = section(page, "Concordance")
    expect(concordance).to_contain_text("A sample: 48 of the 144 uses found")
    choose(page, "Period", "1900-1949")
    page.reload()
    expect(concordance.locator(".tally")).to_have_text("24 of these 48 match.")
    expect(concordance.get_by_role("status")).to_have_text("The first 20 of 24.")


def test_a_word_without_a_score_has_its_sentences(page, visit, report):
    visit(report, "#word=alike")
    expect(page.locator(".line")).to_have_count(3)
    expect(section(page, "Concordance")).to_contain_text("3 of the 4 uses found: repeated")
    assert page.locator(".notice").count() == 0


def test_a_form_leads_to_its_uses_and_accents_count(page, visit, discovered):
    visit(discovered, "#word=river")
    section(page, "Forms matched").get_by_role("button", name="rivers").click()
    expect(page.locator(".line mark")).to_have_text(["rivers"] * 12)
    expect(page.locator(".tally")).to_be_in_viewport()
    for query in ["café", "cafe"]:
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(".line")).to_contain_text([query] * 6)
        expect(page.locator(".line")).to_have_count(6)
    choose(page, "Form", "All")
    page.get_by_role("searchbox").fill("zoe")
    expect(page.locator(".line")).to_contain_text(["Zoë"] * 12)


DOTS = """dots => dots.map(dot => dot.transform.baseVal[0].matrix).map(({e, f}) => [e, f])"""
RING = """ring => [ring.cx.baseVal.value, ring.cy.baseVal.value]"""


def test_a_clicked_dot_stays(page, visit, report):
    visit(report, "#word=mouse")
    drawn, reading = figure(page, "Map of mouse"), page.locator(".reading .sentence")
    dots = drawn.locator('[aria-label="dot"] > *')
    dots.first.click(force=True)
    held = reading.inner_text()
    dots.last.hover(force=True)
    assert reading.inner_text() == held
    page.keyboard.press("Escape")
    dots.first.hover(force=True)
    dots.last.hover(force=True)
    expect(reading).not_to_have_text(held)


def test_arrows_go_to_the_nearest_dot_in_their_direction(page, visit, report, save):
    visit(report, "#word=mouse")
    drawn = figure(page, "Map of mouse")
    dots = drawn.locator('[aria-label="dot"] > *').evaluate_all(DOTS)
    drawn.get_by_role("application").press("ArrowRight")
    moves = set()
    up, down, left, right = ("Up", 1, -1), ("Down", 1, 1), ("Left", 0, -1), ("Right", 0, 1)
    # Wherever it starts, there is a dot on the way back.
    for key, axis, sign in [up, down, up, left, right, left]:
        start = drawn.locator(".ring").evaluate(RING)
        page.keyboard.press(f"Arrow{key}")
        end = drawn.locator(".ring").evaluate(RING)
        offsets = [[dot[0] - start[0], dot[1] - start[1]] for dot in dots]
        ahead = [math.hypot(*to) for to in offsets if sign * to[axis] > abs(to[1 - axis]) + 0.01]
        if ahead:
            assert 0 < math.dist(start, end) <= min(ahead) + 0.01
        if end != start:
            assert sign * (end[axis] - start[axis]) > 0
            moves.add(key)
    assert len(moves) == 4

    choose(page, "Colour by", "Form")
    assert "mouse" in svg_texts(save(svg_button(drawn)))


def test_right_to_left_sentences_run_from_the_right(page, visit, report):
    visit(report, f"#word={HEBREW}")
    parts = page.locator(".line").first.locator("> *").all()
    before, target, after = (part.bounding_box()["x"] for part in parts)
    assert before > target > after
