"""A fixed vector for every synset, from its gloss and its place in WordNet's graph."""

from typing import Any

import numpy as np
import scipy.sparse
import torch
from torch.nn.functional import normalize
from wordnet import Synset, WordNet

WIDTH = 256
HOPS = 3


def synset_vectors(wordnet: WordNet, tokenizer: Any, table: Any) -> Any:
    """`table` holds the model's vector for each piece."""
    texts = [_description(wordnet, synset) for synset in wordnet.synsets]
    encodings = tokenizer.encode_batch_fast(texts, add_special_tokens=False)
    bags = _incidence([encoding.ids for encoding in encodings], len(table))
    counts = np.asarray(bags.sum(0)).ravel()
    used = counts.nonzero()[0]
    rarity = 1 / (1 + counts[used] / (5e-4 * counts.sum()))
    pieces = _whitened(table[used]).numpy() * rarity[:, None]
    own = normalize(torch.from_numpy(bags[:, used] @ pieces))

    links = _incidence([synset.neighbours for synset in wordnet.synsets], len(own))
    links = links.maximum(links.T)
    vectors = own
    for _ in range(HOPS):
        vectors = normalize(0.5 * own + normalize(torch.from_numpy(links @ vectors.numpy())))
    return normalize(vectors - vectors.mean(0))


def _description(wordnet: WordNet, synset: Synset) -> str:
    """Without ambiguous words, which would make all their senses look alike."""
    plain = [w for w in synset.words if len(wordnet.senses[f"{w.lower()}%{synset.part}"]) == 1]
    return " ".join([*plain, synset.gloss]).replace("_", " ")


def _incidence(rows: list[list[int]], width: int) -> Any:
    columns = [column for row in rows for column in row]
    starts = np.cumsum([0, *map(len, rows)])
    ones = np.ones(len(columns), np.float32)
    return scipy.sparse.csr_matrix((ones, columns, starts), shape=(len(rows), width))


def _whitened(vectors: Any) -> Any:
    vectors = vectors - vectors.mean(0)
    variances, axes = torch.linalg.eigh(vectors.T @ vectors)
    return normalize(vectors @ (axes * variances.clamp(min=1e-6).rsqrt())[:, -WIDTH:])
