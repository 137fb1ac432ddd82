"""Products with a frozen matrix in 8-bit integers, which take half the time of f32."""

from typing import Any

import torch

# Without VNNI, two products are summed in 16 bits, which leaves the weights 7.
WEIGHT_LIMIT = 63


class Int8Matrix:
    """Computes `inputs @ weight.T`. `spread` is the usual size of each input."""

    def __init__(self, weight: Any, spread: Any) -> None:
        # Inputs and weights share the burden of outlying dimensions.
        self.balance = (weight.norm(dim=0).clamp(min=1e-6) / spread).sqrt()
        weight = weight / self.balance
        self.steps = weight.abs().amax(1).clamp(min=1e-12) / WEIGHT_LIMIT
        rounded = (weight / self.steps[:, None]).round().to(torch.int8).contiguous()
        self.packed = torch.ops.onednn.qlinear_prepack(rounded, None)
        self.zeros = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, inputs: Any) -> Any:
        inputs = inputs * self.balance
        step = torch.maximum(inputs.amax(1, True), -inputs.amin(1, True)).clamp_(min=1e-20) / 127
        # The conversion truncates, so the half rounds.
        rounded = inputs.div_(step).add_(128.5).to(torch.int32).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            *(rounded, 1.0, 128),
            *(self.packed, self.steps, self.zeros),
            *(None, 1.0, 0, torch.float32, "none", [], ""),
        )
        return product.mul_(step)
