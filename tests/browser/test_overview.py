"""The first page: its story, its search, and the view that its address holds."""

import re

import pytest
from invented import WORDS
from pages import (
    choose,
    csv_button,
    csv_rows,
    figure,
    ranked_words,
    section,
    svg_button,
    svg_texts,
    tsv_rows,
)
from playwright.sync_api import expect


def test_the_time_line_and_the_ranking_follow_the_table_of_words(page, visit, over_time, save):
    visit(over_time)
    written = tsv_rows(over_time.with_name("words.tsv"))
    changed = [row for row in written if row["changed"] == "1"]
    scored = [row for row in written if row["score"]]
    expect(page.locator(".lede")).to_contain_text(f"{len(changed)} of {len(scored)} words changed")
    assert ranked_words(page).all_inner_texts() == [row["word"].strip() for row in written]

    saved = csv_rows(save(csv_button(section(page, "Ranking"))))[0]
    for title, column in [("Score", "score"), ("95% interval to", "score_high"), ("When", "when")]:
        assert float(saved[title]) == pytest.approx(float(written[0][column]), abs=1e-6)

    line = page.locator("figure").first
    texts = svg_texts(save(svg_button(line)))
    assert {"Time line", "1 word appeared", "blog", "mouse", "Year", "Year it changed"} <= set(
        texts
    )
    line.locator("a", has_text="mouse").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("mouse Changed")


def test_a_new_word_is_listed_with_its_year_and_all_its_uses(page, visit, over_time, save):
    visit(over_time)
    [written] = [row for row in tsv_rows(over_time.with_name("words.tsv")) if row["appeared"]]
    [row] = csv_rows(save(csv_button(section(page, "1 word appeared or vanished"))))
    assert (row["Word"], row["When"], row["Shape"]) == ("blog", written["appeared"], "appeared")
    assert (row["Uses in 1950-1955"], row["Uses in 2000-2005"]) == ("0", "42")
    ranked = section(page, "Ranking").locator("tr", has_text="blog")
    expect(ranked.locator("td.uses")).to_have_text(written["n"])


def test_the_small_figures_have_axes_and_a_legend(page, visit, over_time):
    visit(over_time)
    axes = page.locator('table[aria-label="ranking"] th .axis')
    assert axes.all_text_contents() == ["00.51", "19002005"]
    legend = page.get_by_role("group", name="Legend of the ranking")
    expect(legend).to_contain_text(re.compile("Ordinary drift.*sense that rose"))


def test_a_search_finds_forms_and_puts_the_exact_match_first(page, visit, discovered):
    visit(discovered)
    page.get_by_role("searchbox").fill("RIVERS")
    expect(ranked_words(page)).to_have_text(["river"])
    page.get_by_role("searchbox").fill("Days")
    expect(ranked_words(page).first).to_have_text("day")
    visit(discovered, "#word=Rivers")
    expect(page.get_by_role("heading", level=1)).to_contain_text("river")


def test_a_search_says_why_a_word_is_absent(page, visit, discovered, report):
    visit(discovered)
    for query, reason in [
        ("twins", "“twin” was left out as too rare (2 occurrences)"),
        ("monday", "“Monday” was left out as a name"),
        ("the", "“the” was left out as a function word"),
        ("xylophone", "not in the texts"),
    ]:
        page.get_by_role("searchbox").fill(query)
        expect(page.locator(".answer")).to_contain_text(reason)
    visit(discovered, "#word=Monday")
    expect(page.locator(".lede")).to_contain_text("left out as a name")

    visit(report, "#show=changed&find=river")
    expect(page.locator(".answer")).to_contain_text("river is hidden by the filter “Changed”")
    page.get_by_role("link", name="Show all words").click()
    expect(ranked_words(page)).to_have_text(["river"])


def test_the_view_outlasts_other_periods_a_reload_and_going_back(page, visit, over_time):
    visit(over_time)
    page.get_by_role("searchbox").fill("e")
    choose(page, "Show", "No clear change")
    for _ in range(2):
        section(page, "Ranking").get_by_role("button", name="Word", exact=True).click()

    def expect_the_view():
        expect(page.get_by_role("searchbox")).to_have_value("e")
        expect(page.get_by_label("Show", exact=True)).to_have_value("unchanged")
        expect(page.locator('th[aria-sort="descending"]')).to_have_text("Word")
        expect(ranked_words(page).first).to_have_text("river")

    choose(page, "Periods", "1900-1905 → 1950-1955")
    expect(page.get_by_role("heading", level=1)).to_contain_text("1900-1905 and 1950-1955")
    expect_the_view()
    page.reload()
    expect_the_view()
    ranked_words(page).first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("river")
    page.evaluate("history.back()")
    expect_the_view()
    expect(page.get_by_role("heading", level=1)).to_contain_text("1900-1905 and 1950-1955")


def test_a_word_opens_in_the_pair_of_its_list(page, visit, over_time):
    visit(over_time, "#old=1900-1905&new=1950-1955&find=mouse")
    ranked_words(page).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("mouse No clear change")
    expect(page.locator(".facts")).to_contain_text("1900-1905 → 1950-1955")
    page.get_by_role("link", name="Over the whole span").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("mouse Changed")


def test_what_is_saved_names_the_periods_and_the_filter(page, visit, report, save):
    visit(report)
    expect(ranked_words(page)).to_have_count(len(WORDS))
    texts = svg_texts(save(svg_button(figure(page, "The highest scores"))))
    assert {"texts · 1900-1949 → 2000-2049", "mouse", "Changed", "Change score"} <= set(texts)

    choose(page, "Show", "Changed")
    [row] = csv_rows(save(csv_button(section(page, "Ranking"))))
    assert (row["Word"], row["Verdict"], row["Filter"]) == ("mouse", "Changed", "Show: Changed")
    assert row["Periods compared"] == "1900-1949 → 2000-2049"
    assert {"Rank", "Score", "Uses before", "When", "More", "Less", "Note"} <= row.keys()


def test_a_dictionarys_report_leads_with_what_it_lacks(page, visit, dictionary):
    visit(dictionary)
    expect(page.locator(".lede")).to_contain_text(re.compile("fit none of your senses: .*mouse"))
    lacks = page.locator("section").first
    expect(lacks.get_by_role("heading")).to_have_text("What the dictionary lacks")
    expect(lacks.locator("tr", has_text="mouse").first.locator("footer")).to_contain_text("200")
    lacks.get_by_role("link", name="mouse").first.click()
    expect(page.locator(".card h3").first).to_contain_text("new-1 New")
    expect(page.locator(".card", has_text="rodent")).to_contain_text("a small furry animal")


def test_skip_gram_shows_its_neighbours(page, visit, skip_gram, save):
    visit(skip_gram)
    assert page.get_by_text("Ordinary drift").count() == 0
    expect(section(page, "What was compared")).to_contain_text("given as a list")
    ranked_words(page).get_by_text("mouse").click()
    saved = csv_rows(save(csv_button(section(page, "Nearest words"))))
    written = tsv_rows(skip_gram.with_name("neighbours.tsv"))
    later = [row for row in written if (row["word"], row["period"]) == ("mouse", "2000-2049")]
    assert [row["2000-2049"] for row in saved] == [row["neighbour"] for row in later] != []
    visit(skip_gram, "#checks")
    expect(page.locator(".methods")).to_contain_text("8 dimensions")
