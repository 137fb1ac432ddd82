"""The forward pass of other engines, for peers.py.

They get batches sorted by length, and a stream for each core, which is their fastest arrangement on
a small machine. Each model is converted once, into a folder that is kept.
"""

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
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model

CORES = os.cpu_count() or 1
BATCH_PIECES = 512

Batch = list[list[int]]
Engine = Callable[[Batch], object]


def tokeniser(name: str) -> Any:
    return transformers.AutoTokenizer.from_pretrained(name)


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


def converted(name: str, path: Path, convert: Callable[[str, Path], None]) -> str:
    """A conversion that is cut short leaves nothing at `path`."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as work:
            convert(name, Path(work, path.name))
            Path(work, path.name).rename(path)
    return str(path)


def convert_for_ctranslate2(name: str, out: Path) -> None:
    ctranslate2.converters.TransformersConverter(name).convert(str(out), quantization="int8")


def ctranslate2_int8(name: str, models: Path) -> Engine:
    path = converted(name, models / name / "ctranslate2", convert_for_ctranslate2)
    encoder = ctranslate2.Encoder(path, compute_type="int8", inter_threads=CORES, intra_threads=1)
    return lambda batch: encoder.forward_batch(batch)


class Plain(torch.nn.Module):
    """BERT written out with the mask that ONNX Runtime's attention fusion looks for."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.bert = transformers.AutoModel.from_pretrained(name, attn_implementation="eager")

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


def convert_for_onnx_runtime(name: str, out: Path) -> None:
    names, example = ["input_ids", "attention_mask"], torch.ones(2, 8, dtype=torch.long)
    exported, fused = (str(out.with_stem(stage)) for stage in ("plain", "fused"))
    plain = Plain(name).eval()
    axes = {key: {0: "batch", 1: "pieces"} for key in names}
    torch.onnx.export(
        plain,
        (example, example),
        exported,
        input_names=names,
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
    config = plain.bert.config
    model = optimize_model(exported, "bert", config.num_attention_heads, config.hidden_size)
    print(
        "ONNX Runtime fused", {k: n for k, n in model.get_fused_operator_statistics().items() if n}
    )
    model.save_model_to_file(fused)
    quantize_dynamic(fused, out, extra_options={"DefaultTensorType": 1})


def onnx_runtime_int8(name: str, models: Path) -> Engine:
    path = converted(name, models / name / "int8.onnx", convert_for_onnx_runtime)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    return lambda batch: session.run(None, padded(batch))


def pytorch(name: str, _: Path) -> Engine:
    """In bf16 where the processor has it, as that is about twice as fast as f32."""
    native = torch.cpu._is_avx512_bf16_supported()
    native &= torch.backends.cpu.get_cpu_capability() == "AVX512"
    model = transformers.AutoModel.from_pretrained(
        name, dtype=torch.bfloat16 if native else torch.float32
    )
    print("PyTorch runs in", model.dtype)
    torch.set_num_threads(1)

    def forward(batch: Batch) -> object:
        with torch.inference_mode():
            return model(**{key: torch.from_numpy(rows) for key, rows in padded(batch).items()})

    return forward


def forward_seconds(engine: Engine, batches: list[Batch]) -> float:
    def discard(batch: Batch) -> None:
        engine(batch)

    with ThreadPoolExecutor(CORES) as streams:
        list(streams.map(discard, batches[:CORES]))
        started = time.perf_counter()
        list(streams.map(discard, batches))
        return time.perf_counter() - started


PEERS = {"ctranslate2": ctranslate2_int8, "onnxruntime": onnx_runtime_int8, "pytorch": pytorch}
