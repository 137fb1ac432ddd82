"""What `compare` found."""

from __future__ import annotations

import html
import json
import unicodedata
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _native, _plots
from ._options import StrPath
from ._table import Table

if TYPE_CHECKING:
    import pandas
    import polars
    from matplotlib.axes import Axes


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
    """The cosine distance from your senses, or else from the nearest use in another period."""
    fields: dict[str, str] = field(default_factory=dict, hash=False)
    """Its document's title, author and other columns."""
    year: int | None = None
    confidence: float | None = None
    """From 0 to 1: how sure its sense is."""

    @property
    def form(self) -> str:
        """The word as it is written here."""
        return self.context[self.start : self.end]


@dataclass(frozen=True)
class Sense:
    """A group of uses that mean much the same."""

    number: int
    """From 1: in the order of your file of senses, or else commonest first."""
    counts: dict[str, int]
    """Its uses in each period."""
    context_words: list[str]
    """The words that set it apart, most telling first."""
    typical: list[Use]
    name: str = ""
    """As the tables have it: its number, your name for it, or `new-1`."""
    label: str = ""
    """Your gloss, or the first of its synonyms."""
    synonyms: list[str] = field(default_factory=list)
    """The corpus's other words whose uses lie closest."""
    first: Use | None = None
    """Its earliest confident use."""


class Result:
    """Comes from `compare`, `senses` or `load`. In a notebook it shows its report."""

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

    @property
    def tables(self) -> list[str]:
        """The names that `to_pandas` and `to_polars` take."""
        return self._native.table_names()

    def to_pandas(self, table: str = "scores") -> pandas.DataFrame:
        """A table of the result folder, by its file's name less `.tsv`."""
        return self._table(table).to_pandas()

    def to_polars(self, table: str = "scores") -> polars.DataFrame:
        """A table of the result folder, by its file's name less `.tsv`."""
        return self._table(table).to_polars()

    def senses(self, word: str) -> list[Sense]:
        """A word's senses, by number. Raises `KeyError` for a word that is no target."""
        uses = self.uses(word)
        senses = json.loads(self._of_uses().senses(word))
        for sense in senses:
            sense["typical"] = [uses[index] for index in sense["typical"]]
            sense["first"] = None if sense["first"] is None else uses[sense["first"]]
        return [Sense(**sense) for sense in senses]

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

    def plot_word(self, word: str, group: str = "", ax: Axes | None = None) -> Axes:
        """Plots the shares of a word's senses over time, with their intervals and the date of its
        change. `group` names one of the groups of `by`. It needs Matplotlib."""
        self._of_uses().senses(word)
        word = unicodedata.normalize("NFC", word)
        rows = self._table("shares").rows()
        shares = [row for row in rows if (row["word"], row["group"]) == (word, group)]
        if not shares:
            raise KeyError(f"{word!r} has no senses" + (f" in {group!r}" if group else ""))
        table = "groups" if group else "words"
        rows = self._table(table).rows() if table in self.tables else []
        own = (row for row in rows if (row["word"], row.get("group", "")) == (word, group))
        return _plots.time_line(shares, next(own, None), ax)

    def plot_ranking(self, top: int = 20, ax: Axes | None = None) -> Axes:
        """Plots the best words' scores, with their intervals and thresholds. It needs Matplotlib."""
        rows = [row for row in self._table("words").rows() if row["score"] is not None]
        return _plots.ranking(rows[:top], ax)

    def save(self, folder: StrPath) -> None:
        """Writes the files that `sensedrift compare --out` writes."""
        self._native.save(folder)

    def report_html(self) -> str:
        """The contents of `report.html`."""
        return self._native.report_html() or ""

    def _repr_html_(self) -> str:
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
            raise ValueError("a type-based method has no uses or senses")
        return self._native

    def _table(self, name: str) -> Table:
        declared = self._native.table(name)
        if declared is None:
            raise KeyError(f"this result has no table {name!r}; it has {', '.join(self.tables)}")
        return Table(declared)
