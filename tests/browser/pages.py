"""Finds the parts of a page, and reads what it saves."""

import base64
import csv
import io
import re
import zlib
from xml.etree import ElementTree


def section(page, title):
    return page.locator("section", has=page.get_by_role("heading", name=title, exact=True))


def figure(page, name):
    return page.locator("figure", has=page.get_by_role("group", name=name, exact=True))


def ranked_words(page):
    return page.locator('table[aria-label="ranking"] a.word')


def choose(page, label, option):
    page.get_by_label(label, exact=True).select_option(label=option)


def svg_button(part):
    return part.get_by_role("button", name="Save as SVG").first


def csv_button(part):
    return part.get_by_role("button", name="Save as CSV").first


def svg_texts(svg):
    elements = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [element.text or "".join(element.itertext()) for element in elements]


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def tsv_rows(path):
    text = path.read_text(encoding="utf-8")
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


def unpacked(path):
    """The page, with its compressed blocks opened."""
    return re.sub(
        r'(?<=<script type="application/zlib")[^>]*>([^<]*)',
        lambda block: zlib.decompress(base64.b64decode(block[1])).decode(),
        path.read_text(encoding="utf-8"),
    )
