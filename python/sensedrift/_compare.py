"""The main jobs."""

from __future__ import annotations

from contextlib import closing, nullcontext
from typing import TYPE_CHECKING

from . import _native
from ._dask import DaskCluster
from ._inputs import Source, sources
from ._options import Options, StrPath, keywords
from ._result import Result

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack


def compare(
    *inputs: Source,
    out: StrPath | None = None,
    client: Client | None = None,
    progress: bool = True,
    **options: Unpack[Options],
) -> Result:
    """Ranks words by how much their meaning changed.

    Args:
        inputs: One for each period, or one that holds all periods. Each is a file or folder, a
            list of texts or of records, or a pandas or Polars frame. A dict names its periods.
        out: Also save the result in this folder, which is checked before the work begins.
        client: A Dask client, whose workers then scan and encode.
        progress: Show messages and progress on `sys.stderr`.
        options: Those of `sensedrift compare --help`, with `_` for `-`: `words=["plane", "tip"]`,
            `periods=["1790-1900", "1946-2026"]`, `max_uses=50`.
    """
    return _run(False, inputs, out, client, progress, options)


def senses(
    *inputs: Source,
    out: StrPath | None = None,
    client: Client | None = None,
    progress: bool = True,
    **options: Unpack[Options],
) -> Result:
    """Finds the senses of words in one corpus, and with `senses=FILE` those that the file lacks.

    It needs no periods, and takes the arguments of `compare`.
    """
    return _run(True, inputs, out, client, progress, options)


def _run(
    senses_only: bool,
    inputs: tuple[Source, ...],
    out: StrPath | None,
    client: Client | None,
    progress: bool,
    options: Options,
) -> Result:
    flags, converted = keywords(options), sources(inputs)
    with nullcontext() if client is None else closing(DaskCluster(client)) as cluster:
        return Result(_native.compare(senses_only, converted, flags, out, cluster, progress))


def load(folder: StrPath) -> Result:
    """Opens a result that `Result.save` or `sensedrift compare` wrote."""
    return Result(_native.load(folder))
