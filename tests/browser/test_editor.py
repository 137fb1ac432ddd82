"""Editing senses, and the file that brings the edits back into a run."""

import io
from collections import Counter

import pandas as pd
from conftest import TWO_PERIODS
from pages import choose, tsv_rows
from playwright.sync_api import expect


def card(page, number):
    return page.locator(".card").nth(number)


def names(page):
    return page.get_by_label("Name", exact=True).evaluate_all("all => all.map(one => one.value)")


def rename(page, number, text, field="Name"):
    # Firefox reports no change to a field that was filled without keys.
    card(page, number).get_by_label(field, exact=True).select_text()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def saved_senses(page, save):
    text = save(page.get_by_role("button", name="Save the senses"))
    return text, pd.read_csv(io.StringIO(text), sep="\t", dtype=str, keep_default_na=False)


def test_split_merge_rename_and_undo(page, visit, report):
    visit(report, "#word=mouse")
    page.get_by_role("link", name="Split, merge or rename").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Draft")
    found = names(page)
    card(page, 0).get_by_role("button", name="Split").click()
    assert names(page) == ["1a", "1b", *found[1:]]
    rename(page, 1, "1A")
    expect(card(page, 1).get_by_role("alert")).to_contain_text("Merge the two instead")
    card(page, 1).get_by_label("Merge into").select_option(label="1a")
    assert names(page) == ["1a", *found[1:]]
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    assert names(page) == found
    expect(page.get_by_role("button", name="Save the senses")).to_have_count(0)


def test_a_run_follows_the_saved_edits(page, visit, report, save, sensedrift, corpus, tmp_path):
    visit(report, "#word=mouse&edit=senses")
    card(page, 0).get_by_role("button", name="Split").click()
    rename(page, 0, "=first")
    rename(page, 0, '"a" gloss', "Gloss")
    visit(report, "#word=river&edit=senses&text=light")
    choose(page, "Move the matching uses to", "A new sense")
    page.reload()
    expect(page.locator(".drafts")).to_contain_text("You have edited mouse and river")
    text, table = saved_senses(page, save)

    assert len(table) == text.count("\n") - 1 == 96
    assert not any(cell.startswith(("=", "-", '"')) for cell in table.to_numpy().flat)
    for row in table.itertuples():
        start, end = map(int, row.indexes_target_token.split(":"))
        assert row.example[start:end].rstrip("s") == row.word
    moved = table[table.sense == "other"].example
    assert len(moved) > 0 and moved.str.contains("\U0001f42d").all()

    (tmp_path / "mine.tsv").write_text(text, encoding="utf-8")
    again = ["--senses", tmp_path / "mine.tsv", "--out", tmp_path / "out"]
    sensedrift("compare", *corpus, *TWO_PERIODS, *again)
    uses = tsv_rows(tmp_path / "out/senses.tsv")
    edited = {(use["identifier"], use["sense"]) for use in uses if use["lemma"] in set(table.word)}
    assert edited == set(zip(table.identifier, table.sense, strict=True))
    visit(tmp_path / "out/report.html", "#word=mouse")
    expect(page.locator(".card", has_text="=first")).to_contain_text("“a” gloss")
    assert page.get_by_text("Open the draft").count() == 0


def test_a_second_round_keeps_the_given_senses(page, visit, dictionary, save):
    visit(dictionary, "#word=bread&edit=senses")
    rename(page, 0, "loaf")
    _, table = saved_senses(page, save)
    given = Counter(
        (use["lemma"], use["sense"])
        for use in tsv_rows(dictionary.with_name("senses.tsv"))
        if use["sense"] in {"rodent", "stream"}
    )
    others = table[table.word != "bread"]
    assert Counter(zip(others.word, others.sense, strict=True)) == given
    assert set(others[others.word == "river"].gloss) == {"a large natural flow of water"}
