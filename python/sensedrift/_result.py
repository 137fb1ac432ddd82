"""What `compare` found."""

from __future__ import annotations

import html
import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from ._options import StrPath

if TYPE_CHECKING:
    import pandas
    import polars

# All other columns hold floats.
_TYPES: dict[str, type] = {
    **dict.fromkeys(["word", "old", "new", "note"], str),
    **dict.fromkeys(["n_old", "n_new", "changed"], int),
}


@dataclass(frozen=True)
class Use:
    """One occurrence of a word. The last three fields are `None` if it was not encoded."""

    identifier: str
    period: str
    document: str
    date: str | None
    context: str
    start: int
    end: int
    sense: int | None
    """The `number` of its sense."""
    typicality: float | None
    """The cosine with the centre of its sense."""
    novelty: float | None
    """The cosine distance from the nearest use in another period."""

    @property
    def form(self) -> str:
        """The word as it is written here."""
        return self.context[self.start : self.end]


@dataclass(frozen=True)
class Sense:
    """A group of uses that mean much the same."""

    number: int
    """From 1, commonest first."""
    counts: dict[str, int]
    """Its uses in each period."""
    context_words: list[str]
    """The words that set it apart, most telling first."""
    typical: list[Use]


class Result:
    """Comes from `compare` or `load`. In a notebook it shows its report."""

    def __init__(self, native: _native.Comparison | _native.TypeComparison) -> None:
        self._native = native

    @property
    def scores(self) -> list[dict[str, Any]]:
        """The rows of `scores.tsv`, best first. A figure that is missing is `None`."""
        columns = self._columns()
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    @property
    def words(self) -> list[str]:
        """Each word once, best first."""
        return list(dict.fromkeys(self._columns()["word"]))

    @property
    def run(self) -> dict[str, Any]:
        """The contents of `run.json`: settings, periods, and what was skipped."""
        run: dict[str, Any] = json.loads(self._native.run())
        return run

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each row of `scores.tsv`."""
        import pandas

        columns = self._columns()
        numeric = {name: _TYPES.get(name, float) for name in columns if _TYPES.get(name) is not str}
        # As in `read_csv`, whole numbers with gaps become floats.
        types = {name: float if None in columns[name] else kind for name, kind in numeric.items()}
        return pandas.DataFrame(columns).astype(types)

    def to_polars(self) -> polars.DataFrame:
        """A row for each row of `scores.tsv`."""
        import polars

        columns = self._columns()
        return polars.DataFrame(columns, {name: _TYPES.get(name, float) for name in columns})

    def senses(self, word: str) -> list[Sense]:
        """A word's senses, commonest first. Raises `KeyError` for a word that is no target."""
        uses = self.uses(word)
        return [
            Sense(**{**sense, "typical": [uses[index] for index in sense["typical"]]})
            for sense in json.loads(self._of_uses().senses(word))
        ]

    def uses(self, word: str) -> list[Use]:
        """A word's sampled uses. `pandas.DataFrame` takes the list as it is."""
        return [Use(**use) for use in json.loads(self._of_uses().uses(word))]

    def neighbours(self, word: str) -> dict[str, dict[str, float]]:
        """With `method="sgns"`: a word's nearest words in each period, with their cosines."""
        if not isinstance(self._native, _native.TypeComparison) or self.run["method"] != "sgns":
            raise ValueError('only method="sgns" finds neighbours')
        if word not in self.words:
            raise KeyError(word)
        lists = json.loads(self._native.neighbours(word))
        return {period: dict(nearest) for period, nearest in lists.items()}

    def save(self, folder: StrPath) -> None:
        """Writes the files that `sensedrift compare --out` writes."""
        self._native.save(folder)

    def report_html(self) -> str:
        """The contents of `report.html`."""
        return self._of_uses().report_html()

    def _repr_html_(self) -> str | None:
        if isinstance(self._native, _native.TypeComparison):
            return None
        # The frame keeps the report's styles and scripts apart from the notebook's.
        return (
            '<iframe title="sensedrift report" sandbox="allow-scripts allow-downloads" '
            'style="width: 100%; height: 720px; border: 0" '
            f'srcdoc="{html.escape(self.report_html())}"></iframe>'
        )

    def __repr__(self) -> str:
        words = self.words
        top = ", ".join(words[:5] + ["..."] * (len(words) > 5))
        return f"<sensedrift.Result of {len(words)} words: {top}>"

    def _of_uses(self) -> _native.Comparison:
        if isinstance(self._native, _native.Comparison):
            return self._native
        raise ValueError("a type-based method has no uses, senses or report")

    def _columns(self) -> dict[str, list[Any]]:
        header, rows = self._native.scores()
        columns = {}
        for index, name in enumerate(header):
            kind = _TYPES.get(name, float)
            columns[name] = [
                kind(row[index]) if row[index] or kind is str else None for row in rows
            ]
        return columns
