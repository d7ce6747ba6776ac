"""Integers that stand for periods. 201912 is followed by 202001, not by 201913."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.limits import MAX_LENGTH
from skgrey.panel.times import _calendar as calendar

_LAST_WEEK = 53
#: Weekly data that crosses a new year has a week at least as late as this.
_LATE_WEEK = 40


@dataclass(frozen=True)
class Code:
    """A year, followed by a fixed number of digits for a part of it."""

    digits: int
    build: Callable[[Array, Array], pd.Index]

    def read(self, numbers: Array) -> pd.Index | None:
        """Return the times, or None unless every number stands for one."""
        years, parts = np.divmod(numbers, 10**self.digits)
        if not calendar.are_years(years):
            return None
        times = self.build(years, parts)
        return None if times.hasnans else times


def _days(years: Array, parts: Array) -> pd.Index:
    text = (years * 10_000 + parts).astype(str)
    dates = pd.to_datetime(text, format="%Y%m%d", errors="coerce")
    # Dates at the ends of months, quarters or years are no fixed number of days apart.
    if dates.nunique() > 1 and not dates.hasnans and calendar.day_of_month(dates):
        return dates
    return dates.to_period("D")


def _fiscal_years(years: Array, parts: Array) -> pd.Index:
    return pd.Index(years).where(parts == (years + 1) % 100)


HALF_YEARS = Code(1, calendar.half_years)
QUARTERS = Code(1, calendar.quarters)
MONTHS = Code(2, calendar.months)
WEEKS = Code(2, calendar.weeks)
FISCAL_YEARS = Code(2, _fiscal_years)
DAYS = Code(4, _days)


def find_code(labels: pd.Index, name: str) -> Code | None:
    """Return the code in which integer labels are written, if there is one."""
    is_plain_range = isinstance(labels, pd.RangeIndex) and labels.name is None
    if is_plain_range and labels[0] < MAX_LENGTH:
        return None  # the row numbers of part of a series
    numbers = labels.to_numpy(np.int64)
    digits = len(str(numbers[0])) - 4
    if digits not in (1, 2, 4):
        return None
    years, parts = np.divmod(numbers, 10**digits)
    if not calendar.are_years(years):
        if digits == 2:
            _check_not_short_dates(numbers, name)
        return None
    code: Code | None
    if digits == 1:
        code = _one_digit_code(years, parts)
    elif digits == 2:
        code = _two_digit_code(years, parts, name)
    else:
        code = DAYS
    return code if code and code.read(numbers) is not None else None


def _check_not_short_dates(numbers: Array, name: str) -> None:
    if np.ptp(numbers // 100) == 0:
        return  # within one month, dates count as plain numbers do
    dates = pd.to_datetime(numbers.astype(str), format="%y%m%d", errors="coerce")
    if not dates.hasnans:
        raise ValueError(
            f"{name} has times such as {numbers[0]}, which look like dates without a "
            "century. Convert them with pd.to_datetime(..., format='%y%m%d')."
        )


def _one_digit_code(years: Array, parts: Array) -> Code:
    halves = np.ptp(years) > 0 and set(parts) == {1, 2}
    return HALF_YEARS if halves else QUARTERS


def _two_digit_code(years: Array, parts: Array, name: str) -> Code | None:
    several_years = np.ptp(years) > 0
    if several_years and calendar.are_fiscal(years, parts):
        return FISCAL_YEARS
    if parts.min() < 1 or parts.max() > _LAST_WEEK:
        return None
    if several_years:
        _check_one_reading(years, parts, name)
    return MONTHS if parts.max() <= 12 else WEEKS


def _check_one_reading(years: Array, parts: Array, name: str) -> None:
    """Refuse codes for which each reading would invent most of a year."""
    numbers = years * 100 + parts
    if set(parts) == {1, 2, 3, 4}:
        raise ValueError(
            f"{name} has times such as {numbers[0]} that end in 01 to 04 only, so they "
            "may be quarters or months. Write them as '2013Q1' or as '2013-01'."
        )
    if parts.max() <= 12:
        return
    odd = calendar.weeks(years, parts).isna()
    if parts.max() < _LATE_WEEK:
        odd = parts > 12
    if odd.any():
        raise ValueError(
            f"{name} has the time {numbers[odd][0]}, which does not fit the others as "
            "a month or an ISO week. Correct it, or index by dates."
        )
