"""Holding out the last times of a table, and predicting them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base import Baselines, Folds, Method, Needs, PanelFit, Points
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
        cls,
        table: Table,
        drivers: Table | None,
        strict: bool,
        size: int,
        together: bool,
    ) -> "Holdout":
        """Take each id's last observed times or, ``together``, those of the table."""
        observed = ~np.isnan(table.values).all(axis=0)
        ticks = table.ticks[observed].astype(np.int64)
        n_ids = len(table.counts)
        counts = np.bincount(table.owners[observed], minlength=n_ids)
        if size >= counts.max():
            raise ValueError(
                f"test_size is {size:,}, and y has values at only {counts.max():,} "
                "times, so nothing is left to fit. Lower test_size."
            )
        if together:
            last = np.tile(np.unique(ticks)[-size:], (n_ids, 1))
        else:
            ends = counts.cumsum()[:, None]
            rows = np.maximum(ends + np.arange(-size, 0), ends - counts[:, None])
            last = ticks[rows.clip(max=len(ticks) - 1)]
        return cls(table, drivers, strict, np.tile(last, (len(table.columns), 1)))

    def without_drivers(self) -> "Holdout":
        return self if self.drivers is None else replace(self, drivers=None)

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

    def fit(self, method: Method) -> PanelFit:
        return PanelFit.of(method, self.past(method.needs()))

    def joined(self, fitted: Array, forecasts: Array) -> Array:
        """Give each observation its fit or, of ``(series, time)``, its forecast."""
        series = np.arange(len(self.ticks)).repeat(self.ticks.shape[1])
        ahead = Points(self.table, series, self.ticks.ravel(), forecasts.ravel())
        return np.where(self.held_out, ahead.at(self.points), fitted)

    def baselines(self, period: int | None) -> dict[str, Array]:
        """Predict by the last value and, where there are seasons, the last cycle."""
        panel = Needs(spacing="auto").panel(self.table, None, strict=False)
        stop = panel.stretches.count_until(self.ticks[:, 0] - 1)
        series = self.points.series
        offsets = np.searchsorted(series, panel.series)
        n_before = np.arange(len(series)) - offsets[series]
        # A fit is the forecast from the point before, and the first point fits itself.
        n_known = np.minimum(n_before, stop[series]).clip(1)
        sound = panel.usable[series] & (stop[series] > 0)
        folds = Folds(panel, series[sound], n_known[sound])
        elapsed = self.points.ticks[sound] - folds.origins
        steps = (elapsed // panel.stretches.step[folds.rows])[:, None]
        found = Baselines.of(folds, steps, period)
        forecasts = {"naive": found.naive}
        if found.seasonal.any():
            forecasts["seasonal_naive"] = np.where(steps, found.yardstick, found.naive)
        aligned = {name: np.full(len(series), np.nan) for name in forecasts}
        for name, values in forecasts.items():
            aligned[name][sound] = values[:, 0]
        return aligned


def fitted_values(panel_fit: PanelFit, wanted: Points) -> Array:
    """Return the fits at some points, blank where a time was only history for lags."""
    fitted = panel_fit.fitted_points()
    is_history = panel_fit.points(
        lambda fit: np.arange(fit.batch.length) < fit.n_unfitted()[:, None]
    )
    values = np.where(is_history.values, np.nan, fitted.values)
    return replace(fitted, values=values).at(wanted)
