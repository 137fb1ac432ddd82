import _thread
import datetime
import signal
import subprocess
import sys
import threading
import time
import typing

import pandas as pd
import polars as pl
import pytest
from support import FIXTURES, TINY, WORDS, command, dated_rows, documents, read_tsv

import sensedrift
from sensedrift._options import Options

PERIODS = ["1800-1899", "1950-2020"]


def compare(*inputs, **options):
    return sensedrift.compare(*inputs, **{"model": TINY, "words": WORDS, **options})


@pytest.fixture(scope="module")
def result(corpus):
    return compare(*corpus, words=[*WORDS, "zeppelin"], measure=["cos", "apd-old"], max_uses=50)


def test_gives_the_scores_of_the_command(corpus, result, tmp_path):
    flags = ["--words", "plane,river,bread,zeppelin", "--measure", "cos,apd-old", "--max-uses", 50]
    command("compare", *corpus, "--model", TINY, "--no-cache", "--out", tmp_path / "cli", *flags)
    result.save(tmp_path / "python")
    for name in ["scores.tsv", "senses.tsv"]:
        assert (tmp_path / "python" / name).read_bytes() == (tmp_path / "cli" / name).read_bytes()
    written = pd.read_csv(tmp_path / "cli" / "scores.tsv", sep="\t").fillna({"note": ""})
    pd.testing.assert_frame_equal(result.to_pandas(), written, rtol=0, atol=1e-6)
    for name in ["words", "shares"]:
        table = pd.read_csv(tmp_path / "cli" / f"{name}.tsv", sep="\t")
        assert result.to_polars(name).columns == list(table.columns)
        assert result.to_pandas(name)["n"].tolist() == table["n"].tolist()
    assert result.to_polars().to_dicts() == result.scores
    assert result.words[0] == "plane"
    assert result.scores[-1]["score"] is None


def test_a_saved_result_opens_again(corpus, tmp_path):
    result = compare(*corpus, out=tmp_path)
    loaded = sensedrift.load(tmp_path)
    assert (loaded.scores, loaded.run) == (result.scores, result.run)
    assert loaded.senses("plane") == result.senses("plane")


def test_senses_and_uses_agree_with_the_files(result, tmp_path):
    result.save(tmp_path)
    rows = [row for row in read_tsv(tmp_path / "senses.tsv") if row["lemma"] == "bread"]
    uses = result.uses("bread")
    assert [(u.identifier, str(u.sense), f"{u.start}:{u.end}") for u in uses] == [
        (row["identifier"], row["sense"], row["indexes_target_token"]) for row in rows
    ]
    assert {use.form for use in uses} == {"bread"}
    counts = pd.DataFrame(uses).value_counts(["sense", "period"])
    for sense in result.senses("bread"):
        assert sense.counts == {p: counts.get((sense.number, p), 0) for p in ["old", "new"]}
        assert {use.sense for use in sense.typical} == {sense.number}
    with pytest.raises(KeyError):
        result.uses("cheese")


def test_frames_and_records_read_as_their_file_does(tmp_path):
    rows = dated_rows()
    frame = pd.DataFrame(rows)
    frame.to_csv(tmp_path / "texts.csv", index=False)
    expected = compare(tmp_path / "texts.csv", periods=PERIODS).scores
    days = [datetime.date(row["year"], 3, 4) for row in rows]
    for source in [
        rows,
        frame,
        frame.astype({"year": float}),
        frame.set_index("year"),
        frame[["text"]].set_index(pd.to_datetime(days)),
        pl.DataFrame(rows),
        pl.LazyFrame({"Text": frame["text"].tolist(), "Date": days}),
    ]:
        assert compare(source, periods=[(1800, 1899), (1950, 2020)]).scores == expected


def test_missing_values_are_counted_and_not_read_as_text():
    frame = pd.DataFrame([*dated_rows(), {"text": "A plane."}]).convert_dtypes()
    [skipped] = [s for s in compare(frame, periods=PERIODS).run["skipped"] if "date" in s["reason"]]
    assert skipped["count"] == 1


def test_lists_of_texts():
    old, new = documents("old"), documents("new")
    expected = compare(old, new).scores
    assert (expected[0]["word"], expected[0]["old"], expected[0]["new"]) == ("plane", "old", "new")
    assert compare(pd.Series([*old, pd.NA]), iter(new)).scores == expected
    assert compare({1850: old, 1990: new}).scores[0]["new"] == "1990"


def test_a_frame_of_uses(result):
    uses = pd.DataFrame(result.uses("bread")).assign(word="bread")
    found = compare(uses[["word", "period", "context", "start", "end"]], words=None)
    assert {use.form for use in found.uses("bread")} == {"bread"}
    assert found.scores[0]["n_old"] + found.scores[0]["n_new"] == len(uses)


def test_type_based_methods(corpus, tmp_path):
    flags = ["--method", "collocations", "--words", ",".join(WORDS), "--context-words", 3]
    command("compare", *corpus, "--out", tmp_path, *flags)
    result = compare(*corpus, model=None, method="collocations", context_words=3)
    assert result.scores == sensedrift.load(tmp_path).scores
    assert result.words[0] == "plane"
    with pytest.raises(ValueError, match="no uses"):
        result.uses("plane")
    skip_gram = compare(*corpus, model=None, method="sgns", dimensions=8, out=tmp_path)
    written = [row for row in read_tsv(tmp_path / "neighbours.tsv") if row["word"] == "river"]
    nearest = [word for words in skip_gram.neighbours("river").values() for word in words]
    assert nearest == [row["neighbour"] for row in written]


def test_marked_models_have_their_own_defaults(corpus):
    run = compare(*corpus, model=FIXTURES / "tiny-marked", no_cache=True).run
    settings = run["settings"]
    assert (settings["pooling"], settings["space"], settings["layers"]) == ("marked", "raw", "2")
    assert run["pairs"][0]["drift"]["words"] >= 10
    assert run["work"]["passages_encoded"] < 3 * 2 * 96 + 500


def test_pooling_and_device_are_in_the_cache_key(corpus):
    compare(*corpus)
    assert compare(*corpus).run["work"]["passages_encoded"] == 0
    for option in [{"pooling": "marked"}, {"device": "candle-cpu"}]:
        work = compare(*corpus, layers="1-3", **option).run["work"]
        assert work["passages_from_cache"] == 0


def test_the_typed_options_are_those_of_the_command():
    with pytest.raises(TypeError, match="unexpected keyword argument 'max_use'") as raised:
        sensedrift.compare("a", "b", max_use=None)
    known = str(raised.value).split("the options are ")[1].split(", ")
    assert set(known) == set(typing.get_type_hints(Options))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"words": []}, ValueError, "words is empty"),
        ({"space": "best"}, ValueError, "possible values: sense, standard, raw"),
        ({"max_uses": -1}, ValueError, "max-uses"),
        ({"layers": 99}, ValueError, "no layer 99"),
        ({"no_cache": "no"}, TypeError, "True or False"),
        ({"model": "./no/such/model"}, OSError, "neither a folder"),
        ({"device": "cuda:99"}, RuntimeError, "device"),
        ({"client": "cluster"}, TypeError, "distributed.Client"),
    ],
)
def test_bad_options(corpus, options, error, message):
    with pytest.raises(error, match=message):
        compare(*corpus, **options)


def test_bad_inputs(corpus, tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        compare(corpus[0], tmp_path / "absent")
    with pytest.raises(FileNotFoundError, match=r"run\.json"):
        sensedrift.load(tmp_path)
    with pytest.raises(TypeError, match="argument of its own"):
        compare(list(corpus))
    with pytest.raises(ValueError, match="no input"):
        compare()


def test_progress_goes_to_a_replaced_stderr(corpus, capsys):
    compare(*corpus, progress=False)
    assert capsys.readouterr().err == ""
    compare(*corpus)
    assert "plane: matches plane" in capsys.readouterr().err


def test_other_threads_run_and_ctrl_c_stops_the_work():
    """The interrupt comes from a Python thread, which can only run if the GIL is free."""
    texts = [f"The plane number {n} " + "went on " * 20 for n in range(100_000)]
    encoder = sensedrift.Encoder(TINY, threads=1, progress=False)
    # A shell's background job starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        encoder.embed(texts, [(4, 9)] * len(texts))
    before = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - before < 0.1


def test_importing_needs_nothing_heavy():
    script = (
        "import sys, sensedrift; print({'numpy', 'pandas', 'torch', 'dask'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
