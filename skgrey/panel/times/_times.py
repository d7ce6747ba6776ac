"""Finding the axis on which time labels lie, and their ticks on it."""

from dataclasses import replace

import numpy as np
import pandas as pd
from pandas.tseries.frequencies import to_offset

from skgrey._typing import Array
from skgrey.panel.times._axes import (
    OFF_GRID,
    DateAxis,
    LateDayAxis,
    PeriodAxis,
    TimeAxis,
)
from skgrey.panel.times._calendar import day_of_month
from skgrey.panel.times._codes import find_code
from skgrey.panel.times._labels import are_integers, parse_times, read_labels

_DAYS_IN_EVERY_MONTH = 28


def read_times(
    labels: pd.Index, name: str, axis: TimeAxis | None = None
) -> tuple[Array, TimeAxis]:
    """Count time labels along a known axis, or along their own.

    Parameters
    ----------
    labels : Index
        Times as the user typed them.
    name : str
        What to call the data in an error.
    axis : TimeAxis, optional

    Returns
    -------
    ticks : array of int
    axis : TimeAxis

    Examples
    --------
    >>> import pandas as pd
    >>> ticks, axis = read_times(pd.Index([20194, 20201]), "y")
    >>> axis.text(ticks + 1), axis.season, axis.coded
    ('2020Q1, 2020Q2', 4, True)
    """
    if axis is None:
        times, axis = _with_own_axis(labels, name)
    else:
        times = _for_axis(labels, name, axis)
    ticks = axis.ticks(times, name)
    between = ticks == OFF_GRID
    if between.any():
        raise ValueError(
            f"{name} has the time {times[between][0]}, which falls between "
            "the time steps of y. Correct it, or resample both to one frequency."
        )
    return ticks, axis


def time_axis(times: pd.Index) -> TimeAxis:
    """Return the axis on which parsed times lie.

    Examples
    --------
    >>> import pandas as pd
    >>> time_axis(pd.to_datetime(["2020-01-31", "2020-02-29", "2020-04-30"])).offset
    <MonthEnd>
    """
    if isinstance(times, pd.PeriodIndex):
        return PeriodAxis(times.freq)
    if not isinstance(times, pd.DatetimeIndex):
        return TimeAxis()
    if times.freq is not None and times.freq.n > 0:
        return DateAxis(times[0], times.freq)
    return _infer_axis(times.unique().sort_values())


def _with_own_axis(labels: pd.Index, name: str) -> tuple[pd.Index, TimeAxis]:
    times = read_labels(labels, name)
    code = find_code(times, name) if are_integers(times) else None
    if code is None:
        return times, time_axis(times)
    times = code.read(times.to_numpy(np.int64))
    return times, replace(time_axis(times), code=code, coded=are_integers(labels))


def _for_axis(labels: pd.Index, name: str, axis: TimeAxis) -> pd.Index:
    """Parse labels the way that y's were: 202005 may be a month, week or number."""
    on_calendar = axis.is_calendar
    # A few decimal years need not show whether they are months or quarters.
    per_year = axis.season if isinstance(axis, PeriodAxis) and not axis.code else 1
    times = read_labels(labels, name, yearly=not on_calendar, per_year=per_year)
    return parse_times(times, name) if on_calendar and not axis.code else times


def _infer_axis(dates: pd.DatetimeIndex) -> DateAxis:
    """Find the coarsest calendar step that sorted dates share, gaps or not."""
    one_time_of_day = len(set(dates.time)) == 1
    day = day_of_month(dates) if one_time_of_day else None
    # pandas would take four such dates for steps of 365 days.
    if day is not None and 1 < day < 31:
        return _mid_month_axis(dates, day)
    if inferred := pd.DatetimeIndex(dates, freq="infer").freq:
        return DateAxis(dates[0], inferred)
    if not one_time_of_day:
        step = int(np.gcd.reduce(np.diff(dates.asi8)))
        return DateAxis(dates[0], to_offset(pd.Timedelta(step, dates.unit)))
    if day is None:
        return DateAxis(dates[0], _daily_offset(dates))
    edge = pd.offsets.MonthBegin() if day == 1 else pd.offsets.MonthEnd()
    return DateAxis(dates[0], edge)


def _mid_month_axis(dates: pd.DatetimeIndex, day: int) -> DateAxis:
    origin = dates[dates.day == day][0]
    if dates.month.nunique() == 1:
        return DateAxis(origin, pd.DateOffset(years=1))
    kind = DateAxis if day <= _DAYS_IN_EVERY_MONTH else LateDayAxis
    return kind(origin, pd.DateOffset(months=1))


def _daily_offset(dates: pd.DatetimeIndex) -> pd.DateOffset:
    weekdays = set(dates.day_of_week)
    if (dates[-1] - dates[0]).days <= 14:
        return pd.offsets.Day()
    if weekdays == set(range(5)):
        return pd.offsets.BusinessDay()
    if len(weekdays) == 1:
        return pd.offsets.Week(weekday=weekdays.pop())
    return pd.offsets.Day()
