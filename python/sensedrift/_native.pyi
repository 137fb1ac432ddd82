from collections.abc import Sequence
from os import PathLike
from typing import TypeAlias, final

from ._dask import DaskCluster
from ._inputs import NativeSource

_Path: TypeAlias = str | PathLike[str]
_Keywords: TypeAlias = list[tuple[str, list[str]]]
_Matrix: TypeAlias = tuple[bytes, int]

__all__ = [
    "VERSION",
    "Comparison",
    "Encoder",
    "ari",
    "bias",
    "cluster",
    "compare",
    "load",
    "main",
    "measures",
    "run_task",
]

VERSION: str

@final
class Comparison:
    def table(self, name: str) -> str | None: ...
    def table_names(self) -> list[str]: ...
    def words(self) -> list[str]: ...
    def neighbours(self, word: str) -> list[list[tuple[str, float]]]: ...
    def run(self) -> str: ...
    def save(self, folder: _Path) -> None: ...
    def report_html(self) -> str | None: ...
    def senses(self, word: str) -> str: ...
    def uses(self, word: str) -> str: ...

@final
class Encoder:
    def __new__(cls, keywords: _Keywords, progress: bool) -> Encoder: ...
    @property
    def width(self) -> int: ...
    def embed(
        self, texts: list[tuple[str, list[tuple[int, int]]]], progress: bool
    ) -> bytearray: ...

def compare(
    senses_only: bool,
    sources: list[NativeSource],
    keywords: _Keywords,
    out: _Path | None,
    cluster: DaskCluster | None,
    progress: bool,
) -> Comparison: ...
def load(folder: _Path) -> Comparison: ...
def measures(names: list[str], old: _Matrix, new: _Matrix, seed: int) -> list[float]: ...
def cluster(vectors: _Matrix, algorithm: str, seed: int) -> list[int]: ...
def ari(first: list[int], second: list[int]) -> float: ...
def bias(
    clusters: list[int],
    labels: list[tuple[str, list[int]]],
    gold: Sequence[int | None],
    seed: int,
) -> tuple[list[tuple[float, float, float | None]], float | None, str | None]: ...
def run_task(task: bytes) -> bytes: ...
def main(arguments: list[str]) -> int: ...
