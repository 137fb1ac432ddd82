"""The report as a notebook shows it: in a frame that has no storage and no history of its own."""

from pages import ranked_words
from playwright.sync_api import expect

from sensedrift import load


def test_the_report_works_in_its_frame(page, report, tmp_path):
    notebook = tmp_path / "notebook.html"
    shown = load(report.parent)._repr_html_()
    notebook.write_text(f'<!doctype html><meta charset="utf-8">{shown}', encoding="utf-8")
    page.goto(notebook.as_uri())
    frame = page.frame_locator("iframe")
    frame.get_by_role("searchbox").click()
    page.keyboard.type("mouse")
    expect(ranked_words(frame)).to_have_text(["mouse"])
    ranked_words(frame).click()
    frame.get_by_role("link", name="Split, merge or rename").click()
    frame.get_by_role("button", name="Split").first.click()
    expect(frame.locator(".drafts")).to_contain_text("save them before you close the page")
    frame.get_by_role("link", name="Overview").click()
    expect(ranked_words(frame)).to_have_text(["mouse"])
    expect(frame.locator(".drafts")).to_contain_text("You have edited mouse")
