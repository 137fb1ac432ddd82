"""Reads WordNet's database folder, whose format is given in wndb(5)."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from tagged import Sentence, Tag

PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
KEY_NUMBERS = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
SUPERSENSES = 45


class Synset(NamedTuple):
    part: str
    supersense: int
    words: list[str]
    gloss: str
    examples: list[str]
    neighbours: list[int]


class WordNet:
    """A lemma is written with its part of speech, as in `bank%n`."""

    def __init__(self, folder: Path) -> None:
        self.synsets: list[Synset] = []
        self.by_key: dict[str, int] = {}
        self.senses: dict[str, list[int]] = defaultdict(list)
        self.irregular: dict[str, list[str]] = defaultdict(list)
        records = []
        for name, part in PARTS.items():
            lines = (folder / f"data.{name}").read_text().splitlines()
            licence = [line.strip().partition(" ")[2] for line in lines if line.startswith(" ")]
            self.notice = "\n".join(licence)
            records += [(part, line) for line in lines if not line.startswith(" ")]
            for line in (folder / f"{name}.exc").read_text().splitlines():
                form, *words = line.split()
                for word in words:
                    self.irregular[f"{word}%{part}"].append(form)
        numbers = {part + line[:8]: number for number, (part, line) in enumerate(records)}
        for part, line in records:
            self._add(part, line, numbers, records)

    def _add(
        self, part: str, line: str, numbers: dict[str, int], records: list[tuple[str, str]]
    ) -> None:
        head, _, text = line.partition(" | ")
        _, file, kind, _, *rest = head.split()
        members = _members(head)
        count, *rest = rest[2 * len(members) :]
        pointers = [
            (rest[at], numbers[rest[at + 2].replace("s", "a") + rest[at + 1]])
            for at in range(0, 4 * int(count), 4)
        ]
        # The key of a satellite adjective ends with the first word of its cluster.
        cluster = ":"
        if kind == "s":
            centre = next(number for symbol, number in pointers if symbol == "&")
            word, number = _members(records[centre][1])[0]
            cluster = f"{word.lower()}:{number:02}"
        for word, number in members:
            key = f"{word.lower()}%{KEY_NUMBERS[kind]}:{file}:{number:02}:{cluster}"
            self.by_key[key] = len(self.synsets)
        for lemma in dict.fromkeys(f"{word.lower()}%{part}" for word, _ in members):
            self.senses[lemma].append(len(self.synsets))
        self.synsets.append(
            Synset(
                part,
                int(file),
                [word for word, _ in members],
                text.partition('"')[0].strip(" ;:"),
                text.split('"')[1::2],
                [number for _, number in pointers],
            )
        )

    def examples(self) -> list[Sentence]:
        """Those in which a word of the synset is found."""
        found = []
        for number, synset in enumerate(self.synsets):
            lemmas = [f"{word.lower()}%{synset.part}" for word in synset.words]
            if synset.examples:
                forms = {form: lemma for lemma in lemmas for form in self._forms(lemma)}
            for example in synset.examples:
                for word in re.finditer(r"\w+(?:-\w+)*", example):
                    if lemma := forms.get(word[0].lower()):
                        found.append(Sentence(example, [Tag(*word.span(), lemma, number)]))
                        break
        return found

    def definition(self, lemma: str, synset: int) -> Sentence:
        word = lemma.partition("%")[0].replace("_", " ")
        return Sentence(f"{word}: {self.synsets[synset].gloss}", [Tag(0, len(word), lemma, synset)])

    def _forms(self, lemma: str) -> list[str]:
        word = lemma.partition("%")[0]
        forms = [word + ending for ending in ("", "s", "es", "ed", "ing")]
        if word.endswith("e"):
            forms += [word + "d", word[:-1] + "ing"]
        if word.endswith("y"):
            forms += [word[:-1] + "ies", word[:-1] + "ied"]
        return forms + self.irregular.get(lemma, [])


def _members(line: str) -> list[tuple[str, int]]:
    fields = line.split()
    end = 4 + 2 * int(fields[3], 16)
    # An adjective may carry a mark such as `(p)`.
    return [(fields[at].partition("(")[0], int(fields[at + 1], 16)) for at in range(4, end, 2)]
