"""Fits at actual times, which forecast for any time and not in steps."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base._batch_fit import BatchFit, Remark
from skgrey.forecasting.base._bounds import Bounds
from skgrey.forecasting.base._distribution import Spread
from skgrey.forecasting.base._explaining import Case
from skgrey.forecasting.base._growth import GrowthFit
from skgrey.kernels.intervals import series_noise
from skgrey.kernels.seasonality import is_seasonal
from skgrey.kernels.uneven import interpolate, one_step_path
from skgrey.panel import Batch, Table
from skgrey.results import (
    Estimates,
    Explanation,
    Note,
)

#: In days.
CYCLES = 1, 7, 365.25


class UnevenFit(BatchFit):
    """Where a number of steps is asked for, they are those of the evened series."""

    @abstractmethod
    def _at(self, ticks: Array) -> Array:
        """Return the fits or forecasts at ``(row, time)`` ticks."""

    def at(self, ticks: Array) -> Array:
        """Return them with the fallback, and before the bounds."""
        values = self._at(ticks)
        if self.fallback and isinstance(self.fallback.fit, UnevenFit):
            sound = self.fallback.fit.at(ticks[self.replaced])
            values = self._with_fallback(values, sound)
        return np.where(ticks < self.batch.times[:, :1], np.nan, values)

    def _fitted(self) -> Array:
        return self._at(self.batch.times)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._at(self.batch.evened.times(n_steps))

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        evened = self.batch.evened
        return series_noise(evened.values, evened.observed, n_steps)

    def _remarks(self) -> list[Remark]:
        return [Remark("uneven_seasons", self._has_seasons())]

    def _has_seasons(self) -> Array:
        """Mark the rows that repeat by the day, week or year, reading for reading."""
        batch = self.batch
        seasonal = np.zeros(len(batch), dtype=bool)
        days = batch.source.table.axis.days * np.diff(batch.times)
        if np.isnan(days).any():
            return seasonal
        elapsed = days.cumsum(axis=1)
        for cycle in CYCLES:
            # The second cycle starts with the first reading about one cycle on.
            periods = 1 + (elapsed < cycle - days.min(axis=1, keepdims=True) / 2).sum(1)
            periods[2 * periods > batch.length] = 1
            seasonal |= is_seasonal(batch.values, batch.observed, periods)
        return seasonal

    def _time_unit(self, row: int) -> list[Note]:
        """Give the unit of time by an example, unless the labels are numbers."""
        if not self.batch.source.table.axis.is_calendar:
            return []
        first, second = self.batch.labels(row, 0, 2).astype(str)
        gap = np.diff(self.batch.times[row, :2]).item()
        return [
            Note("time_unit", values={"first": first, "second": second, "gap": gap})
        ]


class UnevenGrowthFit(UnevenFit):
    """The automatic forecast of the evened series, read between its steps."""

    def __init__(self, batch: Batch, bounds: Bounds) -> None:
        super().__init__(batch, bounds)
        evened = batch.evened
        resampled = replace(
            batch, variables=evened.values[..., None], observed=evened.observed
        )
        self._growth = GrowthFit(resampled, bounds)

    def _at(self, ticks: Array) -> Array:
        batch = self.batch
        forecast = batch.evened.forecast_at(ticks)
        known = ticks <= batch.evened.end
        if not known.any():
            return forecast
        fitted = one_step_path(batch.values, batch.times)
        return np.where(known, interpolate(fitted, batch.times, ticks), forecast)

    def coefficients(self) -> Coefficients:
        return self._growth.coefficients() | {"even_step": self.batch.evened.step}

    def _explain(self, case: Case) -> Explanation:
        step = float(self.batch.evened.step[case.row, 0])
        notes = [Note("even_steps", values={"step": step}), *self._time_unit(case.row)]
        estimates = Estimates({"even_step": step}, notes=notes)
        return self._growth.explain(case).with_estimates(estimates)
