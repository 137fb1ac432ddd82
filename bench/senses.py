"""Measures whether people judge two uses in one sense more alike than two uses in different senses.

sensedrift compare DATA/rusemshift/1 --out ru1
python bench/senses.py DATA/rusemshift/1 ru1
"""

import argparse
import statistics
from pathlib import Path

from common import read_table
from pairs import judgments, nfc


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a set of Word Usage Graphs")
    parser.add_argument("result", type=Path, help="what compare or senses made of it")
    arguments = parser.parse_args()
    uses = read_table(arguments.result / "senses.tsv")
    senses = {(nfc(use["lemma"]), nfc(use["identifier"])): use["sense"] for use in uses}
    judged: dict[str, list[float]] = {"one sense": [], "two senses": []}
    for (word, *pair), judgment in judgments(arguments.data).items():
        found = [senses.get((word, identifier)) for identifier in pair]
        if all(found):
            judged["one sense" if found[0] == found[1] else "two senses"].append(judgment)
    for name, values in judged.items():
        print(f"{name}: {statistics.fmean(values):.2f} on the scale of 1 to 4, {len(values)} pairs")


if __name__ == "__main__":
    main()
