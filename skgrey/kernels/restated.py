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
    found = np.zeros(len(inputs), dtype=bool)
    for logarithm in np.positive, np.log, np.log10, np.log1p:
        for left, right in (logarithm(inputs), target), (inputs, logarithm(target)):
            found |= ((np.abs(left - right) <= NOISE * np.abs(right)) | ~shared).all(1)
    return found & varies & (shared.sum(axis=1) >= FEWEST_SHARED)
