"""Batches of plain text, in which every word is a target."""

import itertools
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lessons import LONGEST
from tagged import Sentence, Tag, Text, tokenise

WORD = re.compile(r"[^\W\d_]{3,}")


def batches(files: list[Path], tokenizer: Any, pieces: int) -> Iterator[list[Text]]:
    """Endless. The files take turns, so that a batch is in one language."""
    for stream in itertools.cycle([_texts(path, tokenizer) for path in files]):
        batch: list[Text] = []
        while sum(text.cost() for text in batch) < pieces:
            batch.append(next(stream))
        yield batch


def _texts(path: Path, tokenizer: Any) -> Iterator[Text]:
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if WORD.search(line)]
    if not lines:
        raise SystemExit(f"{path} has no words")
    rng = random.Random(0)
    while True:
        for line in rng.sample(lines, len(lines)):
            tags = [Tag(*word.span()) for word in WORD.finditer(line)]
            [text] = tokenise(tokenizer, [Sentence(line, tags)])
            yield from text.split(LONGEST)
