"""Trains `quick` further, to place the words of unlabelled texts as `accurate` does."""

import argparse
from pathlib import Path
from typing import Any

import finished
import torch
import unlabelled
from export import write_adapter, write_head
from loop import Loop
from presets import HEAD_WIDTH, PIECES_A_STEP, PRESETS
from tagged import Text

LEARNING_RATE = 4e-4
MOMENTUM = 0.05


class Agreement(torch.nn.Module):
    """Compares two spaces after the rotation that fits best, which changes no cosine."""

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("products", torch.zeros(HEAD_WIDTH, HEAD_WIDTH))

    def forward(self, student: Any, teacher: Any) -> Any:
        self.products.lerp_(student.detach().T @ teacher, MOMENTUM)
        left, _, right = torch.linalg.svd(self.products)
        return 1 - (student @ (left @ right) * teacher).sum(1).mean()


def sense_vectors(model: Any, texts: list[Text]) -> Any:
    """Standardised within the batch, as sensedrift does within a corpus."""
    vectors = model.encoder(texts)
    standard = (vectors - vectors.mean(0)) / vectors.std(0)
    return torch.nn.functional.normalize(standard @ model.head.weights.T)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quick", type=Path, help="the output of `train.py quick`")
    parser.add_argument("accurate", type=Path, help="the output of `train.py accurate`")
    parser.add_argument("texts", type=Path, nargs="+", help="a file a language, a passage a line")
    parser.add_argument("--out", type=Path, required=True, help="a run found here is resumed")
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--notice", type=Path, action="append", default=[], help="a text's terms")
    options = parser.parse_args()
    if options.out.resolve() in (options.quick.resolve(), options.accurate.resolve()):
        parser.error("--out must be a folder of its own")
    info = finished.head_info(options.quick)
    notices = info["notices"] + [path.read_text(encoding="utf-8") for path in options.notice]

    torch.set_flush_denormal(True)
    student = finished.load(PRESETS["quick"], options.quick)
    teacher = finished.load(PRESETS["accurate"], options.accurate)
    student["agreement"] = Agreement()

    def losses(texts: list[Text], _step: int) -> dict[str, Any]:
        with torch.no_grad():
            wanted = sense_vectors(teacher, texts)
        return {"distance": student.agreement(sense_vectors(student, texts), wanted)}

    loop = Loop(student, LEARNING_RATE, options.out / "checkpoint.pt")
    student.encoder.quantise()
    teacher.encoder.quantise()
    batches = unlabelled.batches(options.texts, student.encoder.tokenizer, PIECES_A_STEP)
    loop.run(batches, losses, options.steps)
    uses = info["training_uses"] + loop.uses
    write_adapter(student.encoder, options.out)
    write_head(student.encoder, student.head.weights, uses, notices, options.out)


if __name__ == "__main__":
    main()
