"""The report as a notebook shows it."""

from playwright.sync_api import expect

from sensedrift import load


def test_the_report_works_in_its_frame(page, report):
    page.set_content(load(report.parent)._repr_html_())
    frame = page.frame_locator("iframe")
    frame.get_by_role("table", name="ranking").get_by_role("link", name="mouse").click()
    expect(frame.get_by_role("heading", name="mouse").first).to_be_visible()
