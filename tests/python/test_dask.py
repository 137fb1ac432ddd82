"""On a real cluster of worker processes."""

import os
import shutil

import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster
from support import TINY, WORDS, dated_rows, write_corpus

import sensedrift
from sensedrift import _dask


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        yield client


def assert_same(client, folder, *inputs, job=sensedrift.compare, **options):
    options = {"model": TINY, "no_cache": True, **options}
    there = job(*inputs, client=client, out=folder / "there", **options)
    here = job(*inputs, out=folder / "here", **options)
    # result.json holds the whole sample.
    for name in ["result.json", *(f"{table}.tsv" for table in here.tables)]:
        assert (folder / "there" / name).read_bytes() == (folder / "here" / name).read_bytes()
    assert there.run["work"]["pieces_encoded"] == here.run["work"]["pieces_encoded"]


@pytest.mark.parametrize("words", [WORDS, None])
def test_gives_the_result_of_one_machine(client, words, tmp_path, monkeypatch):
    """The workers were started in another folder, and the paths are relative."""
    monkeypatch.chdir(tmp_path)
    write_corpus(tmp_path)
    (tmp_path / "old" / "scan.png").write_bytes(b"\x89PNG\0\0")
    shutil.copytree(TINY, "model")
    assert_same(client, tmp_path, "old", "new", model="model", words=words, max_uses=30)


def test_a_frame_is_encoded_by_the_workers(client, tmp_path):
    assert_same(client, tmp_path, pd.DataFrame(dated_rows()), every=100, words=WORDS)


@pytest.mark.parametrize("job", [sensedrift.compare, sensedrift.senses])
def test_the_workers_follow_senses_and_groups(client, corpus, job, tmp_path):
    names = [f"{number:02}.txt" for number in range(12)]
    documents = {"file": names, "town": ["Leeds", "York", "Hull"] * 4}
    pd.DataFrame(documents).to_csv(tmp_path / "towns.csv", index=False)
    (tmp_path / "senses.csv").write_text(
        "word,sense,gloss\nplane,flat,a surface\nplane,jet,it flies"
    )
    options = {
        "metadata": tmp_path / "towns.csv",
        "where": {"town": ["Leeds", "York"]},
        "by": "town",
        "balance": "town" if job is sensedrift.compare else None,
        "exclude": ["flat plane"],
        "senses": tmp_path / "senses.csv",
        "detail": "fine",
        "max_uses": "all",
    }
    assert_same(client, tmp_path, *corpus, job=job, words=WORDS, **options)


@pytest.mark.parametrize("stage", [b'"Sample"', b'"Encode"'])
def test_survives_a_killed_worker(client, corpus, stage, tmp_path, monkeypatch):
    client.wait_for_workers(2)
    marker, run = tmp_path / "killed", _dask._run

    def die_once(task):
        if stage in task[:100]:
            try:
                marker.touch(exist_ok=False)
                psutil.Process().kill()
            except FileExistsError:
                pass
        return run(task)

    monkeypatch.setattr(_dask, "_run", die_once)
    before = set(client.run(os.getpid).values())
    assert_same(client, tmp_path, *corpus, max_uses=30)
    client.wait_for_workers(2)
    assert len(before - set(client.run(os.getpid).values())) == 1


def test_a_workers_error_reaches_the_caller(client, corpus):
    with pytest.raises(ValueError, match=r"on a worker: .*no layer 9"):
        sensedrift.compare(*corpus, client=client, model=TINY, words=WORDS, layers=9)
