"""Fits the final head to remembered vectors. The one that guided the adapter saw each only once."""

from typing import Any

import torch
from presets import HEAD_WIDTH
from sense_loss import SenseLoss
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, dropout, normalize
from wordnet import SUPERSENSES

STEPS = 800
LEMMAS_A_STEP, USES_A_LEMMA = 96, 6
LEARNING_RATE = 3e-3
DROPOUT = 0.1
# The cosine at which two uses are as likely to share a sense as not. A low one leaves a word's
# senses little in common, and agrees better with people.
MIDPOINT = 0.15
CONTRAST_WEIGHT, SUPERSENSE_WEIGHT = 0.15, 0.2


class Sampler:
    """Draws lemmas and senses by the root of their frequency."""

    def __init__(self, lemmas: Any, synsets: Any) -> None:
        self.order = lemmas.argsort(stable=True)
        _, lemma_of, sizes = lemmas[self.order].unique(return_inverse=True, return_counts=True)
        senses = torch.stack([lemma_of, synsets[self.order]], 1)
        senses, sense_of, sense_sizes = senses.unique(
            dim=0, return_inverse=True, return_counts=True
        )
        is_ambiguous = torch.bincount(senses[:, 0]) > 1
        self.chances = sizes.sqrt() * (sizes > 1) * torch.where(is_ambiguous, 1.0, 0.3)
        self.ends = sense_sizes[sense_of].double().rsqrt().cumsum(0)
        self.bounds = torch.cat([torch.zeros(1), self.ends[sizes.cumsum(0) - 1]])

    def draw(self) -> Any:
        lemmas = torch.multinomial(self.chances, min(LEMMAS_A_STEP, len(self.chances)))[:, None]
        shares = torch.rand(len(lemmas), USES_A_LEMMA, dtype=torch.double)
        points = self.bounds[lemmas].lerp(self.bounds[lemmas + 1], shares)
        return self.order[torch.searchsorted(self.ends, points).unique()]


def refit(vectors: Any, lemmas: Any, synsets: Any, senses: SenseLoss) -> Any:
    """Returns the head's weights."""
    torch.manual_seed(0)
    sampler = Sampler(lemmas, synsets)
    head = torch.nn.Linear(vectors.shape[1], HEAD_WIDTH, bias=False)
    classifier = torch.nn.Linear(HEAD_WIDTH, SUPERSENSES, bias=False)
    optimiser = torch.optim.AdamW([head.weight, classifier.weight], weight_decay=0.05, fused=True)
    for step in range(STEPS):
        rows = sampler.draw()
        outputs = normalize(head(dropout(vectors[rows].float(), DROPOUT)))
        loss = _pair_loss(outputs, lemmas[rows], synsets[rows], senses)
        supersenses = senses.supersenses[synsets[rows]]
        loss += SUPERSENSE_WEIGHT * cross_entropy(8 * classifier(outputs), supersenses)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / STEPS)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return head.weight.detach()


def _pair_loss(outputs: Any, lemmas: Any, synsets: Any, senses: SenseLoss) -> Any:
    cosines = (outputs @ outputs.T).fill_diagonal_(-2.0)
    first, second = (lemmas[:, None] == lemmas).fill_diagonal_(False).nonzero().T
    same = synsets[first] == synsets[second]
    targets = torch.where(same, 1.0, senses.relatedness(synsets[first], synsets[second]))
    judged = cosines[first, second]
    logistic = binary_cross_entropy_with_logits(8 * (judged - MIDPOINT), targets, reduction="none")
    anchors = first[same]
    shares = 1 / torch.bincount(anchors)[anchors]
    contrast = ((10 * cosines).logsumexp(1)[anchors] - 10 * judged[same]) @ shares / shares.sum()
    return (logistic[same].mean() + logistic[~same].mean()) / 2 + CONTRAST_WEIGHT * contrast
