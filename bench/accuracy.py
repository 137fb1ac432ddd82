"""Compares the vectors of `embed` with those of transformers in f32, on real uses.

    pip install torch transformers peft
    python bench/accuracy.py DATA [--only quick accurate]

It prints the mean cosine after standardising each dimension by the reference vectors.
"""

import argparse
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import peft
import torch
import transformers
from common import Row, read_table, run, write_table

PRESETS = Path(__file__).parents[1] / "crates/pipeline/presets"


class Case(NamedTuple):
    model: str
    languages: list[str]
    # The first and the last of each set of layers.
    layers: list[tuple[int, int]]
    uses_a_word: int = 4


# Those named like a preset have its adapter.
CASES = {
    "xlm-r": Case("FacebookAI/xlm-roberta-base", ["de", "sv"], [(12, 12), (9, 12)]),
    "german": Case("google-bert/bert-base-german-cased", ["de"], [(12, 12), (9, 12)]),
    "multilingual": Case("google-bert/bert-base-multilingual-cased", ["sv"], [(12, 12), (9, 12)]),
    "quick": Case("FacebookAI/xlm-roberta-base", ["en", "de", "sv"], [(10, 11)], 1),
    "accurate": Case("FacebookAI/xlm-roberta-large", ["en", "de", "sv"], [(20, 20)], 1),
}


def reference_layers(name: str, adapter: Path, rows: list[Row]) -> Any:
    """Each use's target, averaged over its pieces, at every layer."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModel.from_pretrained(name)
    if adapter.is_dir():
        model = peft.PeftModel.from_pretrained(model, adapter).eval()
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


def uses(folder: Path, each: int) -> list[Row]:
    words = map(read_table, sorted(folder.glob("data/*/uses.csv")))
    # The reference is not cut around the target, so contexts must fit the model.
    short = ([row for row in rows if len(row["context"]) < 800] for rows in words)
    return [row for rows in short for row in rows[:: len(rows) // each]]


def measure(name: str, language: str, data: Path, precisions: list[str], folder: Path) -> None:
    case, table, out = CASES[name], folder / "uses.tsv", folder / "out"
    write_table(table, uses(data / f"dwug_{language}", case.uses_a_word))
    model = ["--preset", name] if (PRESETS / name).is_dir() else ["--model", case.model]
    reference = None
    for first, last in case.layers:
        for precision in precisions:
            options = [*model, "--layers", f"{first}-{last}", "--precision", precision]
            run("embed", table, *options, "--window", "full", "--space", "raw", "--out", out)
            if reference is None:
                rows = read_table(out / "uses.tsv")
                reference = reference_layers(case.model, PRESETS / name, rows)
            theirs = unit(reference[:, first : last + 1].mean(1))
            cosine = agreement(np.load(out / "vectors.npy"), theirs)
            what = f"{name}, {len(theirs)} uses in {language}, layers {first}-{last}, {precision}"
            print(f"{what}: {cosine:.6f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the DWUG sets")
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--precisions", nargs="+", default=["exact", "fast"])
    options = parser.parse_args()
    for name in options.only:
        for language in CASES[name].languages:
            with tempfile.TemporaryDirectory() as folder:
                measure(name, language, options.data, options.precisions, Path(folder))


if __name__ == "__main__":
    main()
