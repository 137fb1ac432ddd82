"""The latest standardised vectors of the training, from which a head is fitted at no more cost."""

from typing import Any

import torch
from tagged import Tag
from wordnet import WordNet

CAPACITY = 120_000


class Memory(torch.nn.Module):
    def __init__(self, wordnet: WordNet, width: int) -> None:
        super().__init__()
        self.lemmas = {lemma: number for number, lemma in enumerate(wordnet.senses)}
        self.register_buffer("vectors", torch.zeros(CAPACITY, width, dtype=torch.half))
        # Each vector's lemma and synset, and whether its word was left as it is.
        self.register_buffer("labels", torch.zeros(CAPACITY, 3, dtype=torch.long))
        self.register_buffer("count", torch.tensor(0))

    def add(self, vectors: Any, tags: list[Tag], intact: list[bool]) -> None:
        rows = (self.count + torch.arange(len(tags))) % CAPACITY
        self.vectors[rows] = vectors.detach().half()
        self.labels[rows] = torch.tensor(
            [(self.lemmas[t.lemma], t.synset, i) for t, i in zip(tags, intact, strict=True)]
        )
        self.count += len(tags)

    def contents(self) -> tuple[Any, Any, Any]:
        """The vectors, their lemmas and their synsets."""
        labels = self.labels[: self.count]
        return self.vectors[: self.count], labels[:, 0], labels[:, 1]
