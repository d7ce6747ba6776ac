"""Scaling the columns of a table."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, ratio

#: A column whose spread is below this share of its size is constant.
CONSTANT = 1e-4 * NOISE


@dataclass(frozen=True, eq=False)
class Scaling:
    """``(value - centre) * gain``. A constant column has gain 0, and so no effect."""

    centre: Array
    gain: Array

    @classmethod
    def standard(cls, values: Array, weights: Array, centred: bool = True) -> Self:
        """Scale to a root mean square of 1, about the mean or about zero."""
        shares = weights / weights.sum()
        centre = shares @ values if centred else np.zeros(values.shape[1])
        spread = np.sqrt(shares @ np.square(values - centre))
        return cls(centre, _gain(spread, centre))

    @classmethod
    def minmax(cls, values: Array) -> Self:
        """Scale to [0, 1]."""
        return cls(values.min(axis=0), _gain(np.ptp(values, axis=0), values[0]))

    @property
    def n_varying(self) -> int:
        """The number of columns that are not constant, and at least 1."""
        return max(int(np.count_nonzero(self.gain)), 1)

    def apply(self, values: Array) -> Array:
        return (values - self.centre) * self.gain

    def undo(self, scaled: Array) -> Array:
        return self.centre + ratio(1.0, self.gain) * scaled


def _gain(spread: Array, size: Array) -> Array:
    return 1 / np.where(spread > CONSTANT * np.abs(size), spread, np.inf)
