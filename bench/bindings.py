"""Times Python against the command line on one job, and measures the GPU back end's accuracy.

    python bench/bindings.py time INPUT... [--words a,b]
    python bench/bindings.py device USES.csv... [--device cuda] [--model NAME]

It needs the sensedrift package, built with the device's feature.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from common import read_table, run

import sensedrift


def time_both(inputs: list[str], words: str | None, rounds: int) -> None:
    """Whole processes, in turn, with no cache. Python's start and imports are counted."""
    with tempfile.TemporaryDirectory() as folder:
        by_command, by_python = Path(folder, "command"), Path(folder, "python")
        flags = ["--no-cache", "--out", str(by_command), *(["--words", words] if words else [])]
        script = (
            f"import sensedrift; sensedrift.compare(*{inputs!r}, words={words!r}, no_cache=True,"
            f" out={str(by_python)!r}, progress=False)"
        )
        for _ in range(rounds):
            command = run("compare", *inputs, *flags).seconds
            started = time.perf_counter()
            subprocess.run([sys.executable, "-c", script], check=True)
            python = time.perf_counter() - started
            same = read_table(by_command / "scores.tsv") == read_table(by_python / "scores.tsv")
            print(f"command {command:.2f} s, Python {python:.2f} s, same scores: {same}")


def check_device(tables: list[str], device: str, model: str | None, uses: int) -> None:
    """The mean cosine with `exact` on the processor, after standardising each dimension."""
    rows = [row for table in tables for row in read_table(Path(table))[:uses]]
    texts = [row["context"] for row in rows]
    spans = [[int(end) for end in row["indexes_target_token"].split(":")] for row in rows]
    exact = sensedrift.Encoder(model, window=16, precision="exact").embed(texts, spans)
    mean, deviation = exact.mean(0), exact.std(0)
    for precision in ("exact", "fast"):
        encoder = sensedrift.Encoder(model, window=16, precision=precision, device=device)
        started = time.perf_counter()
        found = encoder.embed(texts, spans)
        seconds = time.perf_counter() - started
        a, b = (exact - mean) / deviation, (found - mean) / deviation
        cosines = (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
        print(f"{precision}: cosine {cosines.mean():.6f} on {len(rows)} uses, {seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["time", "device"])
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("--words")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--device", default="candle-cpu")
    parser.add_argument("--model")
    parser.add_argument("--uses", type=int, default=25, help="from each table")
    given = parser.parse_args()
    if given.what == "time":
        time_both(given.inputs, given.words, given.rounds)
    else:
        check_device(given.inputs, given.device, given.model, given.uses)


if __name__ == "__main__":
    main()
