"""Loads what `train.py` left in a folder."""

import json
from pathlib import Path
from typing import Any

import torch
from encoder import Encoder
from head import Head
from presets import Preset
from safetensors import safe_open


def load(preset: Preset, folder: Path) -> Any:
    """The `encoder` and the `head`, from the checkpoint."""
    encoder = Encoder(preset)
    model = torch.nn.ModuleDict({"encoder": encoder, "head": Head(encoder.width)})
    saved = torch.load(folder / "checkpoint.pt")["model"]
    model.load_state_dict({name: saved[name] for name in model.state_dict()})
    return model


def head_info(folder: Path) -> Any:
    return json.loads(safe_open(folder / "head.safetensors", "pt").metadata()["sensedrift"])
