"""Times whole sensedrift processes beside the bare forward pass of other engines, on the same uses.

    pip install torch transformers ctranslate2 onnx onnxruntime
    python bench/peers.py DATA/dwug_en

The job `same` gives every engine bert-base-cased, with all layers and whole contexts. The job
`xl-lexeme` sets `compare` against XL-LEXEME's way: XLM-R large, with a pass for each marked use.

The peers' times leave out loading, tokenising and pooling. Ours are given whole, and also less the
time of the same command on a few uses, which on a small --fraction is the fairer figure. The
contestants take turns, and each figure is a median.
"""

import argparse
import math
import os
import random
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from common import Cost, Row, read_table, run, write_table

SAME_MODEL = "google-bert/bert-base-cased"
# XL-LEXEME is this model fine-tuned, and so takes the same time.
MARKED_MODEL = "FacebookAI/xlm-roberta-large"
MARKED_PIECES = 128
ONLY_AVX2 = {
    "SENSEDRIFT_NO_AVX512": "1",
    "SENSEDRIFT_NO_AVX_VNNI": "1",
    "CT2_FORCE_CPU_ISA": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
}

Command = list[str]


def sample(data: Path, fraction: float) -> list[Row]:
    """The uses of as few words as will do, so that the statistics keep their share of the time."""
    tables = sorted(data.glob("data/*/uses.csv"))
    if not tables:
        raise SystemExit(f"{data} has no data/WORD/uses.csv")
    words, draw = fraction * len(tables), random.Random(0)
    chosen = [read_table(table) for table in draw.sample(tables, math.ceil(words))]
    share = words / len(chosen)
    return [row for rows in chosen for row in draw.sample(rows, math.ceil(share * len(rows)))]


def few_of(rows: list[Row]) -> list[Row]:
    """The two shortest uses of one word in each period, which is the least that is compared."""
    own = [row for row in rows if row["lemma"] == rows[0]["lemma"]]
    own.sort(key=lambda row: len(row["context"]))
    periods = sorted({row["grouping"] for row in own})
    return [row for period in periods for row in [r for r in own if r["grouping"] == period][:2]]


def whole_context(tokeniser: Any, row: Row) -> list[int]:
    return list(tokeniser(row["context"], truncation=True).input_ids)


def marked_context(tokeniser: Any, row: Row) -> list[int]:
    """Past the limit, each side keeps half of what the marked target leaves."""
    start, end = map(int, row["indexes_target_token"].split(":"))
    parts = [row["context"][:start], row["context"][start:end], row["context"][end:]]
    left, target, right = tokeniser(parts, add_special_tokens=False, verbose=False).input_ids
    # XL-LEXEME adds a piece for each marker, which the plain model lacks.
    marked = [tokeniser.mask_token_id, *target, tokeniser.mask_token_id][: MARKED_PIECES - 2]
    room = MARKED_PIECES - 2 - len(marked)
    if len(left) + len(right) > room:
        left, right = left[max(len(left) - room // 2, 0) :], right[: room // 2]
    return [tokeniser.cls_token_id, *left, *marked, *right, tokeniser.sep_token_id]


def cost_of(command: Command, rows: list[Row]) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "uses.tsv")
        write_table(table, rows)
        return run(command[0], table, *command[1:], "--no-cache", "--out", Path(folder, "out"))


def race(
    peers: dict[str, Callable[[], float]], ours: dict[str, Command], rows: list[Row], rounds: int
) -> None:
    seconds: dict[str, list[float]] = {name: [] for name in [*peers, *ours]}
    starts: dict[str, list[float]] = {name: [] for name in ours}
    megabytes = dict.fromkeys(ours, 0.0)
    for command in ours.values():
        # Downloads the model, and brings it into the system's file cache.
        cost_of(command, few_of(rows))
    for _ in range(rounds):
        for name, forward in peers.items():
            seconds[name].append(forward())
        for name, command in ours.items():
            starts[name].append(cost_of(command, few_of(rows)).seconds)
            cost = cost_of(command, rows)
            seconds[name].append(cost.seconds)
            megabytes[name] = max(megabytes[name], cost.megabytes)

    median = {name: statistics.median(times) for name, times in seconds.items()}
    fastest = min(median[name] for name in peers)
    for name, times in seconds.items():
        line = f"{name:26}{median[name]:7.2f} s ({min(times):.2f} to {max(times):.2f})"
        if name in ours:
            start = statistics.median(starts[name])
            line += f", {megabytes[name]:.0f} MB, {fastest / median[name]:.2f}x the fastest peer"
            # With less work than that, the difference is mostly noise.
            if median[name] > 2 * start:
                line += f", {fastest / (median[name] - start):.2f}x less {start:.2f} s of start-up"
        print(line, flush=True)


def is_beyond_avx2() -> bool:
    processor = Path("/proc/cpuinfo")
    return not processor.exists() or bool(
        {"avx512f", "avx_vnni"} & {*processor.read_text().split()}
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    jobs, peers = ["same", "xl-lexeme"], ["ctranslate2", "onnxruntime", "pytorch"]
    add = parser.add_argument
    add("data", type=Path, help="a Word Usage Graph data set")
    add("--jobs", nargs="+", choices=jobs, default=jobs)
    add("--peers", nargs="+", choices=peers, default=peers, help="for the job same")
    add("--presets", nargs="+", default=["quick", "accurate"], help="for the job xl-lexeme")
    add("--fraction", type=float, default=1.0, help="the share of the uses to take")
    add("--rounds", type=int, default=3)
    add("--avx2", action="store_true", help="keep every engine to AVX2, without VNNI")
    kept = Path(__file__).parents[1] / "target/peers"
    add("--models", type=Path, default=kept, help="where converted models are kept")
    options = parser.parse_args()
    if not 0 < options.fraction <= 1 or options.rounds < 1:
        parser.error("--fraction must be above 0 and at most 1, and --rounds at least 1")
    if (
        options.avx2
        and "same" in options.jobs
        and "onnxruntime" in options.peers
        and is_beyond_avx2()
    ):
        parser.error("ONNX Runtime cannot be kept to AVX2: leave it out of --peers")
    return options


def main() -> None:
    options = parse_arguments()
    rows = sample(options.data, options.fraction)
    # The libraries read these as they load.
    os.environ.update(ONLY_AVX2 if options.avx2 else {}, ORT_DISABLE_TELEMETRY="1")
    import engines

    for job in options.jobs:
        if job == "same":
            model, context, names = SAME_MODEL, whole_context, options.peers
            same = ["--model", model, "--layers", "12", "--window", "full", "--space", "raw"]
            ours = {"embed": ["embed", *same]}
        else:
            model, context, names = MARKED_MODEL, marked_context, ["ctranslate2"]
            ours = {
                f"compare --preset {name}": ["compare", "--preset", name]
                for name in options.presets
            }
        inputs = list(map(partial(context, engines.tokeniser(model)), rows))
        batches = engines.sorted_batches(inputs)
        peers: dict[str, Callable[[], float]] = {
            name: partial(
                engines.forward_seconds, engines.PEERS[name](model, options.models), batches
            )
            for name in names
        }
        print(f"\n{job}: {len(rows)} uses, {sum(map(len, inputs))} pieces, {engines.CORES} cores")
        race(peers, ours, rows, options.rounds)


if __name__ == "__main__":
    main()
