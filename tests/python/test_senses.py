import io

import matplotlib
import pandas as pd
import pytest
from support import TINY, WORDS, dated_rows

import sensedrift

matplotlib.use("agg")

DICTIONARY = """word,sense,gloss,example
plane,surface,a flat surface,A line was drawn on the flat plane of the farm.
plane,=aircraft,a machine that flies,The pilot flew the plane over the farm.
"""


@pytest.fixture(scope="module")
def frame():
    rows = pd.DataFrame(dated_rows())
    rows["town"] = ["Leeds", "York"] * (len(rows) // 2)
    # What a spreadsheet would take for a formula, and pandas for the start of a quoted cell.
    rows["text"] += [f' "The plane is late, they said {n} times. -{n} plane.' for n in rows.index]
    return rows


@pytest.fixture(scope="module")
def result(frame):
    return sensedrift.compare(frame, every=100, words=WORDS, by="town", model=TINY)


def test_each_frame_is_the_file_as_plain_pandas_reads_it(result, tmp_path):
    result.save(tmp_path)
    assert {"words", "shares", "senses", "inventory", "groups"} <= set(result.tables)
    for name in result.tables:
        ours, read = result.to_pandas(name), pd.read_csv(tmp_path / f"{name}.tsv", sep="\t")
        assert (list(ours), len(ours)) == (list(read), len(read))
    uses = pd.read_csv(tmp_path / "senses.tsv", sep="\t")
    assert uses["year"].between(1850, 2001).all() and set(uses["town"]) == {"Leeds", "York"}
    assert not uses["context"].str.startswith(("=", "-")).any()
    for use in uses.itertuples():
        start, end = map(int, use.indexes_target_token.split(":"))
        assert use.context[start:end] == use.lemma


def test_senses_needs_no_periods_and_takes_the_names_of_a_dictionary(frame, tmp_path):
    (tmp_path / "dictionary.csv").write_text(DICTIONARY, encoding="utf-8")
    found = sensedrift.senses(
        frame, senses=tmp_path / "dictionary.csv", where={"town": "york"}, model=TINY
    )
    assert found.words == ["plane"] and "words" not in found.tables
    senses = found.senses("plane")
    assert [sense.name for sense in senses[:2]] == ["surface", "=aircraft"]
    assert senses[0].label == "a flat surface"
    assert {use.fields["town"] for use in found.uses("plane")} == {"York"}
    with pytest.raises(KeyError, match="it has inventory"):
        found.to_pandas("words")


def test_the_plots_show_the_tables(result):
    shares = result.to_pandas("shares").query("word == 'plane' and group == 'York'")
    axes = result.plot_word("plane", group="York")
    assert list(axes.lines[0].get_ydata()) == list(shares.query("sense == '1'")["share"])
    axes.figure.savefig(io.BytesIO(), format="svg")
    ranked = [label.get_text() for label in result.plot_ranking().get_yticklabels()]
    assert ranked == result.words
    with pytest.raises(KeyError, match="Hull"):
        result.plot_word("plane", group="Hull")
