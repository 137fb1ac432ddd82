"""An invented corpus in which "mouse" changes meaning, with text that looks like code."""

from itertools import product
from random import Random

MARKUP = "<img src=x onerror=alert(1)>"
CLOSER = "</script><!--<script>"
FORMULA = "=HYPERLINK(1)"
HEBREW = "ספר"
WORDS = ["mouse", "river", "bread", HEBREW, MARKUP, FORMULA, "zeppelin"]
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
        lines.append(f"הילד קרא {HEBREW} טוב {next(numbers)} פעמים בבית.")
        lines.append(f"המורה כתבה {HEBREW} חדש {next(numbers)} פעמים בעיר.")
        yield FILE_NAME.format(year=year), "\n\n".join(lines)


def write_corpus(folder):
    """Returns the arguments that read it."""
    texts = folder / "texts"
    texts.mkdir()
    for first_year, events in [(1900, ANIMAL), (1950, ANIMAL), (2000, DEVICE)]:
        for name, text in documents(first_year, events):
            (texts / name).write_text(text, encoding="utf-8")
    (texts / "undated.txt").write_text("This file has no date.", encoding="utf-8")
    listed = [f"{word}: slice" if word == MARKUP else word for word in WORDS]
    (folder / "words.txt").write_text("\n".join(listed), encoding="utf-8")
    return [texts, "--words", folder / "words.txt", "--lang", "en", "--max-uses", "24"]
