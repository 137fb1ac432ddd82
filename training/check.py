"""Checks that transformers with PEFT makes of an exported adapter what the training did."""

import argparse
import sys
from pathlib import Path
from typing import Any

import finished
import torch
from encoder import CLOSING, OPENING
from peft import PeftModel
from presets import PRESETS, Preset
from tagged import Sentence, Tag, Text, tokenise
from transformers import AutoModel
from unlabelled import WORD

SENTENCES = [
    "The plane landed on a level stretch of the river's bank, far from any town.",
    "bank: a financial institution that accepts deposits",
    "He planed the board.",
    "Der Zug der Vögel beginnt, sobald die Tage kürzer und die Nächte kälter werden.",
    "Весь мир следил за тем, как после долгой войны был заключён мир.",
]
LEAST_COSINE = 0.9999


def reference(preset: Preset, folder: Path, texts: list[Text]) -> Any:
    model = PeftModel.from_pretrained(AutoModel.from_pretrained(preset.model), folder).eval()
    vectors = []
    for text in texts:
        pieces = torch.tensor([[OPENING, *text.pieces, CLOSING]])
        layers = model(input_ids=pieces, output_hidden_states=True).hidden_states
        rows = torch.cat([layers[number] for number in preset.read]).mean(0)[1:]
        vectors += [rows[tag.start : tag.end].mean(0) for tag in text.tags]
    return torch.stack(vectors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset", choices=PRESETS)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    preset = PRESETS[options.preset]

    torch.set_grad_enabled(False)
    encoder = finished.load(preset, options.folder).encoder
    sentences = [Sentence(s, [Tag(*word.span()) for word in WORD.finditer(s)]) for s in SENTENCES]
    texts = tokenise(encoder.tokenizer, sentences)
    wanted = reference(preset, options.folder, texts)
    mean, spread = wanted.mean(0), wanted.std(0)

    def cosines() -> Any:
        return torch.cosine_similarity((encoder(texts) - mean) / spread, (wanted - mean) / spread)

    least = cosines().min()
    print(f"Least standardised cosine in f32: {least:.6f}")
    encoder.quantise()
    print(f"Mean standardised cosine in the training's int8: {cosines().mean():.4f}")
    if not least >= LEAST_COSINE:
        sys.exit("The export differs from what was trained.")


if __name__ == "__main__":
    main()
