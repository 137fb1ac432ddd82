"""A frozen linear map, with a low-rank update (LoRA) if it is trained."""

from typing import Any

import torch
from int8 import Int8Matrix

# PEFT's `lora_alpha / r`.
SCALE = 2


class Projection(torch.nn.Module):
    def __init__(self, weight: Any, bias: Any, rank: int) -> None:
        super().__init__()
        self.weight, self.bias, self.rank = weight, bias, rank
        self.forwards: Int8Matrix | None = None
        self.calibrating = False
        outputs, inputs = weight.shape
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("spread", torch.ones(inputs))
        if rank:
            self.down = torch.nn.Parameter((2 * torch.rand(rank, inputs) - 1) * inputs**-0.5)
            self.up = torch.nn.Parameter(torch.zeros(outputs, rank))

    def quantise(self) -> None:
        self.forwards = Int8Matrix(self.weight, self.spread)
        self.centred_bias = self.bias + self.weight @ self.mean
        if self.rank:
            self.backwards = Int8Matrix(self.weight.T, 1 / self.weight.norm(dim=1).clamp(min=1e-6))

    def lora_a(self) -> Any:
        """Ignores the inputs' mean and damps their outliers, which would swamp the gradient."""
        damping = (self.spread.median() / self.spread).clamp(max=1)
        mean = torch.nn.functional.normalize(self.mean * damping, dim=0)
        return (self.down - torch.outer(self.down @ mean, mean)) * damping

    def forward(self, inputs: Any) -> Any:
        if self.calibrating:
            self.mean, spread = inputs.mean(0), inputs.std(0)
            self.spread = spread.clamp(min=0.3 * spread.median())
        if self.forwards is None:
            outputs = torch.addmm(self.bias, inputs, self.weight.T)
        else:
            outputs = _Quantised.apply(inputs, self)
        if self.rank:
            outputs.addmm_(inputs @ (SCALE * self.lora_a()).T, self.up.T)
        return outputs


class _Quantised(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Any, projection: Any) -> Any:
        context.projection = projection
        return projection.forwards(inputs - projection.mean).add_(projection.centred_bias)

    @staticmethod
    def backward(context: Any, gradient: Any) -> tuple[Any, None]:
        return context.projection.backwards(gradient), None
