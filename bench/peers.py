"""Times whole sensedrift processes beside the bare forward pass of other engines, on the same uses.

    pip install torch transformers ctranslate2 onnx onnxruntime
    python bench/peers.py DATA/dwug_en

The peers' times leave out loading, tokenising and pooling. They get batches sorted by length, and
a stream for each core, which is their fastest arrangement on a small machine.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import onnxruntime
import torch
import transformers
from common import read_table, run
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model

MODEL = "google-bert/bert-base-cased"
CORES = os.cpu_count() or 1
BATCH_PIECES = 512

Batch = list[list[int]]
Engine = Callable[[Batch], object]


def sorted_batches(inputs: Batch) -> list[Batch]:
    batches: list[Batch] = [[]]
    for ids in sorted(inputs, key=len):
        if (len(batches[-1]) + 1) * len(ids) > BATCH_PIECES:
            batches.append([])
        batches[-1].append(ids)
    return batches


def padded(batch: Batch) -> dict[str, Any]:
    ids = np.array([row + [0] * (len(batch[-1]) - len(row)) for row in batch])
    return {"input_ids": ids, "attention_mask": (ids != 0).astype(np.int64)}


def ctranslate2_int8(work: Path) -> Engine:
    ctranslate2.converters.TransformersConverter(MODEL).convert(
        str(work / "ct2"), quantization="int8"
    )
    encoder = ctranslate2.Encoder(
        str(work / "ct2"), compute_type="int8", inter_threads=CORES, intra_threads=1
    )
    return lambda batch: encoder.forward_batch(batch)


class Plain(torch.nn.Module):
    """BERT written out with the mask that ONNX Runtime's attention fusion looks for."""

    def __init__(self) -> None:
        super().__init__()
        self.bert = transformers.AutoModel.from_pretrained(MODEL, attn_implementation="eager")

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> Any:
        states = self.bert.embeddings(input_ids=ids)
        penalty = (1.0 - mask.unsqueeze(1).unsqueeze(2).float()) * -10000.0
        for layer in self.bert.encoder.layer:
            heads = layer.attention.self
            shape = (
                states.size(0),
                states.size(1),
                heads.num_attention_heads,
                heads.attention_head_size,
            )
            query, key, value = (
                part(states).view(shape) for part in (heads.query, heads.key, heads.value)
            )
            scores = (
                query.permute(0, 2, 1, 3) @ key.permute(0, 2, 3, 1) / heads.attention_head_size**0.5
            )
            mixed = ((scores + penalty).softmax(-1) @ value.permute(0, 2, 1, 3)).permute(0, 2, 1, 3)
            states = layer.attention.output(mixed.reshape(*shape[:2], heads.all_head_size), states)
            states = layer.output(layer.intermediate(states), states)
        return states


def onnx_runtime_int8(work: Path) -> Engine:
    names, example = ["input_ids", "attention_mask"], torch.ones(2, 8, dtype=torch.long)
    exported, fused, rounded = (str(work / f"{name}.onnx") for name in ("plain", "fused", "int8"))
    axes = {name: {0: "batch", 1: "pieces"} for name in names}
    torch.onnx.export(
        Plain().eval(),
        (example, example),
        exported,
        input_names=names,
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
    model = optimize_model(exported, "bert", num_heads=12, hidden_size=768)
    print(
        "ONNX Runtime fused", {k: n for k, n in model.get_fused_operator_statistics().items() if n}
    )
    model.save_model_to_file(fused)
    quantize_dynamic(fused, rounded, extra_options={"DefaultTensorType": 1})
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(rounded, options)
    return lambda batch: session.run(None, padded(batch))


def pytorch(_: Path) -> Engine:
    """In bf16 where the processor has it, as that is about twice as fast as f32."""
    native = torch.cpu._is_avx512_bf16_supported()
    model = transformers.AutoModel.from_pretrained(
        MODEL, dtype=torch.bfloat16 if native else torch.float32
    )
    print("PyTorch runs in", model.dtype)
    torch.set_num_threads(1)

    def forward(batch: Batch) -> object:
        with torch.inference_mode():
            return model(**{name: torch.from_numpy(rows) for name, rows in padded(batch).items()})

    return forward


def forward_seconds(engine: Engine, batches: list[Batch]) -> float:
    def discard(batch: Batch) -> None:
        engine(batch)

    with ThreadPoolExecutor(CORES) as streams:
        list(streams.map(discard, batches[: 2 * CORES]))
        started = time.perf_counter()
        list(streams.map(discard, batches))
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("uses", type=Path, help="a Word Usage Graph data set")
    uses = parser.parse_args().uses
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        engines = {
            make.__name__: make(work) for make in (ctranslate2_int8, onnx_runtime_int8, pytorch)
        }
        same = ["--model", MODEL, "--layers", "12", "--window", "full", "--space", "raw"]
        ours = {
            "embed, same arithmetic": run("embed", uses, *same, "--no-cache", "--out", work),
            "compare, defaults": run("compare", uses, "--no-cache", "--out", work),
        }
        contexts = [row["context"] for row in read_table(work / "uses.tsv")]
        inputs = transformers.AutoTokenizer.from_pretrained(MODEL)(
            contexts, truncation=True
        ).input_ids
        pieces, batches = sum(map(len, inputs)), sorted_batches(inputs)
        peers = {name: forward_seconds(engine, batches) for name, engine in engines.items()}

    print(f"{len(inputs)} uses, {pieces} pieces, {CORES} cores")
    for name, seconds in peers.items():
        print(f"{name:24}{seconds:7.1f} s {pieces / seconds:7.0f} pieces/s")
    for name, cost in ours.items():
        ratio = min(peers.values()) / cost.seconds
        print(
            f"{name:24}{cost.seconds:7.1f} s {ratio:7.2f}x the fastest peer, {cost.megabytes:.0f} MB"
        )


if __name__ == "__main__":
    main()
