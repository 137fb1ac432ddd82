"""The page of checks, and the pages of `bias` and `sweep`."""

from pages import csv_button, csv_rows, section, svg_button, svg_texts, tsv_rows
from playwright.sync_api import expect


def test_one_word_or_file_is_found_among_those_left_out(page, visit, discovered):
    visit(discovered, "#checks")
    for query, answer in [("undated", "no date"), ("house", "too rare"), ("rivers", "has river")]:
        page.get_by_role("searchbox").fill(query)
        shown = page.locator('.answer, table[aria-label="left out"] tbody')
        expect(shown.filter(has_text=answer)).to_be_visible()


def test_the_methods_count_what_was_scored_and_excluded(page, visit, discovered):
    visit(discovered, "#checks")
    words = tsv_rows(discovered.with_name("words.tsv"))
    scored = sum(bool(row["score"]) for row in words)
    assert scored < len(words)
    methods = page.locator(".methods").inner_text()
    assert f"We scored {scored} words; {len(words) - scored} more " in methods
    assert all(kind in methods for kind in ["function words", "names", "too rare"])


def test_settings_have_their_values(page, visit, discovered, save):
    visit(discovered, "#checks")
    rows = csv_rows(save(csv_button(section(page, "Settings"))))
    values = {row["Setting"]: row["Value"] for row in rows}
    assert (values["max-uses"], values["lang"]) == ("200", "en (detected)")
    assert not {"", "default"} & set(values.values())


def test_bias_names_its_data_and_shows_its_verdicts(page, visit, bias, save):
    assert "fixtures" not in bias.read_text(encoding="utf-8")
    visit(bias)
    expect(page.get_by_role("heading", level=1)).to_contain_text("texts")
    expect(page.locator("article")).to_contain_text("1900-1949, 2000-2049")
    expect(page.locator(".lede")).to_be_in_viewport()
    by_word = section(page, "Word by word")
    expect(by_word.get_by_role("cell", name="These clusters").first).to_be_visible()
    assert not [title for title in by_word.locator("th").all_inner_texts() if "_" in title]

    overall = section(page, "All words together")
    overall.get_by_text("As a heat map").click()
    drawn = [text.replace("−", "-") for text in svg_texts(save(svg_button(overall)))]
    assert "Spelling or inflection" in drawn
    for row in tsv_rows(bias.with_name("bias.tsv")):
        assert (row["influence"] or "–") in drawn


def test_sweep(page, visit, sweep, save):
    visit(sweep)
    table = page.locator("section", has_text="Table 2.")
    expect(table.locator('[aria-label="cell"] rect')).to_have_count(10)
    table.get_by_text("As a table").click()
    saved, written = (
        [(label, float(value)) for label, value, *_ in map(dict.values, rows)]
        for rows in [csv_rows(save(csv_button(table))), tsv_rows(sweep.with_name("table-2.tsv"))]
    )
    assert saved == written
