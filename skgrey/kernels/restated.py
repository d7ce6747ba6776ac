"""Telling an input that is only the target again, and would give the answer away."""

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE

#: Fewer values than this could agree by chance.
FEWEST_SHARED = 4


@np.errstate(all="ignore")
def restates(inputs: Array, target: Array) -> Array:
    """Mark the ``(column, row)`` inputs that equal the target, but for a logarithm."""
    shared = np.isfinite(inputs + target)
    # A constant is no answer.
    varies = np.fmax.reduce(target) > np.fmin.reduce(target)
    pairs = [(inputs, target)]
    for logarithm in np.log, np.log10, np.log1p:
        pairs += [(logarithm(inputs), target), (inputs, logarithm(target))]
    agree = [np.isclose(*pair, rtol=NOISE, atol=0) | ~shared for pair in pairs]
    found = np.all(agree, axis=2).any(axis=0)
    return found & varies & (shared.sum(axis=1) >= FEWEST_SHARED)
