"""Putting criteria on one scale, weighing them and ranking the rows.

Tables are ``(criterion, row)``.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import entr

from skgrey._typing import Array
from skgrey.kernels.arrays import ratio

#: Values that differ by less than this share of their size are equal.
ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Scale:
    """What is best and worst for each criterion. All arrays are ``(criterion, 1)``."""

    #: Any value from ``low`` to ``high`` is ideal. They differ for a target range.
    low: Array
    high: Array
    #: The fitted value that is farthest from the ideal.
    worst: Array
    is_cost: Array
    is_target: Array

    @classmethod
    def of(cls, values: Array, is_cost: Array, targets: Array | None = None) -> Self:
        """Measure a table. ``targets`` is ``(criterion, 2)``, and NaN for none."""
        if targets is None:
            targets = np.full((len(values), 2), np.nan)
        is_cost = is_cost[:, None]
        is_target = ~np.isnan(targets[:, :1])
        smallest = values.min(axis=-1, keepdims=True)
        largest = values.max(axis=-1, keepdims=True)
        best = np.where(is_cost, smallest, largest)
        low = np.where(is_target, targets[:, :1], best)
        high = np.where(is_target, targets[:, 1:], best)
        worst = np.where(low - smallest > largest - high, smallest, largest)
        return cls(low, high, worst, is_cost, is_target)

    def shortfall(self, values: Array) -> Array:
        """Return the distance from the ideal; a value beyond the best has none."""
        below = np.where(self.is_cost, 0, self.low - values)
        above = np.where(self.is_cost | self.is_target, values - self.high, 0)
        return np.maximum(np.maximum(below, above), 0)

    def varies(self, values: Array) -> Array:
        """Mark the criteria on which some row is better than another."""
        size = np.abs(values).max(axis=-1)
        return np.ptp(self.shortfall(values), axis=-1) > ROUNDING * size

    def by_range(self, values: Array) -> Array:
        """Map the ideal to 1 and the worst to 0."""
        return 1 - ratio(self.shortfall(values), self.shortfall(self.worst))

    def by_ratio(self, values: Array) -> Array:
        """Return x / max for a benefit and min / x for a cost; targets go by range."""
        shares = np.where(
            self.is_cost, ratio(self.low, values), ratio(values, self.high)
        )
        return np.where(self.is_target, self.by_range(values), np.minimum(shares, 1))


def entropies(values: Array) -> Array:
    """Return the entropy of each criterion's shares, which is 1 if they are equal."""
    totals = values.sum(axis=-1, keepdims=True)
    entropy = entr(ratio(values, totals)).sum(axis=-1) / np.log(values.shape[-1])
    return np.where(totals[..., 0] > 0, np.minimum(entropy, 1), 1)


def ranks(grades: Array) -> Array:
    """Rank from 1 for the highest. Equal grades share the better rank: 1, 2, 2, 4."""
    order = np.argsort(-grades)
    is_lower = np.diff(grades[order], prepend=np.inf) < -ROUNDING
    places = np.arange(1, len(grades) + 1)
    ranked = np.empty_like(places)
    ranked[order] = np.maximum.accumulate(np.where(is_lower, places, 0))
    return ranked
