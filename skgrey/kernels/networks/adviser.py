"""The trained network that says how far to trust each of a series' changes.

It gives no forecast, only the settings of a formula. ``benchmarks/train_auto.py``
rebuilds its weights by differentiating this very code, which is why some functions
take their array library from their argument.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.changes import MEMORY

WEIGHTS_FILE = "adviser.npz"
#: With this many other series, what they say gets half its full weight.
HALF_TRUSTED = 4

Weights = Mapping[str, Array]
#: Gives each row of a ``(row, column)`` array the mean of the rows in its pool.
PoolMean = Callable[[Array], Array]


class Advice(NamedTuple):
    """Unbounded scores, each ``(row, width)``; the formulas bring them into range."""

    #: For each change, its weight in the rate and its part in the momentum.
    attention: Array
    carry: Array
    shrinkage: Array
    #: How far the series is expected to stay exactly where it is.
    rest: Array
    #: What is added to the rate and to the momentum, in units of the noise.
    drift: Array
    push: Array
    fade: Array
    persistence: Array
    #: The preference for the exponential law.
    curvature: Array
    #: For the side toward zero and the side away from it.
    scale: Array
    widening: Array
    tail: Array

    @classmethod
    def of(cls, scores: Array) -> "Advice":
        ends = np.cumsum(WIDTHS).tolist()
        return cls(*(scores[:, a:b] for a, b in zip([0, *ends], ends, strict=False)))


#: The scores in each field of the advice.
WIDTHS = MEMORY - 1, MEMORY - 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2


class Company(NamedTuple):
    """The series from which each row may learn."""

    #: Shape ``(row, feature)``: how the row compares with them.
    features: Array
    #: Shape ``(row, 1)``.
    n_others: Array
    mean: PoolMean


@cache
def trained_weights() -> Weights:
    with (files(__package__) / WEIGHTS_FILE).open("rb") as file:
        stored = np.load(file, allow_pickle=False)
        return {name: stored[name].astype(float) for name in stored.files}


def advise(features: Array, company: Company | None, weights: Weights) -> Advice:
    """Judge each row by itself, and then correct that by its company."""
    xp = features.__array_namespace__()

    def linear(name: str, inputs: Array) -> Array:
        return inputs @ weights[name] + weights[f"{name}_bias"]

    def layer(name: str, inputs: Array) -> Array:
        return xp.maximum(linear(name, inputs), 0)

    own = layer("second", layer("first", features))
    scores = linear("scores", own)
    if company is None:
        return Advice.of(scores)
    compared = layer("compare", xp.concat([own, company.features], axis=1))
    shared = company.mean(layer("share", compared))
    informed = layer("inform", xp.concat([compared, shared], axis=1))
    trust = company.n_others**2 / (company.n_others**2 + HALF_TRUSTED**2)
    return Advice.of(scores + trust * linear("correct", informed))


def squash(scores: Array) -> Array:
    """Bring scores between 0 and 1."""
    return (1 + scores.__array_namespace__().tanh(scores / 2)) / 2


def limit(scores: Array, most: float) -> Array:
    """Bring scores between ``-most`` and ``most``, leaving small ones as they are."""
    return most * scores.__array_namespace__().tanh(scores / most)
