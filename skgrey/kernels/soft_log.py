"""A logarithm that goes on as a straight line, so that zeros change no method."""

from dataclasses import dataclass

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import magnitude


@dataclass(frozen=True, eq=False)
class SoftLog:
    """``ln(x / knee)`` above the knee, and ``x / knee - 1`` below it."""

    #: Shape ``(..., 1)``.
    knee: Array

    @classmethod
    def of(cls, values: Array) -> "SoftLog":
        """Put the knee below a series that keeps clear of zero, and else within it."""
        lowest = values.min(axis=-1, keepdims=True)
        size = magnitude(values)
        return cls(np.maximum(lowest / 4, np.minimum(size - 16 * lowest, 2 * size)))

    def apply(self, values: Array) -> Array:
        share = values / self.knee
        return np.log(np.maximum(share, 1)) + np.minimum(share - 1, 0)

    def undo(self, logs: Array) -> Array:
        return self.knee * (np.exp(np.maximum(logs, 0)) + np.minimum(logs, 0))
