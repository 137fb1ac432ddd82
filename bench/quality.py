"""Measures how right the default answer is: against people's judgments, without change, and with
planted change. Each figure is given for each seed, and as their mean.

    pip install scipy scikit-learn
    python bench/quality.py DATA [--only gold,null] [--seeds 1,2,3] [-- options for compare]
"""

import argparse
import json
import random
import statistics
import tempfile
import unicodedata
from collections.abc import Callable
from pathlib import Path

import speeches
from common import Row, read_table, run, write_table
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score

LANGUAGES = ["en", "de", "sv"]
TRIALS = "gold,small,shuffled,null,dated,planted,threshold,files,groups"

Figures = dict[str, float]


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def correlation(scores: list[float], gold: list[float]) -> float:
    """Spearman's, and 0 where every score is the same."""
    return float(spearmanr(scores, gold).statistic) if len(set(scores)) > 1 else 0.0


def by_language(measure: Callable[[str], Figures]) -> Figures:
    found = {language: measure(language) for language in LANGUAGES}
    figures: Figures = {}
    for name in found["en"]:
        figures |= {f"{name}, {language}": found[language][name] for language in LANGUAGES}
        figures[f"{name}, mean"] = statistics.mean(own[name] for own in found.values())
    return figures


class Trial:
    def __init__(self, data: Path, work: Path, seed: int, options: list[str]) -> None:
        self.data, self.work, self.seed, self.options = data, work, seed, options
        self.dice = random.Random(seed)

    def compare(self, *arguments: str | Path) -> dict[str, Row]:
        """The scored rows of words.tsv, best first."""
        run("compare", *arguments, "--out", self.work / "out", *self.options)
        return {row["word"]: row for row in read_table(self.work / "out/words.tsv") if row["score"]}

    def folders(self, name: str, periods: list[speeches.Texts]) -> list[Path]:
        return [speeches.write(own, self.work / name / f"p{at}") for at, own in enumerate(periods)]

    def against_gold(self, language: str, uses: Path) -> Figures:
        rows = self.compare(uses).values()
        apd = {row["word"]: row["apd"] for row in read_table(self.work / "out/scores.tsv")}
        table = read_table(self.data / f"dwug_{language}/stats/opt/stats_groupings.csv")
        gold = {nfc(row["lemma"]): row for row in table}
        graded = [float(gold[row["word"]]["change_graded"]) for row in rows]
        binary = [gold[row["word"]]["change_binary"] for row in rows]
        right = [row["changed"] == truth for row, truth in zip(rows, binary, strict=True)]
        return {
            "rho of score": correlation([float(row["score"]) for row in rows], graded),
            "rho of apd": correlation([float(apd[row["word"]]) for row in rows], graded),
            "flagged": statistics.mean(row["changed"] == "1" for row in rows),
            "accuracy": statistics.mean(right),
            "majority": max(map(binary.count, "01")) / len(binary),
        }

    def senses(self, language: str) -> Figures:
        found = {
            (row["lemma"], row["identifier"]): row["sense"]
            for row in read_table(self.work / "out/senses.tsv")
        }
        ours, baseline, whole = [], [], []
        for path in (self.data / f"dwug_{language}/clusters/opt").iterdir():
            rows = [row for row in read_table(path) if row["cluster"] != "-1"]
            truth = [row["cluster"] for row in rows]
            labels = [found[nfc(path.stem), row["identifier"]] for row in rows]
            ours.append(adjusted_rand_score(truth, labels))
            baseline.append(adjusted_rand_score(truth, [0] * len(rows)))
            if len(set(truth)) == 1:
                whole.append(len(set(labels)) == 1)
        return {
            "ARI": statistics.mean(ours),
            "ARI of one cluster": statistics.mean(baseline),
            "one-sense words kept whole": statistics.mean(whole),
        }

    def gold(self) -> Figures:
        def measure(language: str) -> Figures:
            figures = self.against_gold(language, self.data / f"dwug_{language}")
            return figures | self.senses(language)

        self.options = [*self.options, "--seed", str(self.seed)]
        return by_language(measure)

    def altered(self, alter: Callable[[list[Row]], list[Row]]) -> Figures:
        def measure(language: str) -> Figures:
            for path in sorted((self.data / f"dwug_{language}").glob("data/*/uses.csv")):
                copy = self.work / language / "data" / path.parent.name / "uses.csv"
                write_table(copy, alter(read_table(path)))
            figures = self.against_gold(language, self.work / language)
            return {name: figures[name] for name in ("rho of score", "rho of apd", "flagged")}

        return by_language(measure)

    def small(self) -> Figures:
        """With 15 uses a period."""

        def draw(rows: list[Row]) -> list[Row]:
            sides = [[row for row in rows if row["grouping"] == period] for period in "12"]
            return [row for side in sides for row in self.dice.sample(side, min(15, len(side)))]

        return self.altered(draw)

    def shuffled(self) -> Figures:
        def shuffle(rows: list[Row]) -> list[Row]:
            periods = self.dice.sample([row["grouping"] for row in rows], len(rows))
            return [row | {"grouping": period} for row, period in zip(rows, periods, strict=True)]

        return self.altered(shuffle)

    def null(self) -> Figures:
        """Documents dealt out at random."""
        texts, figures = speeches.since_1946(self.data), {}
        middling = ["--words", ",".join(speeches.middling_words(texts, 150))]
        for periods, each in [(2, None), (10, None), (2, 4), (10, 4)]:
            name = f"{periods} periods" + (f" of {each} documents" if each else "")
            folders = self.folders(name, speeches.deal(texts, periods, self.dice, each))
            # Eight speeches have too few uses of those words.
            words = ["--min-uses", "10"] if (periods, each) == (2, 4) else middling
            rows = self.compare(*folders, *words).values()
            figures[f"{name}: words"] = float(len(rows))
            figures[f"{name}: flagged"] = statistics.mean(row["changed"] == "1" for row in rows)
            figures[f"{name}: p <= .05"] = statistics.mean(float(row["p"]) <= 0.05 for row in rows)
        return figures

    def dated(self) -> Figures:
        """The speeches get new years at random, so that only what is planted has a date."""
        own = list(speeches.since_1946(self.data).values())
        self.dice.shuffle(own)
        texts = {f"{1900 + at}.txt": text for at, text in enumerate(own)}
        years = {}
        for host, donor, share in speeches.plantings(self.dice):
            years[host] = self.dice.randrange(1915, 1900 + len(own) - 15)
            later = {name: text for name, text in texts.items() if name >= f"{years[host]}"}
            speeches.plant(later, host, donor, share, self.dice)
            texts |= later
        folder = speeches.write(texts, self.work / "texts")
        found = self.compare(folder, "--every", "10", "--words", ",".join(years))
        dated = [(row, years[host]) for host, row in found.items() if row["when"]]
        covered = [float(row["when_low"]) <= year <= float(row["when_high"]) for row, year in dated]
        return {
            "flagged": sum(row["changed"] == "1" for row in found.values()),
            "dated within a period": sum(abs(float(row["when"]) - at) <= 10 for row, at in dated),
            "interval covers the year": statistics.mean(covered or [False]),
            "called abrupt": sum(row["shape"] == "abrupt" for row, _ in dated),
        }

    def planted(self) -> Figures:
        """Between two random halves, among the whole vocabulary."""
        halves = speeches.deal(speeches.since_1946(self.data), 2, self.dice)
        shares = {
            host: speeches.plant(halves[1], host, donor, share, self.dice)
            for host, donor, share in speeches.plantings(self.dice)
        }
        found = self.compare(*self.folders("halves", halves))
        flagged = {word for word, row in found.items() if row["changed"] == "1"}
        sizes = [
            float(found[host]["score"]) / (share / (2 - share)) ** 0.5
            for host, share in shares.items()
            if host in found
        ]
        return {
            "words": len(found),
            "hosts in the top 20": len(shares.keys() & list(found)[:20]),
            "hosts flagged": len(flagged & shares.keys()),
            "others flagged": len(flagged - shares.keys()),
            "score over the formula's": statistics.mean(sizes),
        }

    def threshold(self) -> Figures:
        options = ["--every", "30", "--words", "climate", "--seed", str(self.seed)]
        self.compare(self.data / "sotu/speeches", *options)
        result = json.loads((self.work / "out/run.json").read_text(encoding="utf-8"))
        return {
            " to ".join(result["periods"][at]["name"] for at in pair["periods"]): pair["drift"][
                "threshold"
            ]
            for pair in result["pairs"]
            if pair["periods"][1] == pair["periods"][0] + 1
        }

    def files(self) -> Figures:
        """One file a period, of sentences in a random order."""
        text = " ".join(speeches.since_1946(self.data).values()).replace("\n", " ")
        sentences = sorted({f"{sentence.strip()}." for sentence in text.split(". ")})
        self.dice.shuffle(sentences)
        own = [sentence for sentence in sentences if " freedom " in sentence][:160]
        foreign = [line.replace(" tax ", " freedom ") for line in sentences if " tax " in line]
        rest = [line for line in sentences if "freedom" not in line.lower()]
        figures: Figures = {}
        for size in [30_000, 100_000, 200_000, 3_000_000]:
            count, periods = min(80, size // 1000), []
            for uses in [own[:count], own[80:][: count // 2] + foreign[: count // 2]]:
                lines = uses + self.dice.choices(rest, k=size // 130 - count)
                periods.append({"all.txt": "\n".join(self.dice.sample(lines, len(lines)))})
            scraps = [
                texts | {f"scrap-{name}.txt": self.dice.choice(rest) for name in "abcdefg"}
                for texts in periods
            ]
            for name, texts in [
                (f"{size // 1000} kB", periods),
                (f"{size // 1000} kB, scraps", scraps),
            ]:
                found = self.compare(*self.folders(name, texts), "--words", "freedom")
                figures[f"{name}: flagged"] = float(found["freedom"]["changed"])
        return figures

    def groups(self) -> Figures:
        """One group always has foreign uses of three words, and grows from a fifth of the documents
        to four fifths. Three other words get them in the later period, in both groups."""
        halves = speeches.deal(speeches.since_1946(self.data), 2, self.dice)
        pairs = [(host, donor) for host, donor, _ in speeches.plantings(self.dice)]
        mixed, real = pairs[:3], pairs[3:6]
        rows = []
        for period, (texts, fifths) in enumerate(zip(halves, [1, 4], strict=True)):
            blue = {name: texts[name] for name in list(texts)[: len(texts) * fifths // 5]}
            for host, donor in mixed:
                speeches.replace(blue, host, donor, self.dice)
            texts |= blue
            for host, donor in real if period else []:
                speeches.plant(texts, host, donor, 0.6, self.dice)
            rows += [
                {"half": period, "party": "blue" if name in blue else "red", "text": text}
                for name, text in texts.items()
            ]
        path = self.work / "speeches.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        words = ",".join(host for host, _ in mixed + real)
        figures: Figures = {}
        for name, options in [("pooled", []), ("balanced", ["--balance", "party"])]:
            found = self.compare(path, "--group-column", "half", "--words", words, *options)
            for kind, planted in [("mixed", mixed), ("real", real)]:
                own = [found[host] for host, _ in planted]
                figures[f"{name}, {kind}: flagged"] = sum(row["changed"] == "1" for row in own)
                figures[f"{name}, {kind}: caution"] = sum("party" in row["note"] for row in own)
        return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="the folder that holds dwug_en, dwug_de, dwug_sv and sotu"
    )
    parser.add_argument("--only", default=TRIALS)
    parser.add_argument("--seeds", default="1,2,3", help="of the samples, splits and plants")
    parser.add_argument("options", nargs="*", help="passed on to compare")
    arguments = parser.parse_intermixed_args()
    for name in arguments.only.split(","):
        results: list[Figures] = []
        for seed in arguments.seeds.split(","):
            with tempfile.TemporaryDirectory() as work:
                trial = Trial(arguments.data, Path(work), int(seed), arguments.options)
                results.append(getattr(trial, name)())
        print(f"== {name}")
        for figure in results[0]:
            values = [result[figure] for result in results]
            cells = "".join(f"{value:9.3f}" for value in [*values, statistics.mean(values)])
            print(f"{figure:40}{cells}", flush=True)


if __name__ == "__main__":
    main()
