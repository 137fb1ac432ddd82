"""The linear map from standardised vectors to the sense space."""

from typing import Any

import torch
from presets import HEAD_WIDTH

MOMENTUM = 0.1


class Head(torch.nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.weights = torch.nn.Parameter(torch.nn.init.orthogonal_(torch.empty(HEAD_WIDTH, width)))
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.zeros(width))

    def standardise(self, vectors: Any) -> Any:
        if self.training:
            mean, spread = vectors.mean(0), vectors.std(0)
            momentum = MOMENTUM if self.spread.any() else 1.0
            self.mean.lerp_(mean.detach(), momentum)
            self.spread.lerp_(spread.detach(), momentum)
            # The values stay, but moving or scaling a whole batch now earns nothing.
            vectors = (vectors - mean) * (spread.detach() / spread) + mean.detach()
        return (vectors - self.mean) / self.spread

    def forward(self, standard: Any) -> Any:
        return torch.nn.functional.normalize(standard @ self.weights.T)
