"""Paths, lists of texts and data frames, in the three forms that the library reads."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from ._options import StrPath

if TYPE_CHECKING:
    import pandas
    import polars

InMemory: TypeAlias = (
    "Iterable[str] | Iterable[Mapping[str, object]] | pandas.DataFrame | polars.DataFrame"
)
Source: TypeAlias = "StrPath | InMemory | Mapping[Any, InMemory]"
NativeSource: TypeAlias = StrPath | tuple[str, list[str]] | tuple[str, list[str], list[list[str]]]


def sources(inputs: Sequence[Source]) -> list[NativeSource]:
    numbers = [str(number + 1) for number in range(len(inputs))]
    names = {1: ["texts"], 2: ["old", "new"]}.get(len(inputs), numbers)
    converted: list[NativeSource] = []
    for name, source in zip(names, inputs, strict=True):
        if isinstance(source, str | os.PathLike):
            converted.append(os.fspath(source))
        elif isinstance(source, Mapping):
            converted.extend(_in_memory(str(key), part) for key, part in source.items())
        else:
            converted.append(_in_memory(name, source))
    return converted


def _in_memory(name: str, source: Any) -> NativeSource:
    if hasattr(source, "collect_schema"):
        frame = source.lazy().collect()
        return _table(name, frame.columns, frame.iter_rows())
    if hasattr(source, "itertuples"):
        return _pandas_table(name, source)
    if isinstance(source, str | bytes | Mapping) or not isinstance(source, Iterable):
        raise TypeError(
            f"the input {name!r} must be a list of texts or a data frame, "
            f"not {type(source).__name__}"
        )
    # A pandas Series has several ways to say that a value is missing.
    items = list(_without_missing(source) if hasattr(source, "notna") else source)
    if items and all(isinstance(item, Mapping) for item in items):
        header = list(dict.fromkeys(key for item in items for key in item))
        return _table(name, header, ([item.get(key) for key in header] for item in items))
    for index, item in enumerate(items):
        if not (item is None or isinstance(item, str)):
            raise TypeError(
                f"item {index} of the input {name!r} is a {type(item).__name__}, not a text; "
                "give each file or folder as an argument of its own"
            )
    return name, [item or "" for item in items]


def _without_missing(data: Any) -> Any:
    return data.astype(object).where(data.notna(), None)


def _pandas_table(name: str, frame: Any) -> NativeSource:
    # Dates and names are often kept in the index.
    if frame.index.name is None and frame.index.inferred_type in ("datetime64", "period"):
        frame = frame.rename_axis("date")
    levels = [level for level in frame.index.names if level is not None and level not in frame]
    frame = _without_missing(frame.reset_index(levels) if levels else frame)
    return _table(name, frame.columns, frame.itertuples(index=False, name=None))


def _table(name: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> NativeSource:
    return name, [str(key) for key in header], [[_cell(value) for value in row] for row in rows]


def _cell(value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case bytes():
            return value.decode()
        # One missing value turns a column of whole numbers into floats.
        case float() if value.is_integer():
            return str(int(value))
        case float() if math.isnan(value):
            return ""
        case (int(start), int(end)):
            return f"{start}:{end}"
        case [*tokens]:
            return " ".join(map(_cell, tokens))
        case _ if hasattr(value, "tolist") and type(value.tolist()) is not type(value):
            return _cell(value.tolist())
        case _:
            return str(value)
