"""Measures how well the forms of words are found in plain text, against treebanks' gold lemmas.

    python bench/forms.py DATA/treebanks [--lemmas stemmer] [--errors]

Each treebank's sentences are saved as plain text, and `extract` looks for its commonest nouns,
verbs and adjectives. A use is right as far as the treebank gives that form that lemma as often, so
a homograph of another word counts against precision. The figures are means over words.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from common import read_table, run

WORDS = 150


@dataclass
class Treebank:
    text: str
    # Each lemma's forms, in lower case.
    forms: dict[str, Counter[str]]
    words: list[str]


def read_treebank(path: Path) -> Treebank:
    sentences = []
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    content: Counter[str] = Counter()
    for line in path.read_text(encoding="utf-8").splitlines():
        cells = line.split("\t")
        if line.startswith("# text = "):
            sentences.append(line.removeprefix("# text = "))
        elif cells[0].isdigit():
            lemma = cells[2].replace("#", "")
            forms[lemma][cells[1].lower()] += 1
            if cells[3] in ("NOUN", "VERB", "ADJ") and lemma.isalpha():
                content[lemma] += 1
    return Treebank("\n\n".join(sentences), forms, [w for w, _ in content.most_common(WORDS)])


def find_forms(treebank: Treebank, lemmas: str) -> dict[str, Counter[str]]:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as scratch:
        old, new, words, out = (Path(scratch, name) for name in ("old", "new", "words.txt", "out"))
        for path in (old, new):
            path.write_text(treebank.text, encoding="utf-8")
        words.write_text("\n".join(["word", *treebank.words]), encoding="utf-8")
        options = ["--lemmas", lemmas, "--min-uses", "2", "--max-uses", "100000"]
        run("extract", old, new, "--words", words, "--out", out, *options)
        for path in out.glob("data/*/uses.csv"):
            for use in read_table(path):
                start, end = map(int, use["indexes_target_token"].split(":"))
                if use["grouping"] == "old":
                    found[use["lemma"]][use["context"][start:end].lower()] += 1
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path, help="a folder of CoNLL-U files")
    parser.add_argument("--lemmas", default="dictionary")
    parser.add_argument("--errors", action="store_true", help="list the commonest mistakes")
    arguments = parser.parse_args()
    print("treebank: precision and recall by uses, then by distinct forms")
    rows = []
    for path in sorted(arguments.treebanks.glob("*.conllu")):
        treebank = read_treebank(path)
        found = find_forms(treebank, arguments.lemmas)
        figures = []
        wrong: Counter[str] = Counter()
        missed: Counter[str] = Counter()
        for word in treebank.words:
            own, gold = found[word], treebank.forms[word]
            right = own & gold
            by_uses = [right.total() / max(own.total(), 1), right.total() / gold.total()]
            figures.append([*by_uses, len(right) / max(len(own), 1), len(right) / len(gold)])
            wrong.update({f"{word}:{form}": n for form, n in (own - gold).items()})
            missed.update({f"{word}:{form}": n for form, n in (gold - own).items()})
        rows.append([fmean(column) for column in zip(*figures, strict=True)])
        print(f"{path.stem:16}", *(f"{figure:.3f}" for figure in rows[-1]), flush=True)
        if arguments.errors:
            for name, errors in (("wrong", wrong), ("missed", missed)):
                print(f"  {name}:", *(f"{error} {n}," for error, n in errors.most_common(25)))
    print(f"{'mean':16}", *(f"{fmean(column):.3f}" for column in zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
