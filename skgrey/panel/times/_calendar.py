"""Periods from a year and the number of a part of it. No such period gives NaT."""

from datetime import date

import numpy as np
import pandas as pd

from skgrey._typing import Array

#: Numbers outside these are not taken for years unless the user says so.
FIRST_YEAR = 1800
LAST_YEAR = 2100
#: The first that may be one where a name or a form suggests it.
EARLIEST_YEAR = 1000


def are_years(numbers: Array, first: int = FIRST_YEAR) -> bool:
    """Tell whether all numbers are whole and could be recent years."""
    recent = (numbers >= first) & (numbers <= LAST_YEAR)
    return bool(len(numbers) and recent.all() and (numbers % 1 == 0).all())


def are_fiscal(years: Array, parts: Array) -> bool:
    """Tell whether each part is the year after, as in 2004-05 or 2004-2005."""
    following = years + 1
    return bool(((parts == following) | (parts == following % 100)).all())


def months(years: Array, parts: Array) -> pd.Index:
    return _periods(years, parts, 12, "M")


def quarters(years: Array, parts: Array) -> pd.Index:
    return _periods(years, parts, 4, "Q")


def half_years(years: Array, parts: Array) -> pd.Index:
    """Return spans of two quarters, since pandas has no half year."""
    return _periods(years, 2 * parts - 1, 4, "2Q")


def weeks(years: Array, parts: Array) -> pd.Index:
    """Return ISO weeks, which run from Monday to Sunday."""
    mondays = list(map(_monday, years.tolist(), parts.tolist()))
    return pd.DatetimeIndex(mondays).to_period("W")


def _monday(year: int, week: int) -> date | None:
    try:
        return date.fromisocalendar(year, week, 1)
    except ValueError:
        return None


def _periods(years: Array, parts: Array, per_year: int, freq: str) -> pd.Index:
    ordinals = (years - 1970) * per_year + parts - 1
    exists = (parts >= 1) & (parts <= per_year)
    return pd.PeriodIndex.from_ordinals(
        np.where(exists, ordinals, pd.NaT.value), freq=freq
    )


def day_of_month(dates: pd.DatetimeIndex) -> int | None:
    """Return the day that all dates share, where a short month has only its last."""
    day = 31 if dates.is_month_end.all() else int(dates.day.max())
    shared = dates.day == np.minimum(day, dates.days_in_month)
    return day if shared.all() else None


def read_decimal_years(numbers: Array, per_year: int = 1) -> pd.Index | None:
    """Read 1965.25 as a quarter and 1965.083 as a month, as R writes them.

    Return None for other numbers, and for whole years unless ``per_year`` is 4 or 12.
    """
    if not (np.isfinite(numbers).all() and are_years(numbers // 1, EARLIEST_YEAR)):
        return None
    if not (per_year in (4, 12) or (numbers % 1).any()):
        return None
    counted = np.rint(12 * numbers)
    if np.abs(12 * numbers - counted).max() > 0.01:
        return None
    years, elapsed = np.divmod(counted.astype(int), 12)
    if per_year == 12 or (elapsed % 3).any():
        return months(years, elapsed + 1)
    return quarters(years, elapsed // 3 + 1)
