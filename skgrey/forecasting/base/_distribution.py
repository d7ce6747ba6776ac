"""The predictive distribution, from which forecasts and quantiles both come."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base._bounds import Bounds
from skgrey.kernels.growth import fit_growth
from skgrey.kernels.intervals import series_noise
from skgrey.kernels.seasonal_model import SeasonalModel
from skgrey.kernels.seasonal_noise import seasonal_noise
from skgrey.panel import Batch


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
class MeanSpread:
    """The mean of several models' quantiles."""

    spreads: Sequence[Spread]

    def quantiles(self, forecast: Array, levels: Array) -> Array:
        return np.mean(
            [own.quantiles(forecast, levels) for own in self.spreads], axis=0
        )


def automatic_spread(batch: Batch, n_steps: int) -> Spread:
    """Return the series' own uncertainty, around their automatic forecast."""
    if batch.period == 1:
        return series_noise(batch.values, batch.observed, n_steps)
    model = SeasonalModel.fit(batch.values, batch.observed, batch.period)
    return seasonal_noise(model, fit_growth(model.adjusted).forecast(n_steps))
