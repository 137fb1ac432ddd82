"""Keyword arguments as the text that the command line's parser reads."""

import os
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias, TypedDict

StrPath: TypeAlias = str | os.PathLike[str]
Layers: TypeAlias = int | str | Iterable[int]


class Options(TypedDict, total=False):
    """The options of `sensedrift compare`, with `_` for `-`. `None` leaves one at its default."""

    words: StrPath | Iterable[str] | None
    periods: str | Iterable[str | int | tuple[int, int]] | None
    every: int | None
    max_uses: int | Literal["all"] | None
    min_uses: int | None
    lang: str | None
    encoding: str | None
    seed: int | None
    text_column: str | None
    date_column: str | None
    dates_from: Literal["header", "folder", "first", "last"] | None
    group_column: str | None
    where: str | Iterable[str] | Mapping[str, str | int | Iterable[str | int]] | None
    by: str | None
    balance: str | None
    exclude: StrPath | Iterable[str] | None
    metadata: StrPath | None
    lemmas: Literal["dictionary", "stemmer"] | StrPath | None
    token_columns: str | Iterable[str] | None
    variants: StrPath | None
    neighbours: bool | None
    lemma_forms_only: bool | None
    senses: StrPath | None
    detail: Literal["coarse", "normal", "fine"] | None
    preset: Literal["quick", "accurate"] | None
    model: StrPath | None
    adapter: StrPath | None
    layers: Layers | None
    pooling: Literal["target", "marked"] | None
    preprocess: Literal["token", "lemma", "toklem"] | None
    space: Literal["sense", "standard", "raw"] | None
    head: StrPath | None
    window: int | Literal["full"] | None
    measure: str | Iterable[str] | None
    precision: Literal["fast", "exact"] | None
    device: str | None
    threads: int | None
    no_cache: bool | None
    method: Literal["sgns", "frequency", "collocations"] | None
    label: str | None
    context_words: int | None
    dimensions: int | None
    negatives: int | None
    subsampling: float | None
    epochs: int | None
    min_count: int | None


def keywords(options: Mapping[str, object]) -> list[tuple[str, list[str]]]:
    return [(name, _values(name, value)) for name, value in options.items()]


def _values(name: str, value: object) -> list[str]:
    if value is None:
        return []
    if name == "where" and isinstance(value, Mapping):
        value = [
            f"{column}={wanted}"
            for column, values in value.items()
            for wanted in _values(f"where[{column!r}]", "" if values is None else values)
        ]
    if isinstance(value, str | bytes | os.PathLike) or not isinstance(value, Iterable):
        return [_text(value)]
    values = [_text(item) for item in value]
    # Otherwise a list that a filter has emptied would ask for everything.
    if not values and name != "measure":
        raise ValueError(f"{name} is empty")
    if isinstance(value, set | frozenset):
        values.sort()
    return ["+".join(values)] if name == "layers" else values


def _text(value: object) -> str:
    if isinstance(value, bytes | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, tuple):
        return ("-" if all(str(end).isdigit() for end in value) else "..").join(map(str, value))
    return str(value)
