"""Typed results of a fitted forecaster, worked out as reports and figures ask."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.forecasting.base._baselines import Baselines
from skgrey.forecasting.base._batch_fit import BatchFit
from skgrey.forecasting.base._explaining import Case
from skgrey.forecasting.base._folds import Folds
from skgrey.forecasting.base._history import History
from skgrey.forecasting.base._horizon import horizon_ticks, read_horizon
from skgrey.forecasting.base._method import Method
from skgrey.forecasting.base._panel_fit import PanelFit
from skgrey.forecasting.base._prediction import Readout
from skgrey.kernels.grades import fit_measures
from skgrey.kernels.intervals import central_levels
from skgrey.panel import Table, find_series, series_key, series_keys
from skgrey.results import Forecast, HeldOut, Note, PanelResult, SeriesResult

MAX_ORIGINS = 8


@dataclass(frozen=True, eq=False)
class Results:
    """The ``ResultSource`` of a fit and a horizon."""

    method: Method
    panel_fit: PanelFit
    #: The horizon, as ``(series, time)``.
    ticks: Array
    drivers: Table | None

    def find(self, label: Hashable | None = None) -> Array:
        if label is None:
            return self.panel_fit.panel.series
        return find_series(self.panel_fit.table, label)

    def name(self, series: int) -> Hashable:
        return series_key(self.panel_fit.table, series)

    def variable(self, series: Array) -> Hashable | None:
        source = self.panel_fit.panel.source
        columns, owners = np.divmod(series, source.n_ids)
        variables = source.pairs.variable[columns]
        if np.ptp(owners) or np.ptp(variables):
            return None
        return source.pairs.names[variables[0]]

    def bounds_of(self, series: int) -> Array:
        return np.unique(self.panel_fit.panel.source.with_partner(series))

    @np.errstate(all="ignore")
    def series(self, series: int) -> SeriesResult:
        fit, row = self.panel_fit.locate(series)
        fitted = self.panel_fit.around(series).fitted_points()
        values = fitted.values[fitted.series == series]
        n_steps = np.ceil(self.panel_fit.steps_ahead(self.ticks)[series].max())
        notes = self.panel_fit.notes(series)
        if fit.bounds.may_cut(row, values[values != fit.batch.values[row]]):
            notes.append(Note("clipped"))
        return SeriesResult(
            name=self.name(series),
            times=fit.batch.labels(row),
            actual=fit.batch.actual[row],
            fitted=values,
            n_unfitted=int(fit.n_unfitted()[row]),
            explanation=fit.explain(Case(row, max(int(n_steps), 1), self.drivers)),
            notes=notes,
            uneven=fit.batch.uneven,
        )

    def panel(self) -> PanelResult:
        panel_fit = self.panel_fit
        keys = series_keys(panel_fit.table).to_flat_index()
        return PanelResult(
            names=pd.Index(keys, name="series", tupleize_cols=False),
            n_observed=panel_fit.panel.stretches.counts,
            measures=panel_fit.stack(_fit_measures),
            notes=panel_fit.panel_notes(),
        )

    def forecast(self, coverage: Array, series: int | None = None) -> Forecast:
        panel_fit = self.panel_fit if series is None else self.panel_fit.around(series)
        readout = Readout(np.append(0.5, central_levels(coverage)))
        values, noted = panel_fit.predict_quietly(self.ticks, self.drivers, readout)
        chosen = slice(None) if series is None else series
        values = values[chosen]
        notes = [Note(key) for key, rows in noted.items() if rows[chosen].any()]
        if panel_fit.panel.source.drivers and np.isnan(values).any():
            notes.append(Note("no_forecast"))
        table = panel_fit.table
        return Forecast(
            times=table.axis.labels(self.ticks[chosen].ravel()).rename(table.time_name),
            values=values[..., 0],
            coverage=coverage,
            lower=values[..., 1::2],
            upper=values[..., 2::2],
            reach=float(panel_fit.steps_ahead(self.ticks)[chosen].max()),
            notes=notes,
        )

    def check_forecast(self) -> None:
        self.panel_fit.predict(self.ticks, self.drivers)

    def held_out(self, series: int | None = None) -> HeldOut:
        panel = self.panel_fit.panel
        needs = self.method.needs()
        step = np.ones(1, dtype=int)
        folds = Folds.rolling(panel, needs.min_train, step, MAX_ORIGINS)
        if series is not None:
            # Its other bound comes along, so that the two stay in order.
            folds = folds.take(np.isin(folds.rows, panel.source.with_partner(series)))
        actual = folds.actual(step)[:, 0]
        forecast = folds.forecast(self.method, step)[:, 0]
        kept = np.isfinite(actual + forecast)
        if series is not None:
            kept &= folds.rows == series
        baselines = Baselines.of(folds, step, needs.period)
        return HeldOut(
            series=folds.rows[kept],
            actual=actual[kept],
            forecast=forecast[kept],
            naive=baselines.naive[kept, 0],
            baseline=baselines.yardstick[kept, 0],
            seasonal=baselines.seasonal[kept],
            max_origins=MAX_ORIGINS,
            drivers_known=needs.known_drivers and panel.source.drivers is not None,
        )


def future_ticks(fh: Any, panel_fit: PanelFit) -> Array:
    """Return a horizon as ``(series, time)``, counted from the end of a fit's data."""
    table = panel_fit.table
    horizon = read_horizon(fh, table)
    ticks = horizon_ticks(horizon, History.of(table, None), panel_fit.any_time)
    return np.tile(ticks, (len(table.columns), 1))


def _fit_measures(fit: BatchFit) -> Array:
    """Return ``(row, [error, C, P])``, leaving out each row's lag history."""
    return np.stack(fit_measures(fit.fitted_actual(), fit.fitted()), axis=-1)
