"""Invented texts in which one word changes, and a tiny random model to run them through."""

import csv
import random
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "crates" / "encoder" / "tests" / "fixtures"
TINY = FIXTURES / "tiny-xlm-roberta"
WORDS = ["plane", "river", "bread"]

FRAMES = {
    "old": ["A line was drawn on the flat plane of the {}", "Each point of the plane lay on a {}"],
    "new": ["The pilot flew the plane over the {}", "Our plane landed late at the {}"],
    "both": ["The river ran cold beside the {}", "They baked fresh bread for the “{}”"],
}
PLACES = ["café", "farm", "house", "market", "garden", "school", "village", "harbour", "field"]
TIMES = ["morning", "evening", "spring", "winter", "autumn", "summer", "night", "afternoon"]


def documents(period, count=12):
    draw = random.Random(period)

    def sentence(frame):
        return f"{frame.format(draw.choice(PLACES))} in the {draw.choice(TIMES)}."

    frames = (FRAMES[period] + FRAMES["both"]) * 4
    return [" ".join(map(sentence, frames)) for _ in range(count)]


def write_corpus(folder):
    for period in ["old", "new"]:
        (folder / period).mkdir()
        for number, text in enumerate(documents(period)):
            (folder / period / f"{number:02}.txt").write_text(text, encoding="utf-8")
    return folder / "old", folder / "new"


def dated_rows():
    starts = {"old": 1850, "new": 1990}
    return [
        {"text": text, "year": start + number}
        for period, start in starts.items()
        for number, text in enumerate(documents(period))
    ]


def command(*arguments, check=True, **options):
    program = [sys.executable, "-m", "sensedrift", *map(str, arguments)]
    ran = subprocess.run(program, capture_output=True, encoding="utf-8", check=False, **options)
    assert not (check and ran.returncode), ran.stderr
    return ran


def read_tsv(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
