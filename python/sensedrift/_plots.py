"""Figures for a paper, drawn from the rows of a result's tables."""

from __future__ import annotations

import math
import textwrap
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Row = dict[str, Any]


def time_line(shares: list[Row], verdict: Row | None, ax: Axes | None) -> Axes:
    """From one word's rows of `shares.tsv`, and its row of `words.tsv` or `groups.tsv`."""
    ax = ax or _new_axes(7, 4)
    senses: dict[str, list[Row]] = {}
    for row in shares:
        senses.setdefault(row["sense"], []).append(row)
    periods = next(iter(senses.values()))
    is_dated = periods[0]["year"] is not None
    times = _column(periods, "year") if is_dated else list(map(float, range(len(periods))))
    for name, rows in senses.items():
        label = name if rows[0]["label"] in ("", name) else f"{name}: {rows[0]['label']}"
        label = _plain(textwrap.shorten(label, 50, placeholder=" …"))
        # The space keeps Matplotlib from hiding a label that starts with an underscore.
        (line,) = ax.plot(times, _column(rows, "share"), marker="o", label=f" {label}")
        low, high = _column(rows, "share_low"), _column(rows, "share_high")
        ax.fill_between(times, low, high, color=line.get_color(), alpha=0.15, linewidth=0)
    if verdict and is_dated and verdict["when"] is not None:
        ax.axvspan(verdict["when_low"], verdict["when_high"], color="grey", alpha=0.15, linewidth=0)
        event = verdict["shape"] if verdict["shape"] in ("appeared", "vanished") else "change"
        ax.axvline(verdict["when"], color="grey", ls="--", label=f" {event}, {verdict['when']:g}")
    if not is_dated:
        ax.set_xticks(times, [_plain(row["period"]) for row in periods])
    ax.set_title(_plain(", ".join(filter(None, [shares[0]["word"], shares[0]["group"]]))))
    ax.set_xlabel("Year" if is_dated else "Period")
    ax.set_ylabel("Share of uses, with 95% interval")
    ax.set_ylim(-0.02, 1.02)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return ax


def ranking(words: list[Row], ax: Axes | None) -> Axes:
    """From rows of `words.tsv`."""
    ax = ax or _new_axes(6, 1.2 + 0.25 * len(words))
    ranks = range(len(words))
    ax.hlines(ranks, _column(words, "score_low"), _column(words, "score_high"), color="grey")
    for changed, label, fill in [(1, "changed", "C0"), (0, "not changed", "white")]:
        own = [rank for rank in ranks if words[rank]["changed"] == changed]
        if own:
            scores = [words[rank]["score"] for rank in own]
            ax.scatter(scores, own, facecolor=fill, edgecolor="C0", zorder=3, label=label)
    if any(row["threshold"] is not None for row in words):
        ax.scatter(_column(words, "threshold"), ranks, marker="|", color="C3", label="threshold")
    ax.set_yticks(ranks, [_plain(row["word"]) for row in words])
    ax.set_ylim(len(words) - 0.4, -0.6)
    ax.set_xlim(left=0)
    ax.set_xlabel("Score, with 95% interval")
    ax.legend(loc="lower right", frameon=False)
    return ax


def _new_axes(width: float, height: float) -> Axes:
    from matplotlib import pyplot

    return pyplot.figure(figsize=(width, height), layout="constrained").add_subplot()


def _column(rows: list[Row], name: str) -> list[float]:
    return [math.nan if row[name] is None else row[name] for row in rows]


def _plain(text: str) -> str:
    """Matplotlib reads what stands between dollar signs as a formula."""
    return text.replace("$", r"\$")
