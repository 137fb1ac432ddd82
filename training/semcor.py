"""Reads SemCor's tag files: SGML with a token a line and unquoted attributes."""

import re
from pathlib import Path

from tagged import Sentence, Tag
from wordnet import WordNet

TOKEN = re.compile(r"<(?:wf|punc)([^>]*)>([^<]*)<")
CLINGING = {",", ".", ";", ":", "?", "!", ")", "n't"}


def read(folder: Path, wordnet: WordNet) -> list[Sentence]:
    """Tags single words with a single sense, and no names."""
    sentences = []
    for path in sorted(folder.glob("*/tagfiles/*")):
        for source in path.read_text(encoding="latin-1").split("</s>"):
            sentence = _sentence(source, wordnet)
            if sentence.tags:
                sentences.append(sentence)
    return sentences


def _sentence(source: str, wordnet: WordNet) -> Sentence:
    text, tags = "", []
    for attributes, token in TOKEN.findall(source):
        word = token.replace("_", " ").replace("``", '"').replace("''", '"')
        clings = word in CLINGING or word.startswith("'") or token == "''"
        if text and not clings and not text.endswith((' "', "(")) and text != '"':
            text += " "
        start = len(text)
        text += word
        if "lexsn=" not in attributes or "_" in token:
            continue
        fields = dict(pair.split("=", 1) for pair in attributes.split() if "=" in pair)
        stem = fields.get("lemma", "").lower()
        synset = wordnet.by_key.get(f"{stem}%{fields['lexsn']}")
        if synset is not None and "pn" not in fields:
            part = wordnet.synsets[synset].part
            ending = next((end for end in ("ing", "ed", "s") if word.endswith(end)), "")
            inflection = part + ("" if word.lower() == stem else f"-{ending}")
            tags.append(Tag(start, len(text), f"{stem}%{part}", synset, inflection))
    return Sentence(text, tags)
