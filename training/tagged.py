"""Text whose words are tagged with senses, before and after it is cut into pieces."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Tag(NamedTuple):
    """`start` and `end` count characters in a `Sentence`, and pieces in a `Text`."""

    start: int
    end: int
    lemma: str = ""
    synset: int = -1
    # Words of one inflection can stand in for each other.
    inflection: str = ""


class Sentence(NamedTuple):
    text: str
    tags: list[Tag]


class Text(NamedTuple):
    """Without the model's opening and closing pieces."""

    pieces: list[int]
    tags: list[Tag]

    def cost(self) -> int:
        return len(self.pieces) + 2

    def cut(self, start: int, end: int) -> "Text":
        start = max(start, 0)
        tags = [
            tag._replace(start=tag.start - start, end=tag.end - start)
            for tag in self.tags
            if start <= tag.start and tag.end <= end
        ]
        return Text(self.pieces[start:end], tags)

    def trimmed(self, reach: int) -> "Text":
        """Keeps `reach` pieces before the first tag and after the last."""
        return self.cut(self.tags[0].start - reach, self.tags[-1].end + reach)

    def split(self, longest: int) -> list["Text"]:
        """Equal parts of at most `longest` pieces, less those without a tag."""
        count = -(-len(self.pieces) // longest)
        ends = [len(self.pieces) * part // count for part in range(count + 1)]
        parts = (self.cut(ends[part], ends[part + 1]) for part in range(count))
        return [part for part in parts if part.tags]


def tokenise(tokenizer: Any, sentences: Sequence[Sentence]) -> list[Text]:
    """A tag gets the pieces that it overlaps, and is dropped if there are none."""
    texts = []
    for sentence in sentences:
        encoding = tokenizer.encode(sentence.text, add_special_tokens=False)
        offsets, tags = encoding.offsets, []
        for tag in sentence.tags:
            inside = [at for at, (a, b) in enumerate(offsets) if a < tag.end and b > tag.start]
            if inside:
                tags.append(tag._replace(start=inside[0], end=inside[-1] + 1))
        texts.append(Text(encoding.ids, tags))
    return texts
