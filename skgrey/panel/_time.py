"""Time labels as whole-number ticks."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.frequencies import to_offset

from skgrey._typing import Array
from skgrey.limits import MAX_LENGTH, MAX_SPARSITY

#: The tick of a date that lies between an axis' dates.
OFF_GRID = np.iinfo(np.int64).min // 2

_YEAR = r"(-?\d+)(?:\.0*)?\s*(?:年度?)?"
_MONTH = r"(\d{4})\s*[-/年]\s*(\d{1,2})\s*月?份?"
_QUARTER = r"(\d{4})\s*[-年]?\s*[Qq第]\s*([1-4])\s*(?:季度)?"
_DAY = r"(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})日?([ T].*)?"


def is_native(labels: pd.Index) -> bool:
    """Tell whether the labels are integers, periods or dates already."""
    return labels.dtype.kind in "iuM" or isinstance(labels, pd.PeriodIndex)


def as_text(labels: pd.Index) -> pd.Index:
    """Return the labels as text, with full-width characters made plain."""
    return labels.astype(str).str.normalize("NFKC").str.strip()


def parse_times(labels: pd.Index, name: str) -> pd.Index:
    """Turn labels as users type them into integers, periods or dates."""
    if labels.dtype == object or isinstance(labels, pd.CategoricalIndex):
        labels = pd.Index(labels.tolist())
    if not is_native(labels):
        labels = _parse_text(as_text(labels), name)
    if labels.dtype.kind not in "iu" or isinstance(labels, pd.RangeIndex):
        return labels
    labels = labels.astype(np.int64)
    # 201912 is followed by 202001, so such numbers cannot be counted as they are.
    for first, last, form, unit in (
        (190001, 210012, "%Y%m", "M"),
        (19000101, 21001231, "%Y%m%d", "D"),
    ):
        if first <= labels.min() and labels.max() <= last:
            dates = pd.to_datetime(labels.astype(str), format=form, errors="coerce")
            if not dates.hasnans:
                return dates.to_period(unit)
    return labels


def _parse_text(text: pd.Index, name: str) -> pd.Index:
    matches = {p: text.str.fullmatch(p) for p in (_YEAR, _MONTH, _QUARTER, _DAY)}
    pattern = max(matches, key=lambda p: matches[p].sum())
    readable = matches[pattern]
    if readable.all():
        parts = text.str.extract(f"^{pattern}$", expand=True).fillna("")
        if pattern == _YEAR:
            return pd.Index(parts[0].astype(np.int64).to_numpy())
        if pattern == _QUARTER:
            return pd.PeriodIndex(list(parts[0] + "Q" + parts[1]), freq="Q")
        iso = parts[0] + "-" + parts[1].str.zfill(2)
        if pattern == _DAY:
            iso += "-" + parts[2].str.zfill(2) + parts[3]
        dates = pd.to_datetime(list(iso), format="ISO8601", errors="coerce")
        readable = dates.notna()
        if readable.all():
            return dates.to_period("M") if pattern == _MONTH else dates
    raise unreadable_time(text[~readable][0], name)


def unreadable_time(label: Any, name: str) -> ValueError:
    return ValueError(
        f"Cannot read {label!r} in the index of {name} as a time. Use one form "
        "throughout, such as 2013, '2013年', '2013Q1', '2013-01' or '2013-01-31' "
        "(pd.to_datetime converts others), and drop rows of totals or notes. If time "
        "runs across the columns, transpose with .T; in a MultiIndex it comes last."
    )


@dataclass(frozen=True, eq=False)
class TimeAxis:
    """Integers, which are their own ticks."""

    def ticks(self, times: pd.Index, name: str) -> Array:
        if times.dtype.kind not in "iu":
            raise self.mismatch(times, name)
        return times.to_numpy(np.int64)

    def labels(self, ticks: Array) -> pd.Index:
        return pd.Index(ticks, dtype=np.int64)

    def text(self, ticks: Array, most: int = 6) -> str:
        """List the first few labels for a message."""
        listed = ", ".join(self.labels(ticks[:most]).astype(str))
        return listed + (
            f" and {len(ticks) - most:,} more" if len(ticks) > most else ""
        )

    def mismatch(self, times: pd.Index, name: str) -> ValueError:
        return ValueError(
            f"{name} has times such as {times[0]} ({times.dtype}), but y has "
            f"{self.labels(np.zeros(1, int)).dtype}. Give both the same kind of index."
        )


@dataclass(frozen=True, eq=False)
class PeriodAxis(TimeAxis):
    freq: pd.DateOffset

    def ticks(self, times: pd.Index, name: str) -> Array:
        if times.dtype.kind in "iu" and isinstance(self.freq, pd.offsets.YearEnd):
            return times.to_numpy(np.int64) - 1970
        if isinstance(times, pd.DatetimeIndex):
            times = times.to_period(self.freq)
        if not isinstance(times, pd.PeriodIndex) or times.freq.base != self.freq.base:
            raise self.mismatch(times, name)
        return times.asi8

    def labels(self, ticks: Array) -> pd.Index:
        return pd.PeriodIndex.from_ordinals(ticks.astype(np.int64), freq=self.freq)


@dataclass(frozen=True, eq=False)
class DateAxis(TimeAxis):
    origin: pd.Timestamp
    offset: pd.DateOffset

    def ticks(self, times: pd.Index, name: str) -> Array:
        if not isinstance(times, pd.DatetimeIndex) or (times.tz is None) != (
            self.origin.tz is None
        ):
            raise self.mismatch(times, name)
        first, last = min(times.min(), self.origin), max(times.max(), self.origin)
        step = (self.origin + 7 * self.offset - self.origin) / 7
        if (last - first) / step > MAX_LENGTH * MAX_SPARSITY:
            raise ValueError(
                f"The times in {name}, from {first} to {last}, are not evenly spaced "
                f"or span too many steps of {step}. Use .resample(...).mean() first."
            )
        # Calendar steps vary in length, so the grid reaches somewhat further.
        low = int(1.1 * ((first - self.origin) / step)) - 3 * (first < self.origin)
        high = int(1.1 * ((last - self.origin) / step)) + 3
        found = self._grid(low, high).get_indexer(times)
        return np.where(found < 0, OFF_GRID, found + low)

    def labels(self, ticks: Array) -> pd.Index:
        low = int(ticks.min())
        grid = self._grid(low, int(ticks.max()))
        steps = np.unique(np.diff(ticks))
        if len(steps) > 1 or (steps <= 0).any():
            return grid[ticks - low]
        return grid[:: int(steps.max(initial=1))]  # slicing keeps the frequency

    def _grid(self, low: int, high: int) -> pd.DatetimeIndex:
        start = self.origin + low * self.offset
        if isinstance(self.offset, pd.offsets.Day):
            # pandas 2 takes a day as 24 hours, even when the clocks change.
            start = self.origin + pd.DateOffset(days=low * self.offset.n)
        return pd.date_range(
            start,
            periods=high - low + 1,
            freq=self.offset,
            unit=self.origin.unit,
        )


def time_axis(times: pd.Index) -> TimeAxis:
    """Return the axis on which parsed times lie."""
    if isinstance(times, pd.PeriodIndex):
        return PeriodAxis(times.freq)
    if not isinstance(times, pd.DatetimeIndex):
        return TimeAxis()
    if times.freq is not None and times.freq.n > 0:
        return DateAxis(times[0], times.freq)
    dates = times.unique().sort_values()
    return DateAxis(dates[0], _infer_offset(dates))


def _infer_offset(dates: pd.DatetimeIndex) -> pd.DateOffset:
    """Find the coarsest calendar step that all dates share, gaps or not."""
    if freq := pd.DatetimeIndex(dates, freq="infer").freq:
        return freq
    if len(set(dates.time)) > 1:
        return to_offset(
            pd.Timedelta(int(np.gcd.reduce(np.diff(dates.asi8))), dates.unit)
        )
    if (dates.day == dates.days_in_month).all():
        return pd.offsets.MonthEnd()
    if dates.day.nunique() == 1:
        if dates[0].day == 1:
            return pd.offsets.MonthBegin()
        if dates.month.nunique() == 1:
            return pd.DateOffset(years=1)
        if dates[0].day <= 28:
            return pd.DateOffset(months=1)
    if set(dates.day_of_week) == set(range(5)) and (dates[-1] - dates[0]).days > 14:
        return pd.offsets.BusinessDay()
    return pd.offsets.Day()
