"""Forecasting horizons, as users write them and as times of each series."""

from datetime import date, timedelta
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sktime.forecasting.base import ForecastingHorizon

from skgrey._typing import Array
from skgrey.exceptions import warn
from skgrey.forecasting.base._history import History
from skgrey.limits import MAX_CELLS, MAX_HORIZON, MAX_LENGTH
from skgrey.panel import (
    OFF_GRID,
    DateAxis,
    PeriodAxis,
    Table,
    are_years,
    read_times,
    series_name,
)

#: Readings this many steps apart may be rows of another table.
_SPARSE = 10


class Horizon(ForecastingHorizon):
    """A horizon with sktime's meaning."""

    def is_all_out_of_sample(self, cutoff: pd.Index | None = None) -> bool:
        # sktime compares dates as periods, which many calendar steps do not have.
        if self.is_relative or cutoff is None:
            return super().is_all_out_of_sample(cutoff)
        return bool(self.to_pandas()[0] > cutoff[0])


class Steps(Horizon):
    """Plain numbers, which count the data's own steps, such as five years."""


def read_horizon(fh: Any, table: Table) -> Horizon | None:
    """Accept what sktime does, and also times written as text, dates or periods."""
    if fh is None or isinstance(fh, Horizon):
        return fh
    if isinstance(fh, ForecastingHorizon):
        values = fh.to_pandas()
        _refuse_coded_times(values, table)
        return Horizon(values) if fh.is_relative else _at_times(values, table)
    if isinstance(fh, str | date | pd.Period | np.datetime64 | timedelta):
        fh = [fh]
    _check_size(fh, table)
    if (
        isinstance(fh, pd.Index)
        and fh.dtype.kind == "i"
        and _are_times(fh.min(), table)
    ):
        return _at_times(fh, table)  # sktime's interval wrappers pass a test index
    if isinstance(fh, list | tuple | np.ndarray | pd.Index):
        fh = pd.Index(fh)
        if fh.dtype.kind == "m":
            return Horizon(fh)
        if fh.dtype.kind not in "iuf":
            return _at_times(fh, table)
    return Steps(fh)


def read_steps(fh: Any, table: Table) -> Array:
    """Read a horizon that has to be steps after an origin."""
    horizon = read_horizon(fh, table)
    if horizon is not None and horizon.is_relative:
        steps = horizon.to_numpy()
        if steps.dtype.kind == "i" and steps.min() >= 1:
            _check_steps(steps, table)
            return steps
    raise ValueError("fh must count steps after each origin, as in fh=[1, 2].")


def horizon_ticks(fh: ForecastingHorizon, history: History, any_time: bool) -> Array:
    """Return the horizon as ``(id, time)`` ticks, each id counting from its own end."""
    table = history.table
    n_series = len(table.counts) * len(table.columns)
    if len(fh) * n_series > MAX_CELLS:
        raise ValueError(
            f"{len(fh):,} steps for {n_series:,} series exceed the limit of "
            f"{MAX_CELLS:,} values. Forecast the panel in parts."
        )
    values = fh.to_pandas()
    if not fh.is_relative:
        ticks = np.tile(table.axis.ticks(values, "fh"), (len(table.counts), 1))
    elif values.dtype.kind != "i":
        ticks = _after_durations(values, history)
    else:
        steps = values.to_numpy()
        _check_steps(steps, table)
        if isinstance(fh, Steps):
            ticks = history.origins[:, None] + steps * table.steps[:, None]
        else:
            ticks = history.cutoffs[:, None] + steps * _sktime_step(table)
    counts_own_steps = isinstance(fh, Steps) and fh.is_relative
    if not (counts_own_steps or any_time):
        _check_on_steps(ticks, table)
    if counts_own_steps and any_time:
        _warn_of_row_numbers(table)
    _check_begun(ticks, table)
    return ticks


def _warn_of_row_numbers(table: Table) -> None:
    """Steps of one between far and uneven numbers are seldom what is meant."""
    if table.time_name is not None or table.axis.is_calendar or are_years(table.ticks):
        return
    if np.median(np.diff(table.ticks)) > _SPARSE * table.steps.max():
        warn(
            "The index of y is nameless, uneven numbers, which were taken as times. If "
            "they are row numbers left by a filter, use .reset_index(drop=True). If "
            "they are times, name the index."
        )


def _at_times(labels: pd.Index, table: Table) -> Horizon:
    ticks, _ = read_times(labels, "fh", table.axis)
    times = table.axis.labels(ticks)
    if isinstance(times, pd.DatetimeIndex):
        times = pd.DatetimeIndex(times, freq=None)  # sktime takes the cutoff's
    return Horizon(times, is_relative=False)


def _sktime_step(table: Table) -> Array | int:
    """Return the ticks in one step of a ForecastingHorizon."""
    if isinstance(table.axis, DateAxis):
        return table.steps[:, None]
    return table.axis.freq.n if isinstance(table.axis, PeriodAxis) else 1


def _after_durations(durations: pd.Index, history: History) -> Array:
    axis = history.table.axis
    if not axis.is_calendar:
        raise TypeError(
            "y has no dates, so fh must count whole steps, as in fh=[1, 2]."
        )
    cutoffs, numbers = np.unique(history.cutoffs, return_inverse=True)
    ticks = [
        axis.ticks(pd.Index([cutoff + duration for duration in durations]), "fh")
        for cutoff in axis.labels(cutoffs)
    ]
    if (np.array(ticks) == OFF_GRID).any():
        raise ValueError(
            "fh falls between the steps of y. Count steps, as in fh=[1, 2]."
        )
    return np.array(ticks)[numbers]


def _refuse_coded_times(values: pd.Index, table: Table) -> None:
    if table.axis.coded and values.dtype.kind == "i":
        raise ValueError(
            "The index of y holds numbers such as 201301 for dates, which a "
            "ForecastingHorizon, and so each of sktime's wrappers, counts as plain "
            "numbers. Convert it with pd.to_datetime(y.index, format=...) first."
        )


def _last_label(table: Table) -> pd.Index:
    return table.axis.labels(table.ends[:1])


def _is_year(number: int, table: Table) -> bool:
    if not 1000 <= number <= 3000:
        return False
    (last,) = _last_label(table)
    return abs(number - getattr(last, "year", last)) <= 200


def _are_times(nearest: int, table: Table) -> bool:
    return nearest > MAX_HORIZON or _is_year(nearest, table)


def _check_size(fh: Any, table: Table) -> None:
    if isinstance(fh, Integral):
        _check_steps(np.array([fh]), table)
    elif hasattr(fh, "__len__") and not 0 < len(fh) <= MAX_HORIZON + MAX_LENGTH:
        raise ValueError(
            f"fh must hold at least one step and at most {MAX_HORIZON:,} ahead."
        )


def _check_steps(steps: Array, table: Table) -> None:
    nearest = int(steps.min())
    is_unlabelled_year = 1950 <= nearest <= 2100 and table.counts.max() < 100
    if _is_year(nearest, table) or is_unlabelled_year:
        following = table.axis.text(table.ends[:1] + table.steps[:1])
        raise ValueError(
            f"fh counts steps after the last time ({_last_label(table)[0]}), so "
            f"{nearest} is not read as a year. Use fh=[1] for the next step, or in "
            f"predict name the time, as in fh=['{following}'] or a ForecastingHorizon "
            "with is_relative=False."
        )
    if steps.max() > MAX_HORIZON:
        raise ValueError(
            f"fh reaches {steps.max():,} steps ahead; the limit is {MAX_HORIZON:,}."
        )


def _check_on_steps(ticks: Array, table: Table) -> None:
    between = (ticks - table.ends[:, None]) % table.steps[:, None] != 0
    if between.any():
        owner, time = np.argwhere(between)[0]
        latest = table.ends[owner] + np.arange(-1, 2) * table.steps[owner]
        raise ValueError(
            f"{table.axis.text(ticks[owner, time, None])} in fh falls between the "
            f"steps of {series_name(table, owner)} (..., {table.axis.text(latest)}, "
            '...). Ask for times on those steps, or set spacing="actual" in GM11, '
            "GreyVerhulst or AutoGreyForecaster. A ForecastingHorizon counts single "
            "labels, so for sktime's wrappers number the steps with "
            "y.reset_index(drop=True)."
        )


def _check_begun(ticks: Array, table: Table) -> None:
    starts = table.ticks[table.counts.cumsum() - table.counts]
    if (ticks[:, 0] < starts).all():
        raise ValueError(
            f"fh asks for {table.axis.text(ticks[0, :1])}, which is before y starts. "
            "Ask for a time in the sample or after it."
        )
