"""The main job."""

from __future__ import annotations

from contextlib import closing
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
    flags, converted = keywords(options), sources(inputs)
    if client is None:
        return Result(_native.compare(converted, flags, out, None, progress))
    with closing(DaskCluster(client)) as cluster:
        return Result(_native.compare(converted, flags, out, cluster, progress))


def load(folder: StrPath) -> Result:
    """Opens a result that `Result.save` or `sensedrift compare` wrote."""
    return Result(_native.load(folder))
