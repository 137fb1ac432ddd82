"""Against SciPy and scikit-learn."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, cosine, jensenshannon, pdist
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

import sensedrift

RANDOM = np.random.default_rng(0)
SENSES = np.repeat([0, 1, 0, 1, 2], [20, 10, 5, 10, 15])
VECTORS = (RANDOM.normal(size=(3, 16))[SENSES] + 0.2 * RANDOM.normal(size=(60, 16))) * 7
OLD, NEW = VECTORS[:30], VECTORS[30:]


def test_measures():
    means = [normalize(vectors).mean(0) for vectors in (OLD, NEW)]
    expected = {
        "apd": cdist(OLD, NEW, "cosine").mean(),
        "cos": cosine(*means),
        "apd-old": pdist(OLD, "cosine").mean(),
        "jsd": jensenshannon([20, 10, 0], [5, 10, 15], 2),
    }
    assert sensedrift.measures(expected, OLD, NEW) == pytest.approx(expected, abs=1e-5)
    for name in ["apd", "cos", "jsd"]:
        found = getattr(sensedrift, name)(np.asfortranarray(OLD), NEW.tolist())
        assert found == pytest.approx(expected[name], abs=1e-5)


@pytest.mark.parametrize("algorithm", ["ward", "kmeans"])
def test_clusters(algorithm):
    expected = AgglomerativeClustering(3).fit_predict(normalize(VECTORS))
    assert adjusted_rand_score(sensedrift.cluster(VECTORS, algorithm), expected) == 1


def test_bias():
    forms = np.where(SENSES == 0, "plane", "planes")
    corpus = np.repeat(["old", "new"], 30)
    gold = [-1, None, np.nan, *RANDOM.integers(2, size=57)]
    found = sensedrift.bias(SENSES, {"form": forms, "corpus": corpus}, gold)
    form = found.influences["form"]
    assert form.clusters == pytest.approx(adjusted_rand_score(forms, SENSES))
    assert form.gold == pytest.approx(adjusted_rand_score(forms[3:], gold[3:]))
    assert found.gold_ari == pytest.approx(adjusted_rand_score(SENSES[3:], gold[3:]))
    assert "spelling" in found.verdict
    assert sensedrift.bias(SENSES, {"author": forms}).verdict is None
    assert sensedrift.ari(corpus, SENSES) == pytest.approx(adjusted_rand_score(corpus, SENSES))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sensedrift.apd(OLD, NEW[:, :5]), "16 dimensions"),
        (lambda: sensedrift.apd(OLD, NEW[0]), "a row for each use"),
        (lambda: sensedrift.apd(OLD, NEW[:0]), "too few"),
        (lambda: sensedrift.apd(OLD, NEW * np.nan), "vector 0 has no direction"),
        (lambda: sensedrift.cluster(OLD * 0), "no direction"),
        (lambda: sensedrift.measure("best", OLD, NEW), "not a measure"),
        (lambda: sensedrift.bias(SENSES, {"form": "ab"}), "form has 2 labels for 60"),
        (lambda: sensedrift.ari([1], [1, 2]), "2 labels for 1"),
    ],
)
def test_bad_arrays(call, message):
    with pytest.raises(ValueError, match=message):
        call()
