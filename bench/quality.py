"""Measures how right the default answer is: against people's judgments, without change, and with
planted change.

    pip install scipy scikit-learn
    python bench/quality.py DATA [--only gold,shuffled,null,planted] [-- options for compare]
"""

import argparse
import random
import re
import statistics
import tempfile
import unicodedata
from pathlib import Path

from common import Row, read_table, run, write_table
from scipy.stats import spearmanr
from sklearn.metrics import adjusted_rand_score

LANGUAGES = ["en", "de", "sv"]
# Common nouns of the speeches. Which is planted into which is drawn by the seed.
HOSTS = "budget family school energy freedom industry health income price strength community trade"
DONORS = "war year tax nation law program job world peace future economy history"


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def correlation(scores: list[float], gold: list[float]) -> float:
    """Spearman's, and 0 where every score is the same."""
    return float(spearmanr(scores, gold).statistic) if len(set(scores)) > 1 else 0.0


class Trial:
    def __init__(self, data: Path, work: Path, seed: int, options: list[str]) -> None:
        self.data, self.work, self.seed, self.options = data, work, seed, options

    def compare(self, *inputs: Path) -> list[Row]:
        run("compare", *inputs, "--out", self.work / "out", *self.options)
        return read_table(self.work / "out/scores.tsv")

    def against_gold(self, language: str, scores: list[Row]) -> dict[str, float]:
        table = read_table(self.data / f"dwug_{language}/stats/opt/stats_groupings.csv")
        gold = {nfc(row["lemma"]): row for row in table}
        graded = [float(gold[row["word"]]["change_graded"]) for row in scores]
        binary = [gold[row["word"]]["change_binary"] for row in scores]
        right = [row["changed"] == truth for row, truth in zip(scores, binary, strict=True)]
        return {
            "rho apd": correlation([float(row["apd"]) for row in scores], graded),
            "rho score": correlation([float(row["score"]) for row in scores], graded),
            "flagged": statistics.mean(row["changed"] == "1" for row in scores),
            "accuracy": statistics.mean(right),
            "majority": max(map(binary.count, "01")) / len(binary),
        }

    def senses(self, language: str) -> dict[str, float]:
        found = {
            (row["lemma"], row["identifier"]): row["sense"]
            for row in read_table(self.work / "out/senses.tsv")
        }
        ours, baseline = [], []
        for path in (self.data / f"dwug_{language}/clusters/opt").iterdir():
            rows = [row for row in read_table(path) if row["cluster"] != "-1"]
            truth = [row["cluster"] for row in rows]
            ours.append(
                adjusted_rand_score(
                    truth, [found[nfc(path.stem), row["identifier"]] for row in rows]
                )
            )
            baseline.append(adjusted_rand_score(truth, [0] * len(rows)))
        return {"ARI": statistics.mean(ours), "ARI of one cluster": statistics.mean(baseline)}

    def gold(self) -> None:
        report(
            [
                self.against_gold(language, self.compare(self.data / f"dwug_{language}"))
                | self.senses(language)
                for language in LANGUAGES
            ]
        )

    def shuffled(self) -> None:
        results, dice = [], random.Random(self.seed)
        for language in LANGUAGES:
            for path in sorted((self.data / f"dwug_{language}").glob("data/*/uses.csv")):
                rows = read_table(path)
                periods = dice.sample([row["grouping"] for row in rows], len(rows))
                dealt = [
                    row | {"grouping": period} for row, period in zip(rows, periods, strict=True)
                ]
                write_table(self.work / language / "data" / path.parent.name / "uses.csv", dealt)
            figures = self.against_gold(language, self.compare(self.work / language))
            results.append({name: figures[name] for name in ("rho apd", "rho score", "flagged")})
        report(results)

    def halves(self) -> list[dict[str, str]]:
        """The speeches since 1946, split at random."""
        paths = sorted(
            path for path in (self.data / "sotu/speeches").iterdir() if path.name >= "1946"
        )
        random.Random(self.seed).shuffle(paths)
        return [
            {path.name: path.read_text(encoding="utf-8") for path in paths[first::2]}
            for first in (0, 1)
        ]

    def compare_halves(self, halves: list[dict[str, str]]) -> list[Row]:
        for name, half in zip("ab", halves, strict=True):
            (self.work / name).mkdir(exist_ok=True)
            for file, text in half.items():
                (self.work / name / file).write_text(text, encoding="utf-8")
        return [row for row in self.compare(self.work / "a", self.work / "b") if row["score"]]

    def null(self) -> None:
        scores = self.compare_halves(self.halves())
        flagged = statistics.mean(row["changed"] == "1" for row in scores)
        small = statistics.mean(float(row["p"]) <= 0.05 for row in scores)
        print(f"{len(scores)} words, {flagged:.2%} flagged, {small:.1%} with p <= .05")

    def planted(self) -> None:
        halves, dice = self.halves(), random.Random(self.seed)
        hosts, donors = dice.sample(HOSTS.split(), 12), dice.sample(DONORS.split(), 12)
        shares = [
            plant(halves[1], host, donor, 0.15 + 0.35 * index / 11, dice)
            for index, (host, donor) in enumerate(zip(hosts, donors, strict=True))
        ]
        ranked = {
            row["word"]: (rank, row) for rank, row in enumerate(self.compare_halves(halves), 1)
        }
        unranked = (len(ranked) + 1, dict.fromkeys(["score", "q", "changed"], "none"))
        for host, donor, share in zip(hosts, donors, shares, strict=True):
            rank, row = ranked.setdefault(host, unranked)
            print(
                f"{host:10} {share:.0%} {donor:8} rank {rank:4} score {row['score']} q {row['q']} changed {row['changed']}"
            )
        top = sum(ranked[host][0] <= 30 for host in hosts)
        flagged = {word for word, (_, row) in ranked.items() if row["changed"] == "1"}
        print(
            f"{len(ranked)} words; {top} hosts in the top 30, {len(flagged & set(hosts))} flagged; also flagged: {sorted(flagged - set(hosts))}"
        )


def plant(texts: dict[str, str], host: str, donor: str, share: float, dice: random.Random) -> float:
    """Overwrites uses of `donor` until they make up `share` of the host's, if it has enough."""
    forms = re.compile(rf"\b({host}s?|{host[:-1]}ies)\b", re.IGNORECASE)
    own = sum(len(forms.findall(text)) for text in texts.values())
    places = [
        (name, found.start())
        for name, text in texts.items()
        for found in re.finditer(rf"\b{donor}\b", text)
    ]
    chosen = dice.sample(places, min(len(places), round(own * share / (1 - share))))
    for name, start in sorted(chosen, reverse=True):
        texts[name] = texts[name][:start] + host + texts[name][start + len(donor) :]
    return len(chosen) / (own + len(chosen))


def report(results: list[dict[str, float]]) -> None:
    print(f"{'':20}" + "".join(f"{name:>7}" for name in [*LANGUAGES, "mean"]))
    for name in results[0]:
        values = [result[name] for result in results]
        print(
            f"{name:20}" + "".join(f"{value:7.3f}" for value in [*values, statistics.mean(values)])
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="the folder that holds dwug_en, dwug_de, dwug_sv and sotu"
    )
    parser.add_argument("--only", default="gold,shuffled,null,planted")
    parser.add_argument("--seed", type=int, default=1, help="of the shuffles, splits and plants")
    parser.add_argument("options", nargs="*", help="passed on to compare")
    arguments = parser.parse_intermixed_args()
    for name in arguments.only.split(","):
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as work:
            getattr(Trial(arguments.data, Path(work), arguments.seed, arguments.options), name)()


if __name__ == "__main__":
    main()
