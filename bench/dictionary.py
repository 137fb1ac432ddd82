"""Measures `senses --senses` on AXOLOTL'24: the old period's glosses and examples are the dictionary,
and the new period's uses are labelled. Macro-F1 and ARI are that task's, as means over words.

    pip install scikit-learn
    python bench/dictionary.py DATA/axolotl [-- options for senses]
"""

import argparse
import csv
import re
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from common import Row, read_table, run, write_table
from sklearn.metrics import adjusted_rand_score, f1_score, roc_auc_score


def one_line(text: str) -> str:
    return re.sub(r"[\t\r\n]", " ", text).replace('"', "”")


def shared_start(first: str, second: str) -> int:
    pairs = zip(first.lower().replace("ё", "е"), second.lower().replace("ё", "е"), strict=False)
    return next((at for at, (a, b) in enumerate(pairs) if a != b), min(len(first), len(second)))


def span_of(row: Row) -> str:
    """The given one, or else that of the token which starts most like the word."""
    if re.fullmatch(r"\d+:\d+", given := row["indices_target_token"].split(";")[0]):
        return given
    tokens = re.finditer(r"[\w\u0301]+", row["example"])
    best = max(tokens, key=lambda token: shared_start(token[0].replace("\u0301", ""), row["word"]))
    return f"{best.start()}:{best.end()}"


def label(rows: list[Row], work: Path, options: list[str]) -> dict[str, Row]:
    """Each new use's row of senses.tsv."""
    dictionary = [
        {
            "word": row["word"],
            "sense": row["sense_id"],
            "gloss": one_line(row["gloss"]),
            "example": one_line(row["example"]),
            "indexes_target_token": row["indices_target_token"],
        }
        for row in rows
        if row["period"] == "old"
    ]
    # A use with no text is read as its word alone.
    new = [row for row in rows if row["period"] == "new"]
    new = [
        row if re.search(r"\w", row["example"]) else row | {"example": row["word"]} for row in new
    ]
    uses = [
        {
            "lemma": row["word"],
            "identifier": row["usage_id"],
            "context": one_line(row["example"]),
            "indexes_target_token": span_of(row),
        }
        for row in new
    ]
    write_table(work / "dictionary.tsv", dictionary)
    write_table(work / "uses.tsv", uses)
    run(
        "senses",
        work / "uses.tsv",
        "--senses",
        work / "dictionary.tsv",
        "--out",
        work / "out",
        *options,
    )
    return {row["identifier"]: row for row in read_table(work / "out/senses.tsv")}


def macro_f1(truth: list[str], found: list[str], old: set[str]) -> float:
    pairs = [(a, b if b in old else "novel") for a, b in zip(truth, found, strict=True) if a in old]
    if not pairs:
        return float(not old & set(found))
    return float(f1_score(*zip(*pairs, strict=True), average="macro", zero_division=0))


def measure(rows: list[Row], found: dict[str, Row]) -> dict[str, float]:
    old, new = defaultdict(set), defaultdict(list)
    for row in rows:
        if row["period"] == "old":
            old[row["word"]].add(row["sense_id"])
        else:
            new[row["word"]].append(row)
    f1, ari, novel = [], [], []
    for word, uses in new.items():
        truth = [row["sense_id"] for row in uses]
        ours = [found.get(row["usage_id"], {}) for row in uses]
        senses = [row.get("sense", "") for row in ours]
        f1.append(macro_f1(truth, senses, old[word]))
        ari.append(adjusted_rand_score(truth, senses))
        for sense, row in zip(truth, ours, strict=True):
            novel.append((sense not in old[word], float(row.get("novelty") or 0)))
    return {
        "macro-F1": statistics.mean(f1),
        "ARI": statistics.mean(ari),
        "AUC of novelty": float(roc_auc_score(*zip(*novel, strict=True))),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("options", nargs="*", help="passed on to senses")
    arguments = parser.parse_intermixed_args()
    for path in sorted(arguments.data.glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        with tempfile.TemporaryDirectory() as work:
            figures = measure(rows, label(rows, Path(work), arguments.options))
        print(path.name, *(f"{name} {value:.3f}" for name, value in figures.items()), sep="  ")


if __name__ == "__main__":
    main()
