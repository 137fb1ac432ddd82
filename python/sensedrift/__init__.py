"""Finds the words that changed meaning between periods, and shows how.

`compare` and `senses` take texts to a `Result`, and `load` opens a saved one. `Encoder` gives
vectors for your own spans. `measure`, `cluster`, `ari` and `bias` work on vectors from anywhere.
"""

from ._arrays import Bias, Influence, apd, ari, bias, cluster, cos, jsd, measure, measures
from ._compare import compare, load, senses
from ._encoder import Encoder
from ._native import VERSION
from ._result import Result, Sense, Use

__version__ = VERSION
__all__ = [
    "Bias",
    "Encoder",
    "Influence",
    "Result",
    "Sense",
    "Use",
    "apd",
    "ari",
    "bias",
    "cluster",
    "compare",
    "cos",
    "jsd",
    "load",
    "measure",
    "measures",
    "senses",
]
