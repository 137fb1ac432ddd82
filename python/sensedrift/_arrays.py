"""The literature's measures, clustering and bias analysis, on vectors from anywhere.

Vectors come a row for each use, and are scaled to unit length first.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _native

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_NO_SENSE = {"None", "nan", "<NA>", "-1", "-1.0"}


def measures(
    names: Iterable[str], old: ArrayLike, new: ArrayLike, *, seed: int = 0
) -> dict[str, float]:
    """Any of the measures that `--measure` takes, with one clustering for all that need it."""
    names = names.split(",") if isinstance(names, str) else list(names)
    return dict(zip(names, _native.measures(names, _matrix(old), _matrix(new), seed), strict=True))


def measure(name: str, old: ArrayLike, new: ArrayLike, *, seed: int = 0) -> float:
    """One of the measures that `--measure` takes, such as `apd-old` or `jsd-kmeans`."""
    return measures([name], old, new, seed=seed)[name]


def apd(old: ArrayLike, new: ArrayLike) -> float:
    """The average cosine distance between an old and a new use."""
    return measure("apd", old, new)


def cos(old: ArrayLike, new: ArrayLike) -> float:
    """The cosine distance between the periods' mean vectors."""
    return measure("cos", old, new)


def jsd(old: ArrayLike, new: ArrayLike) -> float:
    """The Jensen-Shannon distance between the periods' shares of Ward clusters."""
    return measure("jsd", old, new)


def cluster(
    vectors: ArrayLike, algorithm: Literal["ward", "kmeans"] = "ward", *, seed: int = 0
) -> NDArray[np.int64]:
    """A label for each row, in the 2 to 10 clusters that have the best silhouette."""
    import numpy as np

    return np.array(_native.cluster(_matrix(vectors), algorithm, seed), np.int64)


def ari(first: Iterable[Hashable], second: Iterable[Hashable]) -> float:
    """The adjusted Rand index of two labellings."""
    return _native.ari(_numbered(first), _numbered(second))


@dataclass(frozen=True)
class Influence:
    """A factor's ARI with the clusters, beside two baselines."""

    clusters: float
    random: float
    """With the same clusters dealt out at random."""
    gold: float | None
    """With the gold senses, if they were given."""


@dataclass(frozen=True)
class Bias:
    """What clusters follow apart from meaning."""

    influences: dict[str, Influence]
    gold_ari: float | None
    """The clusters' ARI with the gold senses."""
    verdict: str | None
    """One sentence, if all factors are among `form`, `position`, `names` and `corpus`."""


def bias(
    clusters: Iterable[Hashable],
    factors: Mapping[str, Iterable[Hashable]],
    gold: Iterable[Hashable | None] | None = None,
    *,
    seed: int = 0,
) -> Bias:
    """Measures how far one word's clusters follow each factor (Laicher et al. 2021).

    Args:
        clusters: A label for each use, as `cluster` gives them.
        factors: Under each name, a label for each use, such as its spelling or its corpus.
        gold: Each use's sense by annotators. `None`, NaN and -1 mean that it has none.
    """
    found = _numbered(clusters)
    senses = [None] * len(found) if gold is None else list(gold)
    known = [
        None if str(sense) in _NO_SENSE else number
        for sense, number in zip(senses, _numbered(senses), strict=True)
    ]
    labels = [(name, _numbered(values)) for name, values in factors.items()]
    figures, gold_ari, verdict = _native.bias(found, labels, known, seed)
    influences = {name: Influence(*row) for name, row in zip(factors, figures, strict=True)}
    return Bias(influences, gold_ari, verdict)


def _matrix(vectors: ArrayLike) -> tuple[bytes, int]:
    import numpy as np

    array = np.asarray(vectors, np.float32)
    if array.ndim != 2:
        raise ValueError(f"vectors need a row for each use, and these have shape {array.shape}")
    return array.tobytes(), array.shape[1]


def _numbered(labels: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    # The elements of a tensor are not equal as keys.
    plain = labels.tolist() if hasattr(labels, "tolist") else labels
    return [numbers.setdefault(label, len(numbers)) for label in plain]
