"""Times `compare` on awkward shapes of input, each at one size and at ten times that size.

    python bench/scaling.py DATA/sotu/speeches [--only CASE,...] [-- options for compare]

The inputs are invented: short runs of words from the given texts, spliced into new sentences.
"""

import argparse
import json
import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import run, write_table


class Maker:
    """Each case writes an input of some size, and returns the arguments that compare it."""

    def __init__(self, words: list[str], work: Path) -> None:
        self.words, self.work, self.dice = words, work, random.Random(1)

    def text(self, length: int) -> str:
        starts = (self.dice.randrange(len(self.words) - 4) for _ in range(0, length, 4))
        return " ".join(" ".join(self.words[start : start + 4]) for start in starts)

    def table(self, uses: int, side: int, periods: int = 2) -> list[str | Path]:
        rows = []
        for index in range(uses):
            before = self.text(side) + " "
            context, span = f"{before}bank {self.text(side)}", f"{len(before)}:{len(before) + 4}"
            rows.append(
                {
                    "lemma": "bank",
                    "grouping": str(index % periods + 1),
                    "context": context,
                    "indexes_target_token": span,
                }
            )
        write_table(self.work / "uses.tsv", rows)
        return [self.work / "uses.tsv"]

    def files(self, count: int, length: int) -> list[str | Path]:
        folders = [self.work / "old", self.work / "new"]
        for index in range(count):
            folders[index % 2].mkdir(exist_ok=True)
            (folders[index % 2] / f"text{index}x.txt").write_text(
                self.text(length), encoding="utf-8"
            )
        return [*folders, "--words", "war,peace"]


CASES: dict[str, tuple[int, Callable[[Maker, int], list[str | Path]]]] = {
    "uses": (20, lambda maker, size: maker.table(size, 12)),
    "short-contexts": (5000, lambda maker, size: maker.table(size, 1)),
    "words-a-context": (4000, lambda maker, size: maker.table(200, size // 2)),
    "periods": (20, lambda maker, size: maker.table(20 * size, 8, size)),
    "files": (10_000, lambda maker, size: maker.files(size, 40)),
    "words-a-line": (500_000, lambda maker, size: maker.files(2, size)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--only", default=",".join(CASES))
    parser.add_argument("options", nargs="*", help="passed on to compare")
    arguments = parser.parse_intermixed_args()
    words = [
        word
        for path in sorted(arguments.texts.iterdir())
        for word in path.read_text(encoding="utf-8").split()
    ]
    for name in arguments.only.split(","):
        base, make = CASES[name]
        for size in (base, 10 * base):
            with tempfile.TemporaryDirectory() as folder:
                work = Path(folder)
                inputs = make(Maker(words, work), size)
                cost = run(
                    "compare", *inputs, "--no-cache", "--out", work / "out", *arguments.options
                )
                encoding = json.loads((work / "out/run.json").read_bytes())["work"][
                    "encoding_seconds"
                ]
                print(
                    f"{size:9} {name:16}{cost.seconds:6.1f} s ({encoding:.1f} s encoding){cost.megabytes:6.0f} MB",
                    flush=True,
                )


if __name__ == "__main__":
    main()
