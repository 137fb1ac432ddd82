"""Measures Spearman's rho between the cosine of two uses and people's mean judgment of that pair.

pip install numpy scipy
sensedrift embed DATA/dwug_en --out en
python bench/pairs.py DATA/dwug_en en [DATA/rusemshift/1 ru1 ...]
"""

import argparse
import statistics
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from common import read_table
from scipy.stats import spearmanr

# A word, and the identifiers of two of its uses.
Pair = tuple[str, str, str]


class Agreement(NamedTuple):
    # Over the pairs of all words together, so distances must be comparable between words.
    rho: float
    # The mean of each word's own.
    rho_within_words: float
    pairs: int
    # Judged pairs of which a use has no vector.
    missing: int


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def judgments(data: Path) -> dict[Pair, float]:
    """Each pair's mean on the scale from 1 to 4. A judgment of 0 means "cannot decide"."""
    given = defaultdict(list)
    for path in sorted(data.glob("data/*/judgments.[ct]sv")):
        for row in read_table(path):
            first, second = sorted([nfc(row["identifier1"]), nfc(row["identifier2"])])
            if first != second and 1 <= float(row["judgment"]) <= 4:
                given[nfc(path.parent.name), first, second].append(float(row["judgment"]))
    return {pair: statistics.fmean(values) for pair, values in given.items()}


def agreement(data: Path, embedded: Path) -> Agreement:
    """`embedded` is what `sensedrift embed` made of `data`."""
    vectors = np.load(embedded / "vectors.npy")
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    uses = read_table(embedded / "uses.tsv")
    rows = {(nfc(use["lemma"]), nfc(use["identifier"])): row for row, use in enumerate(uses)}
    judged = judgments(data)
    by_word = defaultdict(list)
    for (word, first, second), judgment in judged.items():
        if (word, first) in rows and (word, second) in rows:
            cosine = float(vectors[rows[word, first]] @ vectors[rows[word, second]])
            by_word[word].append((cosine, judgment))
    points = [point for of_word in by_word.values() for point in of_word]
    if not points:
        sys.exit(f"{embedded} holds no pair of uses that is judged in {data}")
    within = statistics.fmean(map(correlation, by_word.values()))
    return Agreement(correlation(points), within, len(points), len(judged) - len(points))


def correlation(points: list[tuple[float, float]]) -> float:
    """Spearman's, and 0 where either side never varies."""
    sides = list(zip(*points, strict=True))
    return float(spearmanr(*sides).statistic) if all(len(set(side)) > 1 for side in sides) else 0.0


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path, metavar="SET EMBEDDED")
    folders = parser.parse_args().folders
    if len(folders) % 2:
        parser.error("each set needs the folder that `sensedrift embed` made of it")
    print("set\trho\twithin words\tpairs\tmissing")
    results = []
    for data, embedded in zip(folders[::2], folders[1::2], strict=True):
        results.append(found := agreement(data, embedded))
        print(data, *(f"{rho:.3f}" for rho in found[:2]), found.pairs, found.missing, sep="\t")
    if len(results) > 1:
        rho = statistics.fmean(found.rho for found in results)
        within = statistics.fmean(found.rho_within_words for found in results)
        print(f"mean\t{rho:.3f}\t{within:.3f}")


if __name__ == "__main__":
    main()
