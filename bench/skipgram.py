"""Skip-gram against gensim on the same text and cores: speed, and agreement of neighbours.

    python bench/skipgram.py DATA/sotu

Our time is the whole command: reading, training both periods, aligning and writing.
gensim's is its vocabulary and training alone, from a file, which is its fastest way.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from common import PROGRAM
from gensim.models import KeyedVectors, Word2Vec

PERIODS = {"old": range(1790, 1901), "new": range(1946, 2027)}
COMPARED_WORDS = 2000
NEIGHBOURS = 10


def write_sentences(sotu: Path, years: range, path: Path) -> int:
    """Writes lower-case words, a sentence a line, so that both tools see the same tokens."""
    speeches = [file for file in sorted(sotu.glob("speeches/*.txt")) if int(file.name[:4]) in years]
    text = " ".join(file.read_text(encoding="utf-8").lower() for file in speeches)
    sentences = [re.findall("[a-z]+", sentence) for sentence in re.split(r"[.!?]\s", text)]
    path.write_text("".join(" ".join(words) + "\n" for words in sentences if words))
    return sum(map(len, sentences))


def train_gensim(path: Path, seed: int, threads: int) -> KeyedVectors:
    options = {"sg": 1, "vector_size": 300, "window": 10, "negative": 5, "sample": 0.001}
    return Word2Vec(corpus_file=str(path), epochs=5, seed=seed, workers=threads, **options).wv


def centred(vectors: KeyedVectors) -> KeyedVectors:
    """Puts gensim's vectors in the form that ours are saved in."""
    unit = vectors.get_normed_vectors()
    result = KeyedVectors(vectors.vector_size)
    result.add_vectors(vectors.index_to_key, unit - unit.mean(axis=0))
    return result


def agreement(left: KeyedVectors, right: KeyedVectors, words: list[str]) -> float:
    def nearest(vectors: KeyedVectors, word: str) -> set[str]:
        return {other for other, _ in vectors.most_similar(word, topn=NEIGHBOURS)}

    shared = sum(len(nearest(left, word) & nearest(right, word)) for word in words)
    return shared / (NEIGHBOURS * len(words))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sotu", type=Path)
    parser.add_argument("--binary", default=PROGRAM)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        texts = [Path(scratch, f"{name}.txt") for name in PERIODS]
        sizes = [
            write_sentences(arguments.sotu, years, path)
            for years, path in zip(PERIODS.values(), texts, strict=True)
        ]
        # A target's forms become one token, so the target is a word that has only one.
        options = ["--method", "sgns", "--words", "because", "--threads", str(arguments.threads)]
        command = [arguments.binary, "compare", *map(str, texts), *options]
        started = time.perf_counter()
        subprocess.run([*command, "--out", f"{scratch}/out"], check=True, capture_output=True)
        our_seconds = time.perf_counter() - started

        started = time.perf_counter()
        for path in texts:
            train_gensim(path, 1, arguments.threads)
        their_seconds = time.perf_counter() - started

        # With more threads gensim reads the text in another order, which moves neighbours too.
        first, second = (centred(train_gensim(texts[0], seed, 1)) for seed in (1, 2))
        ours = KeyedVectors.load_word2vec_format(f"{scratch}/out/vectors/old.vec")

    words = first.index_to_key[:COMPARED_WORDS]
    print(f"{sum(sizes):,} words, {arguments.threads} threads")
    print(f"sensedrift {our_seconds:.1f} s, gensim {their_seconds:.1f} s", end=", ")
    print(f"{their_seconds / our_seconds:.1f}x")
    print(f"vocabulary: sensedrift {len(ours):,}, gensim {len(first):,}")
    print(f"shared top {NEIGHBOURS} neighbours of the {len(words):,} commonest words:")
    print(f"  gensim with another seed {agreement(first, second, words):.3f}")
    print(f"  sensedrift with gensim   {agreement(ours, first, words):.3f}")


if __name__ == "__main__":
    main()
