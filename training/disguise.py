"""Alters English texts to look more like those of other languages and times. Senses stay."""

import random
import re
from collections import defaultdict
from typing import Any

import torch
from tagged import Text
from wordnet import WordNet

OVERWRITTEN = 0.08
SHATTERED = 0.08
MIXED_TEXTS = 0.3
MIXED_WORDS = 0.3
COMMONEST = 4000
NEIGHBOURS = 6
WORD_START = "▁"


class Disguise:
    def __init__(self, texts: list[Text], wordnet: WordNet, tokenizer: Any, table: Any) -> None:
        self.ids: dict[str, int] = tokenizer.get_vocab()
        self.names = {number: name for name, number in self.ids.items()}
        forms: dict[str, set[tuple[int, ...]]] = defaultdict(set)
        for text in texts:
            for tag in text.tags:
                if self.names[text.pieces[tag.start]].startswith(WORD_START):
                    forms[tag.inflection].add(tuple(text.pieces[tag.start : tag.end]))
        self.forms = {inflection: sorted(found) for inflection, found in forms.items()}
        self.foreign = self._foreign_neighbours(texts, wordnet, table)

    def _foreign_neighbours(
        self, texts: list[Text], wordnet: WordNet, table: Any
    ) -> dict[int, list[int]]:
        """The nearest foreign words in the model's own table are mostly translations."""
        prose = " ".join(" ".join([s.gloss, *s.words, *s.examples]) for s in wordnet.synsets)
        english = set(re.findall(r"[a-z]+", prose.lower()))
        words = {
            number: name[1:].lower()
            for number, name in sorted(self.names.items())
            if name.startswith(WORD_START) and name[1:].isalpha() and len(name) > 2
        }
        counts = torch.bincount(torch.tensor([piece for text in texts for piece in text.pieces]))
        common = counts.argsort(descending=True, stable=True).tolist()
        sources = [number for number in common if words.get(number) in english][:COMMONEST]
        others = [number for number, word in words.items() if word not in english]
        centre = table[others].mean(0)
        candidates = torch.nn.functional.normalize(table[others] - centre)
        found = {}
        for chunk in torch.tensor(sources).split(500):
            nearest = ((table[chunk] - centre) @ candidates.T).topk(NEIGHBOURS).indices
            for source, row in zip(chunk.tolist(), nearest.tolist(), strict=True):
                found[source] = [others[at] for at in row]
        return found

    def apply(self, text: Text, rng: random.Random) -> Text:
        # What stands in the place of each piece.
        slots = [[piece] for piece in text.pieces]
        if rng.random() < MIXED_TEXTS:
            for at, piece in enumerate(text.pieces):
                if (
                    piece in self.foreign
                    and self._ends_word(text, at)
                    and rng.random() < MIXED_WORDS
                ):
                    slots[at] = [rng.choice(self.foreign[piece])]
        for tag in text.tags:
            if tag.inflection and rng.random() < OVERWRITTEN:
                # Only the context now tells the sense, as when a word is used in a new way.
                slots[tag.start : tag.end] = [[] for _ in range(tag.start, tag.end)]
                slots[tag.start] = list(rng.choice(self.forms[tag.inflection]))
            elif rng.random() < SHATTERED:
                slots[tag.start] = self._shatter(text.pieces[tag.start], rng)
        starts = [0]
        for slot in slots:
            starts.append(starts[-1] + len(slot))
        tags = [tag._replace(start=starts[tag.start], end=starts[tag.end]) for tag in text.tags]
        return Text([piece for slot in slots for piece in slot], tags)

    def _ends_word(self, text: Text, at: int) -> bool:
        return not any(self.names[piece][0].isalpha() for piece in text.pieces[at + 1 : at + 2])

    def _shatter(self, piece: int, rng: random.Random) -> list[int]:
        """Most English words are one piece, and most others are several."""
        name = self.names[piece]
        halves = [(name[:at], name[at:]) for at in range(3, len(name))]
        splits = [[self.ids[a], self.ids[b]] for a, b in halves if a in self.ids and b in self.ids]
        return rng.choice(splits) if splits else [piece]
