"""The predictive distribution, from which forecasts and quantiles both come."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base._bounds import Bounds


class Spread(Protocol):
    """A model's uncertainty, which a wrapper can put around its own forecast."""

    def quantiles(self, forecast: Array, levels: Array) -> Array:
        """Return ``(row, step, level)`` quantiles around a ``(row, step)`` forecast."""


@dataclass(frozen=True, eq=False)
class Distribution:
    """The distribution of each row's value at each step ahead."""

    unbounded: Array
    bounds: Bounds
    #: Deferred, since most calls want the forecast alone.
    spread: Callable[[], Spread]

    @property
    def forecast(self) -> Array:
        """The median."""
        return self.bounds.clip(self.unbounded)

    def quantiles(self, levels: Array) -> Array:
        return self.bounds.clip(self.spread().quantiles(self.forecast, levels))


@dataclass(frozen=True, eq=False)
class SeasonalSpread:
    """The spread of adjusted values; a value is ``adjusted * factor + offset``."""

    adjusted: Spread
    factor: Array
    offset: Array

    def quantiles(self, forecast: Array, levels: Array) -> Array:
        adjusted = self.adjusted.quantiles(
            (forecast - self.offset) / self.factor, levels
        )
        return adjusted * self.factor[..., None] + self.offset[..., None]


@dataclass(frozen=True, eq=False)
class MeanSpread:
    """The mean of several models' quantiles."""

    spreads: Sequence[Spread]

    def quantiles(self, forecast: Array, levels: Array) -> Array:
        return np.mean(
            [own.quantiles(forecast, levels) for own in self.spreads], axis=0
        )
