"""Writes an adapter in PEFT's format, and a head in sensedrift's."""

import json
from pathlib import Path
from typing import Any

import xxhash
from encoder import MODULES, Encoder
from presets import RANK
from projection import SCALE
from safetensors.torch import load_file, save_file

ADAPTER_FILE = "adapter_model.safetensors"
PEFT_PREFIX = "base_model.model."


def write_adapter(encoder: Encoder, folder: Path) -> None:
    tuned = range(encoder.preset.first_tuned - 1, len(encoder.layers))
    tensors = {}
    for at in tuned:
        for name, modules in MODULES.items():
            projection = getattr(encoder.layers[at], name)
            for module, up in zip(modules, projection.up.chunk(len(modules)), strict=True):
                prefix = f"{PEFT_PREFIX}encoder.layer.{at}.{module}"
                tensors[f"{prefix}.lora_A.weight"] = projection.lora_a().detach().half()
                tensors[f"{prefix}.lora_B.weight"] = up.detach().half()
    config = {
        "peft_type": "LORA",
        "task_type": "FEATURE_EXTRACTION",
        "base_model_name_or_path": encoder.preset.model,
        "r": RANK,
        "lora_alpha": SCALE * RANK,
        "bias": "none",
        "target_modules": [module for modules in MODULES.values() for module in modules],
        "layers_to_transform": list(tuned),
        "layers_pattern": "layer",
        "inference_mode": True,
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "adapter_config.json").write_text(json.dumps(config, indent=2) + "\n")
    save_file(tensors, folder / ADAPTER_FILE, {"format": "pt"})


def write_head(encoder: Encoder, weights: Any, uses: int, notices: list[str], folder: Path) -> None:
    """The adapter must be in `folder` already."""
    weights = weights.detach().half().contiguous()
    read = encoder.preset.read
    info = {
        "format": 1,
        "checksum": xxhash.xxh3_64_hexdigest(weights.numpy().tobytes()),
        "model": encoder.preset.model,
        "model_signature": _signature(encoder),
        "adapter": adapter_id(folder),
        "layers": f"{read[0]}-{read[-1]}" if len(read) > 1 else str(read[0]),
        "training_uses": uses,
        "notices": notices,
    }
    save_file({"weights": weights}, folder / "head.safetensors", {"sensedrift": json.dumps(info)})


def adapter_id(folder: Path) -> str:
    """As `Adapter::id` in crates/encoder."""
    tensors = load_file(folder / ADAPTER_FILE)
    digest = xxhash.xxh3_64()
    for module in sorted({name.partition(".lora_")[0] for name in tensors}):
        digest.update(f"{module.removeprefix(PEFT_PREFIX)}.weight".encode())
        digest.update((SCALE * tensors[f"{module}.lora_B.weight"].float()).numpy().tobytes())
        digest.update(tensors[f"{module}.lora_A.weight"].float().numpy().tobytes())
    return str(digest.hexdigest())


def _signature(encoder: Encoder) -> str:
    """As `Checkpoint::first_row_signature` in crates/encoder."""
    names = (f"encoder.layer.{at}.attention.self.value.weight" for at in range(encoder.depth))
    rows = b"".join(encoder.tensor(name)[0].numpy().tobytes() for name in names)
    return str(xxhash.xxh3_64_hexdigest(rows))
