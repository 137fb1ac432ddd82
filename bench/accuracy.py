"""Compares the vectors of `embed` with those of transformers in f32, on real uses.

    pip install torch transformers
    python bench/accuracy.py DATA

It prints the mean cosine after standardising each dimension by the reference vectors.
"""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from common import Row, read_table, run, write_table

CASES = [
    ("dwug_de", "FacebookAI/xlm-roberta-base"),
    ("dwug_sv", "FacebookAI/xlm-roberta-base"),
    ("dwug_de", "google-bert/bert-base-german-cased"),
    ("dwug_sv", "google-bert/bert-base-multilingual-cased"),
]
LAYER_SETS = {"12": slice(12, 13), "9-12": slice(9, 13)}
USES_A_WORD = 4


def reference_layers(name: str, rows: list[Row]) -> Any:
    """Each use's target, averaged over its pieces, at every layer."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModel.from_pretrained(name)
    found = []
    for row in rows:
        start, end = map(int, row["indexes_target_token"].split(":"))
        pieces = tokenizer(row["context"], return_offsets_mapping=True, return_tensors="pt")
        offsets = pieces.pop("offset_mapping")[0]
        with torch.inference_mode():
            states = torch.stack(model(**pieces, output_hidden_states=True).hidden_states)
        found.append(states[:, 0, (offsets[:, 0] < end) & (offsets[:, 1] > start)].mean(1))
    return torch.stack(found).numpy()


def unit(vectors: Any) -> Any:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def agreement(ours: Any, theirs: Any) -> float:
    a, b = (unit((vectors - theirs.mean(0)) / theirs.std(0)) for vectors in (ours, theirs))
    return float((a * b).sum(1).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds dwug_de and dwug_sv")
    data = parser.parse_args().data
    for name, model in CASES:
        with tempfile.TemporaryDirectory() as folder:
            table, out = Path(folder, "uses.tsv"), Path(folder, "out")
            words = map(read_table, sorted((data / name).glob("data/*/uses.csv")))
            # The reference is not cut around the target, so contexts must fit the model.
            short = ([row for row in rows if len(row["context"]) < 800] for rows in words)
            write_table(table, [row for rows in short for row in rows[:: len(rows) // USES_A_WORD]])
            reference = None
            for layers, chosen in LAYER_SETS.items():
                for precision in ("exact", "fast"):
                    options = ["--model", model, "--layers", layers, "--precision", precision]
                    run(
                        "embed", table, *options, "--window", "full", "--space", "raw", "--out", out
                    )
                    if reference is None:
                        reference = reference_layers(model, read_table(out / "uses.tsv"))
                    cosine = agreement(
                        np.load(out / "vectors.npy"), unit(reference[:, chosen].mean(1))
                    )
                    print(
                        f"{name} {model} {len(reference)} uses, layers {layers}, {precision}: {cosine:.6f}"
                    )


if __name__ == "__main__":
    main()
