"""XLM-R's forward pass, on texts laid end to end, with only the work that the targets need."""

import json
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from presets import RANK, Preset
from projection import Projection
from safetensors import safe_open
from tagged import Text
from tokenizers import Tokenizer
from torch.nn import functional

OPENING, CLOSING, FIRST_POSITION = 0, 2, 2
# Each projection's modules in transformers. Several are stacked by rows.
MODULES = {
    "attend": [f"attention.self.{name}" for name in ("query", "key", "value")],
    "merge": ["attention.output.dense"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
}


class Packed:
    """A batch without padding. For attention alone, its texts share lanes of one length."""

    def __init__(self, texts: list[Text]) -> None:
        pieces: list[int] = []
        positions: list[int] = []
        spans, owners, extents = [], [], []
        for number, text in enumerate(texts):
            first = len(pieces) + 1
            spans += [range(first + tag.start, first + tag.end) for tag in text.tags]
            extents.append(range(len(pieces), len(pieces) + text.cost()))
            pieces += [OPENING, *text.pieces, CLOSING]
            owners += [number] * text.cost()
            positions += range(FIRST_POSITION, FIRST_POSITION + text.cost())
        self.pieces, self.positions = torch.tensor(pieces), torch.tensor(positions)

        self.target_rows = torch.tensor([row for span in spans for row in span])
        self.pooling = torch.block_diag(*(torch.full((1, len(s)), 1 / len(s)) for s in spans))

        lanes = _lanes(extents)
        self.lane_rows = lanes.clamp(min=0).flatten()
        self.places = lanes.flatten().argsort()[-len(pieces) :]
        owner = torch.tensor([*owners, -1])[lanes]
        apart = owner[:, None, :, None] != owner[:, None, None, :]
        self.mask = torch.zeros(apart.shape).masked_fill_(apart, -torch.inf)


def _lanes(extents: list[range]) -> Any:
    """The row at each place of each lane, or -1."""
    length = max(map(len, extents))
    lanes: list[list[int]] = []
    for extent in sorted(extents, key=len, reverse=True):
        roomy = next((lane for lane in lanes if len(lane) + len(extent) <= length), None)
        if roomy is None:
            lanes.append(list(extent))
        else:
            roomy += extent
    return torch.tensor([lane + [-1] * (length - len(lane)) for lane in lanes])


class Norm:
    def __init__(self, read: Any, module: str, epsilon: float) -> None:
        self.weight, self.bias = (
            read(f"{module}.LayerNorm.weight"),
            read(f"{module}.LayerNorm.bias"),
        )
        self.epsilon = epsilon

    def __call__(self, rows: Any) -> Any:
        return functional.layer_norm(rows, rows.shape[1:], self.weight, self.bias, self.epsilon)


class Layer(torch.nn.Module):
    def __init__(self, read: Any, prefix: str, config: dict[str, Any], rank: int) -> None:
        super().__init__()
        self.heads = config["num_attention_heads"]
        for name, modules in MODULES.items():
            weight, bias = (
                torch.cat([read(f"{prefix}.{module}.{kind}") for module in modules])
                for kind in ("weight", "bias")
            )
            self.add_module(name, Projection(weight, bias, rank))
        self.first_norm = Norm(read, f"{prefix}.attention.output", config["layer_norm_eps"])
        self.second_norm = Norm(read, f"{prefix}.output", config["layer_norm_eps"])

    def forward(self, rows: Any, batch: Packed, targets_only: bool) -> Any:
        lanes, _, length, _ = batch.mask.shape
        stacked = self.attend(rows).index_select(0, batch.lane_rows)
        parts = stacked.view(lanes, length, 3, self.heads, -1).unbind(2)
        mixed = functional.scaled_dot_product_attention(
            *(part.transpose(1, 2) for part in parts), attn_mask=batch.mask
        )
        places = batch.places
        if targets_only:
            rows, places = rows[batch.target_rows], places[batch.target_rows]
        mixed = mixed.transpose(1, 2).reshape(lanes * length, -1).index_select(0, places)
        rows = self.first_norm(self.merge(mixed).add_(rows))
        return self.second_norm(self.narrow(functional.gelu(self.widen(rows))).add_(rows))


class Encoder(torch.nn.Module):
    """Only the low-rank updates are parameters, so nothing else gets a gradient."""

    def __init__(self, preset: Preset) -> None:
        super().__init__()
        self.preset = preset
        config = json.loads(Path(hf_hub_download(preset.model, "config.json")).read_text())
        self.width, self.depth = config["hidden_size"], config["num_hidden_layers"]
        self.tokenizer = Tokenizer.from_file(hf_hub_download(preset.model, "tokenizer.json"))
        self.file = safe_open(hf_hub_download(preset.model, "model.safetensors"), "pt")
        self.table = self.tensor("embeddings.word_embeddings.weight")
        self.position_table = self.tensor("embeddings.position_embeddings.weight")
        self.token_type = self.tensor("embeddings.token_type_embeddings.weight")[0]
        self.norm = Norm(self.tensor, "embeddings", config["layer_norm_eps"])
        self.layers = torch.nn.ModuleList(
            Layer(self.tensor, f"encoder.layer.{at}", config, RANK * (at + 1 >= preset.first_tuned))
            for at in range(preset.read[-1])
        )

    def tensor(self, name: str) -> Any:
        return self.file.get_tensor(f"roberta.{name}")

    def projections(self) -> list[Projection]:
        return [module for module in self.modules() if isinstance(module, Projection)]

    def calibrate(self, texts: list[Text]) -> None:
        """Measures the inputs of each projection. It must come before training."""
        for projection in self.projections():
            projection.calibrating = True
        with torch.no_grad():
            self(texts)
        for projection in self.projections():
            projection.calibrating = False

    def quantise(self) -> None:
        for projection in self.projections():
            projection.quantise()

    def forward(self, texts: list[Text]) -> Any:
        """A vector for each tag."""
        batch = Packed(texts)
        rows = self.table[batch.pieces] + self.position_table[batch.positions] + self.token_type
        rows = self.norm(rows)
        read = []
        for number, layer in enumerate(self.layers, 1):
            is_last = number == len(self.layers)
            rows = layer(rows, batch, is_last)
            if number in self.preset.read:
                read.append(rows if is_last else rows[batch.target_rows])
        return batch.pooling @ torch.stack(read).mean(0)
