"""The automatic forecast, moved by the drivers' surprises.

A surprise is how far a driver's given value lies from that driver's own forecast.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from skgrey._typing import Array
from skgrey.forecasting.base import BatchFit, Bounds, Spread, automatic_fit
from skgrey.kernels.arrays import hold, hold_both_ways, join, ratio
from skgrey.kernels.elasticity import fit_elasticities
from skgrey.kernels.soft_log import SoftLog

# Set by hand; ``benchmarks/yearly_drivers.py`` measures the coverage that they give.
#: Forecast errors keep this power of the share that the fit left unexplained.
CARRIED_OVER = 0.7
#: The weight of another model's distance from this forecast.
DISAGREEMENT = 0.8


class Influence:
    """Fitted to ``(row, driver, time)`` values, which may be blank at either end."""

    def __init__(self, driverless: BatchFit, history: Array, observed: Array) -> None:
        batch = driverless.batch
        self.driverless = driverless
        self._observed = observed
        self._history = np.nan_to_num(hold_both_ways(history))
        #: Marks the drivers that tell nothing, and must not silence the others.
        self.unused = np.ptp(self._history, axis=-1, keepdims=True) == 0
        self._own_fits = [
            automatic_fit(batch.with_cells(column), Bounds.open(len(batch)))
            for column in self._history.swapaxes(0, 1)
        ]
        self.scale = SoftLog.of(batch.values)
        self.driver_scale = SoftLog.of(self._history)

        # Seasons that two series share say nothing of how one moves the other.
        drivers = np.stack([fit.adjusted for fit in self._own_fits], axis=1)
        target = self.scale.apply(driverless.adjusted)[:, None]
        logs = np.concatenate([self.driver_scale.apply(drivers), target], axis=1)
        known = batch.observed[:, None] & (observed | self.unused)
        known = known.all(axis=1, keepdims=True)
        counted = known[..., 1:] & known[..., :-1]
        self.elasticities = fit_elasticities(np.diff(logs), counted)

    def fitted(self) -> Array:
        expected = np.stack([fit.fitted() for fit in self._own_fits], axis=1)
        surprises = self._observed * self._gap(self._history, expected)
        return self._moved(self.driverless.fitted(), surprises)

    def expected(self, n_steps: int) -> Array:
        """Return each driver's own forecast."""
        return np.stack([fit.forecast(n_steps, None) for fit in self._own_fits], axis=1)

    def surprises(self, future: Array) -> Array:
        """Where a value is not given, the latest surprise is expected to last."""
        logs = self._gap(future, self.expected(future.shape[-1]))
        return hold(join(np.zeros(1), np.where(self.unused, 0, logs)))[..., 1:]

    def forecast(self, future: Array) -> Array:
        driverless = self.driverless.distribution(future.shape[-1], None).unbounded
        return self._moved(driverless, self.surprises(future))

    def _gap(self, given: Array, expected: Array) -> Array:
        return self.driver_scale.apply(given) - self.driver_scale.apply(expected)

    def _moved(self, driverless: Array, surprises: Array) -> Array:
        effect = _weighted(self.elasticities.slopes, surprises)
        moved = self.scale.undo(self.scale.apply(driverless) + effect)
        return np.where(effect == 0, driverless, moved)

    def spread(self, future: Array) -> Spread:
        n_steps = future.shape[-1]
        slopes, doubts, _, unexplained = self.elasticities
        # The drivers narrow the interval only over the steps for which they are given.
        steps = np.arange(1, n_steps + 1)
        given = np.maximum.accumulate(steps * ~np.isnan(future), axis=-1) / steps
        importance = ratio(slopes**2, (slopes**2).sum(axis=1, keepdims=True))
        left = np.minimum(unexplained, 1)[:, None] ** CARRIED_OVER
        return InfluenceSpread(
            scale=self.scale,
            driverless=self.driverless.forecast(n_steps, None),
            driverless_spread=self.driverless.spread(n_steps, None),
            centre=self.forecast(future),
            variance_left=1 - (1 - left) * _weighted(importance, given),
            slope_variance=_weighted(doubts, self.surprises(future) ** 2),
        )


@dataclass(frozen=True, eq=False)
class InfluenceSpread:
    """The driverless spread, less what the drivers explain. Arrays are (row, step)."""

    scale: SoftLog
    driverless: Array
    driverless_spread: Spread
    centre: Array
    variance_left: Array
    slope_variance: Array

    def quantiles(self, forecast: Array, levels: Array) -> Array:
        scale = self.scale
        # The level comes first, so that the other axes line up with the scale's.
        plain = self.driverless_spread.quantiles(self.driverless, levels)
        reach = scale.apply(np.moveaxis(plain, -1, 0)) - scale.apply(self.driverless)
        distance = scale.apply(forecast) - scale.apply(self.centre)
        doubt = self.slope_variance + (DISAGREEMENT * distance) ** 2
        scores = ndtri(levels)[:, None, None]
        width = np.sqrt(self.variance_left * reach**2 + scores**2 * doubt)
        quantiles = scale.undo(scale.apply(forecast) + np.sign(scores) * width)
        return np.moveaxis(np.where(scores == 0, forecast, quantiles), 0, -1)


def _weighted(weights: Array, values: Array) -> Array:
    """Sum ``(row, driver, step)`` values over the drivers."""
    return np.einsum("rd,rds->rs", weights, values)
