"""Fitting an equation with drivers at fixed or searched lags."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.equations._drivers import DriverEquation
from skgrey.kernels.lags import delay, search_lags, vary

MIN_ROWS = 4


@dataclass(frozen=True, eq=False)
class Lagged:
    """A target ``(series, time)`` and drivers that start ``lead`` steps before it."""

    equation: DriverEquation
    y: Array
    drivers: Array
    lead: int
    #: The lags to try for each driver.
    options: list[range]
    #: The ``(series, driver)`` lags that need no evidence.
    expected: Array | int = 0
    #: Fit only on the rows that all candidates were scored on.
    same_rows: bool = False
    #: Lags that were chosen by another equation.
    chosen: Array | None = None

    @cached_property
    def begin(self) -> Array:
        """The position of each driver's first value."""
        return np.isfinite(self.drivers).argmax(axis=-1) - self.lead

    @cached_property
    def longest(self) -> Array:
        """The longest lags that leave enough rows to compare candidates on."""
        spare = self.y.shape[-1] - (len(self.options) + MIN_ROWS) - self.begin
        low, high = (
            np.array([o[end] for o in self.options], dtype=int) for end in (0, -1)
        )
        return spare.clip(low, high)

    def start(self, lags: Array) -> Array:
        """Return the first position at which every lagged driver is known."""
        return (self.begin + lags).max(axis=-1, initial=0)

    def _first(self, lags: Array) -> Array:
        return np.minimum(self.start(lags), self.y.shape[-1] - 2)[:, None, None]

    def _score(self, lags: Array) -> Array:
        expected = np.broadcast_to(self.expected, self.begin.shape)[:, None]
        moved = (lags != expected).sum(axis=-1)
        drivers = delay(self.drivers, lags, self.lead)
        scores = self.equation.score(
            self.y[:, None], drivers, self._first(self.longest), moved
        )
        return np.where((lags <= self.longest[:, None]).all(axis=-1), scores, np.nan)

    @cached_property
    def lags(self) -> Array:
        if self.chosen is not None:
            return self.chosen
        return search_lags(self._score, self.options, len(self.y), self.drivers.size)

    def lag_scores(self) -> Array:
        """Return ``(series, driver, lag)`` scores, the other drivers keeping theirs."""
        scores = np.full((*self.lags.shape, self.lead + 1), np.nan)
        for driver, own in enumerate(self.options):
            scores[:, driver, own] = vary(
                self._score, self.lags, driver, own, self.drivers.size
            )
        return np.where(np.isfinite(scores), scores, np.nan)

    @cached_property
    def first(self) -> Array:
        return self._first(self.longest if self.same_rows else self.lags)

    @cached_property
    def coef(self) -> Coefficients:
        drivers = delay(self.drivers, self.lags[:, None], self.lead)
        return self.equation.fit(self.y[:, None], drivers, self.first)

    def path(self, drivers: Array) -> Array:
        """Return the fit and the forecasts, as far as the drivers reach."""
        delayed = delay(drivers, self.lags[:, None], self.lead)
        return self.equation.path(self.coef, self.y[:, None], delayed, self.first)[:, 0]
