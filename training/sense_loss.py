"""What a use's vector should be near to, and how near."""

from typing import Any

import torch
from presets import HEAD_WIDTH
from tagged import Tag
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize
from wordnet import SUPERSENSES, WordNet

STRANGERS = 1500
SHARPNESS = 12.0
# What remains of a synset's past vectors after each new one, and after each step.
KEPT_A_USE, KEPT_A_STEP = 0.8, 0.999
WEIGHTS = {"siblings": 2.0, "synset": 0.5, "graph": 0.4, "supersense": 0.3}


class SenseLoss(torch.nn.Module):
    def __init__(self, wordnet: WordNet, graph: Any, threshold: float | None) -> None:
        super().__init__()
        self.senses, self.graph = wordnet.senses, graph
        self.supersenses = torch.tensor([synset.supersense for synset in wordnet.synsets])
        self.from_graph = torch.nn.Linear(graph.shape[1], HEAD_WIDTH, bias=False)
        self.to_supersense = torch.nn.Linear(HEAD_WIDTH, SUPERSENSES)
        self.threshold = torch.nn.Parameter(torch.tensor(0.55)) if threshold is None else threshold
        # A fading sum of each synset's vectors, so that a batch needs no pairs.
        self.register_buffer("bank", torch.zeros(len(graph), HEAD_WIDTH))
        self.register_buffer("last_seen", torch.full((len(graph),), -1))

    def forward(self, vectors: Any, tags: list[Tag], weights: Any, step: int) -> dict[str, Any]:
        synsets = torch.tensor([tag.synset for tag in tags])
        pairs = [(row, sense) for row, tag in enumerate(tags) for sense in self.senses[tag.lemma]]
        rows, senses = torch.tensor(pairs).T.contiguous()
        seen = (self.last_seen >= 0).nonzero().flatten()
        strangers = seen[torch.randperm(len(seen))[:STRANGERS]]
        candidates = torch.cat([senses, strangers]).unique()
        own, columns = (
            torch.searchsorted(candidates, synsets),
            torch.searchsorted(candidates, senses),
        )

        past = self.bank[candidates] * KEPT_A_STEP ** (step - self.last_seen[candidates, None])
        sums = past.index_add(0, own, vectors)
        # A use is not compared with itself.
        others = sums[own] - vectors
        is_known, has_peer = sums.norm(dim=1) > 1e-3, others.norm(dim=1) > 1e-3
        to_own = (vectors * normalize(others, eps=1e-3)).sum(1)
        cosines = (vectors @ normalize(sums, eps=1e-3).T).scatter(1, own[:, None], to_own[:, None])

        is_sibling = (senses != synsets[rows]) & is_known[columns]
        rows, senses, columns = rows[is_sibling], senses[is_sibling], columns[is_sibling]
        apart = self._logistic(cosines[rows, columns], self.relatedness(synsets[rows], senses))
        shares = 1 / torch.bincount(rows)[rows]
        together = self._logistic(to_own, torch.ones_like(to_own))
        logits = SHARPNESS * cosines.masked_fill(~is_known, -2.0)
        graph_logits = SHARPNESS * vectors @ normalize(self.from_graph(self.graph[candidates])).T
        supersense_logits = self.to_supersense(4 * vectors)
        losses = {
            "siblings": (together * has_peer).index_add(0, rows, apart * shares),
            "synset": cross_entropy(logits, own, reduction="none") * has_peer,
            "graph": cross_entropy(graph_logits, own, reduction="none"),
            "supersense": cross_entropy(
                supersense_logits, self.supersenses[synsets], reduction="none"
            ),
        }

        uses = torch.bincount(own, minlength=len(candidates))[:, None]
        self.bank[synsets] = (past * KEPT_A_USE**uses).index_add(0, own, vectors.detach())[own]
        self.last_seen[synsets] = step
        return {
            name: WEIGHTS[name] * loss @ weights / weights.sum() for name, loss in losses.items()
        }

    def relatedness(self, first: Any, second: Any) -> Any:
        """WordNet splits senses that people find close, so these are not pushed far apart."""
        nearness = ((self.graph[first] * self.graph[second]).sum(1) - 0.2) / 0.5
        return 0.4 * nearness.clamp(0, 1) + 0.15 * (
            self.supersenses[first] == self.supersenses[second]
        )

    def _logistic(self, cosines: Any, targets: Any) -> Any:
        logits = 8 * (cosines - self.threshold)
        return binary_cross_entropy_with_logits(logits, targets, reduction="none")
