"""The scale on which the stable equation sees its variables."""

import numpy as np

from skgrey._typing import Array
from skgrey.equations._stable import Stable
from skgrey.kernels.arrays import magnitude


class LogScale:
    """Takes logarithms of the variables that were positive throughout the sample.

    Built from the target ``(series, time)`` and drivers ``(series, driver, time)``.
    """

    def __init__(self, target: Array, drivers: Array, enabled: bool = True) -> None:
        self._lowest = np.fmin.reduce(drivers, axis=-1, keepdims=True)
        #: Shape ``(series, 1)``.
        self.target_logged = enabled & (target.min(axis=-1, keepdims=True) > 0)
        #: Shape ``(series, driver, 1)``.
        self.drivers_logged = enabled & (self._lowest > 0)
        own = _typical(target, self.target_logged)
        others = _typical(drivers, self.drivers_logged)[..., 0]
        # The slopes that keep the target's ratio to the drivers.
        slopes = np.where(others > 0, own / others / drivers.shape[1], 0)
        size = np.where(self.target_logged, 1.0, magnitude(target))
        #: The stable equation, with what it expects on this scale.
        self.equation = Stable(slopes=slopes, size=size)

    def target(self, target: Array) -> Array:
        return np.where(self.target_logged, np.log(target), target)

    def restore(self, target: Array) -> Array:
        return np.where(self.target_logged, np.exp(target), target)

    def drivers(self, drivers: Array) -> Array:
        # A later value may be zero or less; it counts as a tenth of the lowest seen.
        floored = np.maximum(drivers, self._lowest / 10)
        return np.where(self.drivers_logged, np.log(floored), drivers)

    def logged(self, series: int) -> list[int]:
        """Number a series' logged variables, with the target as 0."""
        flags = np.append(self.target_logged[series], self.drivers_logged[series])
        return np.flatnonzero(flags).tolist()


def _typical(values: Array, logged: Array) -> Array:
    """Return how far a variable moves when it grows by 100%; 0 if it has both signs."""
    n_known = np.isfinite(values).sum(axis=-1, keepdims=True)
    means = np.nansum(values, axis=-1, keepdims=True) / n_known
    never_negative = np.fmin.reduce(values, axis=-1, keepdims=True) >= 0
    return np.where(logged, 1.0, never_negative * means)
