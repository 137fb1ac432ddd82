"""Trains a preset's adapter and head on SemCor and WordNet."""

import argparse
import random
from pathlib import Path
from typing import Any

import semcor
import torch
from disguise import Disguise
from encoder import Encoder
from export import write_adapter, write_head
from head import Head
from lessons import Lessons
from loop import Loop
from presets import PIECES_A_STEP, PRESETS
from sense_loss import SenseLoss
from synset_vectors import synset_vectors
from tagged import Text
from wordnet import WordNet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset", choices=PRESETS)
    parser.add_argument("semcor", type=Path, help="SemCor 3.0")
    parser.add_argument("wordnet", type=Path, help="the database folder of WordNet 3.0")
    parser.add_argument("--out", type=Path, required=True, help="a run found here is resumed")
    parser.add_argument("--steps", type=int)
    options = parser.parse_args()
    preset = PRESETS[options.preset]

    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    encoder = Encoder(preset)
    wordnet = WordNet(options.wordnet)
    notices = [(options.semcor / "LICENSE").read_text().strip(), wordnet.notice]
    lessons = Lessons(wordnet, semcor.read(options.semcor, wordnet), encoder.tokenizer)
    disguise = Disguise(lessons.semcor, wordnet, encoder.tokenizer, encoder.table)
    head = Head(encoder.width)
    graph = synset_vectors(wordnet, encoder.tokenizer, encoder.table)
    loss = SenseLoss(wordnet, graph, preset.threshold)

    def losses(batch: list[Text], step: int) -> Any:
        rng = random.Random(step)
        texts = [disguise.apply(text, rng) for text in batch]
        tags = [tag for text in texts for tag in text.tags]
        weights = torch.tensor([lessons.weight(tag) for tag in tags])
        return loss(head(head.standardise(encoder(texts))), tags, weights, step)

    model = torch.nn.ModuleDict({"encoder": encoder, "head": head, "loss": loss})
    loop = Loop(model, preset.learning_rate, options.out / "checkpoint.pt")
    if loop.step == 0:
        encoder.calibrate(next(lessons.batches(2 * PIECES_A_STEP, seed=2)))
    encoder.quantise()
    loop.run(lessons.batches(PIECES_A_STEP, seed=0), losses, options.steps or preset.steps)
    write_adapter(encoder, options.out)
    write_head(encoder, head.weights, loop.uses, notices, options.out)


if __name__ == "__main__":
    main()
