"""A table that the library declared, as rows or as a frame."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas
    import polars

# All other kinds of column hold floats.
_TYPES: dict[str, type] = {"label": str, "text": str, "count": int, "flag": int}


class Table:
    def __init__(self, declared: str) -> None:
        table = json.loads(declared)
        self._types = {
            column["name"]: _TYPES.get(column["kind"], float) for column in table["columns"]
        }
        self._rows: list[list[Any]] = table["rows"]

    def rows(self) -> list[dict[str, Any]]:
        return [dict(zip(self._types, row, strict=True)) for row in self._rows]

    def to_pandas(self) -> pandas.DataFrame:
        import pandas

        columns = self._columns()
        # As in `read_csv`, whole numbers with gaps become floats.
        types = {
            name: float if None in columns[name] else kind
            for name, kind in self._types.items()
            if kind is not str
        }
        return pandas.DataFrame(columns).astype(types)

    def to_polars(self) -> polars.DataFrame:
        import polars

        return polars.DataFrame(self._columns(), self._types)

    def _columns(self) -> dict[str, list[Any]]:
        return {name: [row[at] for row in self._rows] for at, name in enumerate(self._types)}
