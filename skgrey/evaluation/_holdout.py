"""Holding out the last times of a table, and predicting them."""

from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base import Baselines, Folds, Needs, PanelFit, Points
from skgrey.panel import Panel, Table
from skgrey.results import Observations


@dataclass(frozen=True, eq=False)
class Holdout:
    table: Table
    drivers: Table | None
    strict: bool
    #: The times that are held out, as ``(series, time)``.
    ticks: Array

    @classmethod
    def of(
        cls, table: Table, drivers: Table | None, strict: bool, size: int, needs: Needs
    ) -> "Holdout":
        """Take each series' last observed times, or those of all that it needs."""
        observed = ~np.isnan(table.values)
        if needs.joint or needs.paired:
            observed[:] = observed.any(axis=0)
        columns, rows = np.nonzero(observed)
        ticks = table.ticks[rows].astype(np.int64)
        series = columns * len(table.counts) + table.owners[rows]
        counts = np.bincount(series, minlength=len(observed) * len(table.counts))
        if size >= counts.max():
            raise ValueError(
                f"test_size is {size:,}, and y has values at only {counts.max():,} "
                "times, so nothing is left to fit. Lower test_size."
            )
        if needs.pooled:
            last = np.tile(np.unique(ticks)[-size:], (len(counts), 1))
            return cls(table, drivers, strict, last)
        ends = counts.cumsum()[:, None]
        points = np.maximum(ends + np.arange(-size, 0), ends - counts[:, None])
        return cls(table, drivers, strict, ticks[points.clip(max=len(ticks) - 1)])

    def without_drivers(self) -> "Holdout":
        return self if self.drivers is None else replace(self, drivers=None)

    @property
    def knows_drivers(self) -> bool:
        """Whether X has any value for the held-out times."""
        if self.drivers is None:
            return False
        owners = np.resize(self.drivers.numbers_of(self.table), len(self.ticks))
        return bool(np.isfinite(self.drivers.lookup(owners, self.ticks)).any())

    @cached_property
    def points(self) -> Points:
        """Every observation, by series and then by time."""
        table = self.table
        columns, rows = np.nonzero(np.isfinite(table.values))
        series = columns * len(table.counts) + table.owners[rows]
        return Points(table, series, table.ticks[rows], table.values[columns, rows])

    @cached_property
    def held_out(self) -> Array:
        return self.points.ticks >= self.ticks[self.points.series, 0]

    def observations(self) -> Observations:
        points = self.points
        times = self.table.axis.labels(points.ticks).rename(self.table.time_name)
        return Observations(points.series, times, points.values, self.held_out)

    def past(self, needs: Needs) -> Panel:
        """Return the series without those times, as the folds of a backtest are."""
        panel = needs.panel(self.table, self.drivers, self.strict)
        stop = panel.stretches.count_until(self.ticks[:, 0] - 1)
        past = panel.cut(panel.series, np.zeros_like(stop), stop, self.ticks[:, -1])
        past.reject(
            stop < needs.min_length,
            lambda row: (
                f"has {stop[row]} values before the held-out times, and needs at "
                f"least {needs.min_length}. Lower test_size, or give it more history."
            ),
        )
        return past

    def joined(self, fitted: Array, forecasts: Array) -> Array:
        """Give each observation its fit or, of ``(series, time)``, its forecast."""
        series = np.arange(len(self.ticks)).repeat(self.ticks.shape[1])
        ahead = Points(self.table, series, self.ticks.ravel(), forecasts.ravel())
        return np.where(self.held_out, ahead.at(self.points), fitted)

    def baselines(self, period: int | None) -> tuple[dict[str, Array], Array]:
        """Predict by the last value and by the last cycle, and mark seasonal series."""
        panel = Needs(spacing="auto").panel(self.table, None, strict=False)
        stop = panel.stretches.count_until(self.ticks[:, 0] - 1)
        series = self.points.series
        n_before = np.arange(len(series)) - np.searchsorted(series, series)
        # A fit is the forecast from the point before, and the first point fits itself.
        n_known = np.minimum(n_before, stop[series]).clip(1)
        sound = panel.usable[series] & (stop[series] > 0)
        folds = Folds(panel, series[sound], n_known[sound])
        ticks = self.points.ticks[sound]
        step = panel.stretches.step[folds.rows]
        found = Baselines.of(folds, ((ticks - folds.origins) // step)[:, None], period)

        def aligned(values: Array) -> Array:
            everywhere = np.full(len(series), np.nan)
            everywhere[sound] = values
            return everywhere

        forecasts = {"naive": aligned(found.naive[:, 0])}
        if found.seasonal.any():
            # The first cycle has no fit, but for the point that the errors leave out.
            into_fit = (
                (ticks - panel.stretches.start[folds.rows]) // step + 1 - found.periods
            )
            stages = [self.held_out[sound] | (into_fit > 0), into_fit == 0]
            values = [found.seasonal_naive[:, 0], self.points.values[sound]]
            forecasts["seasonal_naive"] = aligned(np.select(stages, values, np.nan))
        return forecasts, np.bincount(folds.rows, found.seasonal, len(panel)) > 0

    def horizon(self, fh: Any) -> Any:
        """Widen a number of steps to take in the blank rows at the end of the table."""
        if not isinstance(fh, Integral):
            return fh
        table = self.table
        latest = np.full(len(table.counts), table.ticks.min())
        np.maximum.at(latest, self.points.series % len(latest), self.points.ticks)
        n_blank = int(((table.ends - latest) // table.steps).min())
        return range(1 - n_blank, int(fh) + 1) if n_blank else fh


def fitted_values(panel_fit: PanelFit, wanted: Points) -> Array:
    """Return the fits at some points, blank where a time was only history for lags."""
    fitted = panel_fit.fitted_points()
    is_history = panel_fit.points(
        lambda fit: np.arange(fit.batch.length) < fit.n_unfitted()[:, None]
    )
    values = np.where(is_history.values, np.nan, fitted.values)
    return replace(fitted, values=values).at(wanted)
