"""Corpora made from the State of the Union addresses, in which the truth is known."""

import random
import re
from collections import Counter
from pathlib import Path

# A file's name, and its text.
Texts = dict[str, str]

# Common nouns of the speeches. Which is planted into which is drawn by the seed.
HOSTS = "budget family school energy freedom industry health income price strength community trade"
DONORS = "war year tax nation law program job world peace future economy history"


def since_1946(data: Path) -> Texts:
    paths = sorted(path for path in (data / "sotu/speeches").iterdir() if path.name >= "1946")
    return {path.name: path.read_text(encoding="utf-8") for path in paths}


def deal(texts: Texts, periods: int, dice: random.Random, each: int | None = None) -> list[Texts]:
    """At random, so that the periods differ by chance alone."""
    names = dice.sample(sorted(texts), len(texts) if each is None else each * periods)
    return [{name: texts[name] for name in names[first::periods]} for first in range(periods)]


def write(texts: Texts, folder: Path) -> Path:
    folder.mkdir(parents=True)
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def middling_words(texts: Texts, count: int) -> list[str]:
    """Long enough to be content words, and too rare to be sampled from."""
    found = Counter(word for text in texts.values() for word in re.findall(r"\b[a-z]{7,}\b", text))
    words = [word for word, uses in sorted(found.items()) if 70 <= uses <= 130]
    words = [word for word in words if not word.endswith(("s", "ed", "ing"))]
    return random.Random(0).sample(words, min(count, len(words)))


def plantings(dice: random.Random) -> list[tuple[str, str, float]]:
    """Twelve hosts, each with a donor and a share from 15% to 50%."""
    hosts, donors = dice.sample(HOSTS.split(), 12), dice.sample(DONORS.split(), 12)
    return [(hosts[at], donors[at], 0.15 + 0.35 * at / 11) for at in range(12)]


def forms_of(noun: str) -> re.Pattern[str]:
    return re.compile(rf"\b({noun}s?|{noun[:-1]}ies)\b", re.IGNORECASE)


def plant(texts: Texts, host: str, donor: str, share: float, dice: random.Random) -> float:
    """Overwrites uses of `donor` until they make up `share` of the host's, if it has enough."""
    own = sum(len(forms_of(host).findall(text)) for text in texts.values())
    places = [
        (name, found.start())
        for name, text in texts.items()
        for found in re.finditer(rf"\b{donor}\b", text)
    ]
    chosen = dice.sample(places, min(len(places), round(own * share / (1 - share))))
    for name, start in sorted(chosen, reverse=True):
        texts[name] = texts[name][:start] + host + texts[name][start + len(donor) :]
    return len(chosen) / max(own + len(chosen), 1)


def replace(texts: Texts, host: str, donor: str, dice: random.Random) -> None:
    """Leaves the host as many uses as it had, and all of them foreign."""
    marked = {name: forms_of(host).sub(f"{host} ~", text) for name, text in texts.items()}
    plant(marked, host, donor, 0.5, dice)
    texts |= {name: text.replace(f"{host} ~", "matter") for name, text in marked.items()}
