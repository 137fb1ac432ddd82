import numpy as np
import pytest
from support import TINY, command, read_tsv

import sensedrift


@pytest.fixture(scope="module")
def encoder():
    return sensedrift.Encoder(TINY, layers=[1, 3])


def test_gives_the_vectors_of_the_command(encoder, corpus, tmp_path):
    flags = ["--space", "raw", "--layers", "1+3", "--window", "full", "--words", "café,winter"]
    command("embed", *corpus, "--model", TINY, "--out", tmp_path, *flags)
    uses = read_tsv(tmp_path / "uses.tsv")
    spans = np.array([use["indexes_target_token"].split(":") for use in uses], int)
    vectors = encoder.embed([use["context"] for use in uses], spans)
    assert vectors.dtype == np.float32
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    np.testing.assert_allclose(vectors, np.load(tmp_path / "vectors.npy"), atol=1e-5)


def test_spans_count_characters_and_rows_keep_their_order():
    encoder = sensedrift.Encoder(TINY, window=0)
    found = encoder.embed(["😀 “é” the plane", "none", "bank"], [[(10, 15), (6, 9)], [], (0, 4)])
    alone = encoder.embed(["the plane", "bank"], [[(4, 9), (0, 3)], (0, 4)])
    np.testing.assert_array_equal(found, alone)
    assert encoder.embed([], []).shape == (0, encoder.width)


@pytest.mark.parametrize("span", [(3, 99), (-1, 2), (2, 2), (3, 1), (1, 2)])
def test_a_bad_span_is_named(encoder, span):
    with pytest.raises(ValueError, match="text 1"):
        encoder.embed(["a plane", "a plane"], [(2, 7), span])


def test_each_text_needs_its_spans(encoder):
    with pytest.raises(ValueError, match="2 texts"):
        encoder.embed(["a", "b"], [(0, 1)])
    with pytest.raises(TypeError, match="list of texts"):
        encoder.embed("ab", (0, 1))
