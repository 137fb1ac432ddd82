"""Chooses the tagged texts that teach most per piece, and deals them out in batches."""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from tagged import Sentence, Tag, Text, tokenise
from wordnet import WordNet

REACH = 16
LONGEST = 46
# The share of SemCor's pieces that is worth reading.
SEMCOR_KEPT = 0.6
SEMCOR_SHARE = 0.55
SENSES_IN_ENTRY = 4
DEFINED = 0.5
PART_WEIGHTS = {"n": 1.0, "v": 0.8, "a": 0.7, "r": 0.4}

# Texts that go into one batch together.
Group = list[Text]


class Lessons:
    def __init__(self, wordnet: WordNet, semcor: list[Sentence], tokenizer: Any) -> None:
        self.wordnet, self.tokenizer = wordnet, tokenizer
        tagged = [text for text in tokenise(tokenizer, semcor) if text.tags]
        self.examples: dict[tuple[str, int], list[Text]] = defaultdict(list)
        examples = [text for text in tokenise(tokenizer, wordnet.examples()) if text.tags]
        for text in examples:
            self.examples[text.tags[0].lemma, text.tags[0].synset].append(text.trimmed(REACH))
        self.counts = Counter(tag.synset for text in tagged + examples for tag in text.tags)

        parts = [part for text in tagged for part in text.trimmed(REACH).split(LONGEST)]
        parts.sort(key=lambda text: -sum(map(self.weight, text.tags)) / text.cost())
        costs = list(itertools.accumulate(text.cost() for text in parts))
        self.semcor = parts[: sum(cost <= SEMCOR_KEPT * costs[-1] for cost in costs)]

    def weight(self, tag: Tag) -> float:
        """Rare senses of ambiguous words count most."""
        ambiguity = 1.0 if len(self.wordnet.senses[tag.lemma]) > 1 else 0.4
        rarity = (2 + self.counts[tag.synset]) ** -0.5
        return float(PART_WEIGHTS[tag.lemma[-1]] * ambiguity * rarity)

    def batches(self, pieces: int, seed: int) -> Iterator[list[Text]]:
        """Endless. Each has about `pieces` pieces."""
        streams = [
            (self._sentences(random.Random(seed)), SEMCOR_SHARE),
            (self._entries(random.Random(seed + 1)), 1 - SEMCOR_SHARE),
        ]
        owed = [0.0] * len(streams)
        while True:
            batch = []
            for index, (stream, share) in enumerate(streams):
                owed[index] += share * pieces
                while owed[index] > 0:
                    group = next(stream)
                    owed[index] -= sum(text.cost() for text in group)
                    batch += group
            yield batch

    def _sentences(self, rng: random.Random) -> Iterator[Group]:
        while True:
            yield from ([text] for text in rng.sample(self.semcor, len(self.semcor)))

    def _entries(self, rng: random.Random) -> Iterator[Group]:
        """A few senses of one word, so that they are told apart within a batch."""
        in_semcor = {(tag.lemma, tag.synset) for text in self.semcor for tag in text.tags}
        attested = in_semcor | self.examples.keys()
        while True:
            entries = []
            for lemma, synsets in self.wordnet.senses.items():
                senses = [synset for synset in synsets if (lemma, synset) in attested]
                if len(senses) > 1 and rng.random() < PART_WEIGHTS[lemma[-1]]:
                    rng.shuffle(senses)
                    count = -(-len(senses) // SENSES_IN_ENTRY)
                    entries += [(lemma, senses[at::count]) for at in range(count)]
            rng.shuffle(entries)
            for lemma, senses in entries:
                yield [text for synset in senses for text in self._sense(lemma, synset, rng)]

    def _sense(self, lemma: str, synset: int, rng: random.Random) -> Group:
        examples = self.examples.get((lemma, synset), [])
        texts = rng.sample(examples, min(len(examples), 2))
        # A lone use needs its definition to be compared with.
        if self.counts[synset] == 1 or rng.random() < DEFINED:
            [text] = tokenise(self.tokenizer, [self.wordnet.definition(lemma, synset)])
            texts.append(text.trimmed(REACH))
        return texts
