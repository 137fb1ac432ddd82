"""The pages on a phone and on paper."""

import pytest
from pages import ranked_words, section
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 800}
# A4 within its margins.
PAPER = {"width": 718, "height": 1047}
# Wide content must scroll within its own frame, and say so.
NOTHING_IS_CUT_OFF = """() => [...document.querySelectorAll('.scroll')]
    .filter(frame => frame.scrollWidth > frame.clientWidth + 1 && frame.previousSibling.hidden)
    .length + Number(document.documentElement.scrollWidth > innerWidth) === 0"""
UNFOLD = "() => document.querySelectorAll('details').forEach(part => part.open = true)"
# Firefox's driver cannot emulate print, so the rules for print are applied to the screen.
AS_PRINTED = """() => [...document.styleSheets[0].cssRules].filter(rule => rule.media)
    .forEach(({media}) => media.mediaText = media.mediaText === 'print' ? 'all' : 'not all')"""


def test_a_phone_shows_direction_date_and_source(page, visit, over_time):
    page.set_viewport_size(PHONE)
    visit(over_time)
    expect(page.get_by_role("group", name="Time line").locator("a").first).to_be_visible()
    row = page.locator('table[aria-label="ranking"] tbody tr').first
    for part in [".move >> nth=0", ".move >> nth=1", ".when", ".curves", ".axis >> nth=0"]:
        expect(row.locator(part)).to_be_visible()
    expect(page.locator("td.gist", has_text="appeared ").first).to_be_visible()
    ranked_words(page).first.click()
    expect(section(page, "Concordance").locator("td.source").last).to_be_visible()
    page.get_by_text("Shares as a table").click()
    expect(page.locator("details .cue").first).to_be_visible()


@pytest.mark.parametrize(
    ("name", "addresses"),
    [
        ("over_time", ["", "#word=mouse", "#word=mouse&edit=senses", "#checks"]),
        ("dictionary", ["", "#word=mouse"]),
        ("bias", [""]),
    ],
)
def test_nothing_is_cut_off_on_a_phone(page, visit, request, name, addresses):
    page.set_viewport_size(PHONE)
    for address in addresses:
        visit(request.getfixturevalue(name), address)
        page.evaluate(UNFOLD)
        page.wait_for_function(NOTHING_IS_CUT_OFF)


def test_the_ranking_fits_a_laptop(page, visit, over_time):
    visit(over_time)
    frame = page.locator('.scroll:has(table[aria-label="ranking"])')
    assert frame.evaluate("frame => frame.scrollWidth - frame.clientWidth") == 0


def test_print_names_the_periods_and_the_filter(page, visit, over_time):
    page.set_viewport_size(PAPER)
    visit(over_time, "#show=changed&sort=word")
    page.evaluate(AS_PRINTED)
    expect(page.get_by_role("searchbox")).to_be_hidden()
    ranking = section(page, "Ranking")
    named = "3 periods, 1900-1905 to 2000-2005 · Show: Changed · Sorted by word"
    expect(ranking.get_by_text(named)).to_be_visible()
    for header in ranking.locator("th").all():
        expect(header).to_be_visible()
    box = ranking.get_by_role("table").bounding_box()
    assert box["x"] + box["width"] <= PAPER["width"]
