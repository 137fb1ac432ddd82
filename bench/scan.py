"""Measures how fast a corpus is scanned, and in how much memory.

    cargo build --release --example scan
    python bench/scan.py DATA/sotu/speeches [CASE...]

The corpora are invented: short runs of words from the given texts, so that sentences are distinct
and of natural length, with rare made-up words mixed in, so that the vocabulary keeps growing.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

SCAN = Path(__file__).resolve().parent.parent / "target/release/examples/scan"
MILLION = 1_000_000
# Running words, files, the share of made-up words, and how many kinds of them there are.
CASES = {
    "20M": (20 * MILLION, 40, 0.02, 2 * MILLION),
    "200M": (200 * MILLION, 400, 0.02, 2 * MILLION),
    "two-files": (20 * MILLION, 2, 0.02, 2 * MILLION),
    "one-line": (20 * MILLION, 2, 0.02, 2 * MILLION),
    "small-files": (20 * MILLION, 100_000, 0.02, 2 * MILLION),
    "phrases": (20 * MILLION, 40, 0.02, 2 * MILLION),
    "discovery": (60 * MILLION, 120, 0.1, 6000),
}


def texts(tokens: list[str], case: str) -> Iterator[str]:
    words, files, rare_share, kinds = CASES[case]
    random = np.random.default_rng(0)
    spellings, ids = np.unique(np.array(tokens, dtype=object), return_inverse=True)
    syllables = [c + v for c in "bdfgklmnprstvz" for v in "aiou"]
    made_up = ["".join(row) + "k" for row in random.choice(syllables, (kinds, 4)).tolist()]
    vocabulary = np.concatenate([spellings, np.array(made_up, dtype=object)]) + " "
    ends_sentence = np.array([word.endswith(". ") for word in vocabulary])
    starts_sentence = np.flatnonzero(ends_sentence[ids[:-2]]) + 1
    for _ in range(files):
        starts = random.integers(0, len(ids) - 8, words // files // 8)
        chosen = ids[(starts[:, None] + np.arange(8)).ravel()]
        rare = (random.random(len(chosen)) < rare_share) & ~ends_sentence[chosen]
        chosen[rare] = len(spellings) + random.integers(0, kinds, rare.sum())
        ends = np.flatnonzero(ends_sentence[chosen[:-1]])
        chosen[ends + 1] = ids[random.choice(starts_sentence, len(ends))]
        parts = vocabulary[chosen]
        if case != "one-line":
            parts[ends[::4]] += "\n\n"
        yield "".join(parts)


def processor_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def run(case: str, tokens: list[str], folder: Path, threads: int) -> None:
    corpus = folder / case
    if not corpus.exists():
        for number, text in enumerate(texts(tokens, case)):
            path = corpus / ("old", "new")[number % 2] / f"{number}.txt"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    common = Counter(token for token in tokens if token.isalpha() and token.islower())
    options = [
        "--words",
        ",".join(word for word, _ in common.most_common(1100)[100::10]),
    ]
    if case == "phrases":
        # 50,000 phrases that share the commonest first word.
        words = [word for word, _ in common.most_common(250)]
        phrases = [f"the {second} {third}" for second in words[:200] for third in words]
        (folder / "phrases.txt").write_text("\n".join(phrases), encoding="utf-8")
        options = ["--words", str(folder / "phrases.txt")]
    if case == "discovery":
        options = ["--max-uses", "200", "--min-uses", "200"]
    command = [str(SCAN), "--summary", str(corpus), *options]
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    before = processor_seconds()
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    spent = processor_seconds() - before
    print(f"{case:12} {spent:.1f} s of processor; {result.stderr.splitlines()[0]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="a folder of English .txt files")
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--keep", type=Path, help="a folder to keep the corpora in between runs")
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    paths = sorted(arguments.texts.glob("*.txt"))
    tokens = [token for path in paths for token in path.read_text(encoding="utf-8").split()]
    if not tokens:
        sys.exit(f"{arguments.texts} has no text")
    with tempfile.TemporaryDirectory() as scratch:
        for case in arguments.cases:
            run(case, tokens, arguments.keep or Path(scratch), arguments.threads)


if __name__ == "__main__":
    main()
