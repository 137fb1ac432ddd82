"""An invented corpus in which "mouse" changes meaning, with text that looks like code."""

from itertools import product
from random import Random

MARKUP = "<img src=x onerror=alert(1)>"
CLOSER = "</script><!--<script>"
FORMULA = "=HYPERLINK(1)"
HEBREW = "ספר"
WORDS = ["mouse", "river", "bread", HEBREW, MARKUP, FORMULA, "zeppelin", "alike", "blog"]
# It starts like a formula, and has quotes and a character beyond U+FFFF before its target.
AWKWARD = '-- "Look" \U0001f42d, said Zoë of the'
LONG = "and the light lay long on the water " * 8
# Windows allows no angle brackets in a file's name.
FILE_NAME = "=1+1 &amp; {year}.txt"

ANIMAL = [
    "a grey mouse nibbled the cheese in the barn",
    "the cat caught a mouse by its tail",
    "a little mouse crept out of its hole",
    "the owl swooped on a mouse in the field",
]
DEVICE = [
    "she clicked the mouse to open the file on the screen",
    "he plugged a wireless mouse and keyboard into the computer",
    "they moved the mouse to drag the cursor over the icon",
    "the laptop came with an optical mouse with two buttons",
]
STEADY = [
    "the river flowed past the town to the sea",
    "a boat sailed down the river under the bridge",
    "we baked fresh bread for the family",
    "she cut a slice of bread and buttered it",
]
CAFES = ["café", "cafe"]
OPENINGS = ["At dawn", "At noon", "That night"]
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]


def documents(first_year, events):
    # Repeated sentences would be left out, so each gets a number that says nothing of its period.
    numbers = iter(Random(first_year).sample(range(2, 1000), 500))
    for number, day in enumerate(DAYS):
        year = first_year + number
        lines = [
            f"{opening} on a {day}, after {next(numbers)} days, {event}."
            for opening, event in product(OPENINGS, events + STEADY)
        ]
        lines.append(
            f"{FORMULA} by the river;{FORMULA} stood {MARKUP} and {CLOSER} {next(numbers)}."
        )
        lines.append(f"{AWKWARD} river, {LONG}for {next(numbers)} hours.")
        lines.append(f"{next(numbers)} rivers meet near the {CAFES[number % 2]} in Paris.")
        lines.append(f"הילד קרא {HEBREW} טוב {next(numbers)} פעמים בבית.")
        lines.append(f"המורה כתבה {HEBREW} חדש {next(numbers)} פעמים בעיר.")
        if first_year == 2000:
            lines += [f"He wrote a blog about {thing} in {year}." for thing in DAYS]
        yield FILE_NAME.format(year=year), "\n\n".join(lines)


def write_corpus(folder):
    """Returns the arguments that read it."""
    texts = folder / "texts"
    texts.mkdir()
    regions = ["file,region"]
    for first_year, events in [(1900, ANIMAL), (1950, ANIMAL), (2000, DEVICE)]:
        for number, (name, text) in enumerate(documents(first_year, events)):
            regions.append(f"{name},{['north', 'south'][number % 2]}")
            (texts / name).write_text(text, encoding="utf-8")
    (folder / "regions.csv").write_text("\n".join(regions), encoding="utf-8")
    # Four uses, of which two are the same sentence.
    alike = [f"The {thing} look alike." for thing in ["twins", "twins", "houses", "days"]]
    (texts / "notes 1903.txt").write_text("\n\n".join(alike), encoding="utf-8")
    # A word counts as new only if it is in enough documents.
    for year in range(2000, 2006):
        (texts / f"diary {year}.txt").write_text(f"I began a blog in {year}.", encoding="utf-8")
    (texts / "undated.txt").write_text("This file has no date.", encoding="utf-8")
    listed = [f"{word}: slice" if word == MARKUP else word for word in WORDS]
    (folder / "words.txt").write_text("\n".join(listed), encoding="utf-8")
    return [texts, "--words", folder / "words.txt", "--lang", "en", "--max-uses", "24"]
