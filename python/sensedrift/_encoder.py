"""Vectors for your own spans."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._options import Layers, StrPath, keywords

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Encoder:
    """A loaded model. Its options are those of `compare`, except that the window is `full`."""

    def __init__(
        self,
        model: StrPath | None = None,
        *,
        preset: Literal["quick"] | None = None,
        adapter: StrPath | None = None,
        layers: Layers | None = None,
        window: int | Literal["full"] = "full",
        pooling: Literal["target", "marked"] | None = None,
        precision: Literal["fast", "exact"] = "fast",
        device: str = "cpu",
        threads: int | None = None,
        progress: bool = True,
    ) -> None:
        method = {"layers": layers, "window": window, "pooling": pooling}
        weights = {"model": model, "preset": preset, "adapter": adapter}
        machine = {"precision": precision, "device": device, "threads": threads}
        self._native = _native.Encoder(keywords({**weights, **method, **machine}), progress)
        self._progress = progress

    @property
    def width(self) -> int:
        """The length of the vectors."""
        return self._native.width

    def embed(
        self,
        texts: Iterable[str],
        spans: Iterable[Iterable[int] | Iterable[Iterable[int]]],
    ) -> NDArray[np.float32]:
        """Returns a row for each span: the mean over its pieces and the layers, not normalised.

        Args:
            texts: Sentences, or texts of any length.
            spans: For each text a `(start, end)`, such that `text[start:end]` is the target, or a
                list of them. The rows follow their order.
        """
        import numpy as np

        if isinstance(texts, str):
            raise TypeError("texts must be a list of texts, not one text")
        texts, spans = list(texts), list(spans)
        if len(texts) != len(spans):
            raise ValueError(f"there are {len(texts)} texts, and spans for {len(spans)}")
        values = self._native.embed(
            list(zip(texts, map(_pairs, spans), strict=True)), self._progress
        )
        return np.frombuffer(values, np.float32).reshape(-1, self.width)


def _pairs(spans: Iterable[Any]) -> list[tuple[int, int]]:
    items = list(spans)
    pairs = items if all(isinstance(item, Iterable) for item in items) else [items]
    return [(operator.index(start), operator.index(end)) for start, end in pairs]
