"""The built-in adapters. Layers count from 1, as in sensedrift."""

from typing import NamedTuple

RANK = 16
HEAD_WIDTH = 192
PIECES_A_STEP = 700


class Preset(NamedTuple):
    model: str
    first_tuned: int
    # The layers whose mean is read. None beyond them is loaded.
    read: range
    learning_rate: float
    steps: int
    # The cosine at which a use is as likely to have a sense as not. None learns it.
    threshold: float | None


PRESETS = {
    "quick": Preset("FacebookAI/xlm-roberta-base", 5, range(10, 12), 6e-4, 1500, None),
    "accurate": Preset("FacebookAI/xlm-roberta-large", 13, range(20, 21), 8e-4, 1100, 0.35),
}
