"""What `compare` found."""

from __future__ import annotations

import html
import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _native
from ._options import StrPath
from ._table import Table

if TYPE_CHECKING:
    import pandas
    import polars


@dataclass(frozen=True)
class Use:
    """One occurrence of a word. Its sense and figures are `None` if it was not encoded."""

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
    fields: dict[str, str] = field(default_factory=dict, hash=False)
    """Its document's title, author and other columns."""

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

    def __init__(self, native: _native.Comparison) -> None:
        self._native = native

    @property
    def scores(self) -> list[dict[str, Any]]:
        """The rows of `scores.tsv`, best first. A figure that is missing is `None`."""
        return self._table("scores").rows()

    @property
    def words(self) -> list[str]:
        """Each word once, best first."""
        return self._native.words()

    @property
    def run(self) -> dict[str, Any]:
        """The contents of `run.json`: settings, periods, and what was skipped."""
        run: dict[str, Any] = json.loads(self._native.run())
        return run

    def to_pandas(self, table: str = "scores") -> pandas.DataFrame:
        """A table of the result folder, by its file's name less `.tsv`."""
        return self._table(table).to_pandas()

    def to_polars(self, table: str = "scores") -> polars.DataFrame:
        """A table of the result folder, by its file's name less `.tsv`."""
        return self._table(table).to_polars()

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
        run = self.run
        if run.get("method") != "sgns":
            raise ValueError('only method="sgns" finds neighbours')
        lists = zip(run["periods"], self._native.neighbours(word), strict=True)
        return {period["name"]: dict(nearest) for period, nearest in lists}

    def save(self, folder: StrPath) -> None:
        """Writes the files that `sensedrift compare --out` writes."""
        self._native.save(folder)

    def report_html(self) -> str:
        """The contents of `report.html`."""
        return self._of_uses().report_html() or ""

    def _repr_html_(self) -> str | None:
        if "method" in self.run:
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
        if "method" in self.run:
            raise ValueError("a type-based method has no uses, senses or report")
        return self._native

    def _table(self, name: str) -> Table:
        declared = self._native.table(name)
        if declared is None:
            raise KeyError(f"this result has no table {name!r}")
        return Table(declared)
