"""Times as whole-number ticks, and ticks as labels again."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from pandas import offsets

from skgrey._typing import Array
from skgrey.limits import MAX_LENGTH, MAX_SPARSITY
from skgrey.panel.times._codes import Code
from skgrey.panel.times._cycles import season_of
from skgrey.panel.times._labels import are_integers

#: The tick of a date that lies between an axis' dates.
OFF_GRID = np.iinfo(np.int64).min // 2


@dataclass(frozen=True, eq=False)
class TimeAxis:
    """Integers, which are their own ticks.

    Attributes
    ----------
    coded : bool
        Whether y's own labels were integers that stand for other times, as 201301 does.
    season : int
        The ticks in the calendar's main cycle, or 1 if there is none.

    Examples
    --------
    >>> import numpy as np
    >>> TimeAxis().text(np.array([2013, 2015]))
    '2013, 2015'
    """

    coded: bool = field(default=False, kw_only=True)
    #: How y's labels were decoded, so that later ones are read alike.
    code: Code | None = field(default=None, kw_only=True)

    @property
    def season(self) -> int:
        return 1

    @property
    def is_calendar(self) -> bool:
        """Whether its labels are dates or periods, and not plain numbers."""
        return isinstance(self, PeriodAxis | DateAxis)

    @property
    def days(self) -> float:
        """The mean length of a tick in days, or NaN if that is not known."""
        return np.nan

    def ticks(self, times: pd.Index, name: str) -> Array:
        """Count parsed times, or integers in y's code, along this axis."""
        if self.code and are_integers(times):
            decoded = self.code.read(times.to_numpy(np.int64))
            times = times if decoded is None else decoded
        return self._count(times, name)

    def labels(self, ticks: Array) -> pd.Index:
        """Return the times at these ticks."""
        return pd.Index(ticks, dtype=np.int64)

    def text(self, ticks: Array, most: int = 6) -> str:
        """List the first few labels for a message."""
        listed = ", ".join(self.labels(ticks[:most]).astype(str))
        n_more = len(ticks) - most
        return f"{listed} and {n_more:,} more" if n_more > 0 else listed

    def mismatch(self, times: pd.Index, name: str) -> ValueError:
        """Word the error for times of another kind."""
        own = self.labels(np.zeros(1, int)).dtype
        return ValueError(
            f"{name} has times such as {times[0]} ({times.dtype}), but y has "
            f"{own}. Give both the same kind of index."
        )

    def _count(self, times: pd.Index, name: str) -> Array:
        if not are_integers(times):
            raise self.mismatch(times, name)
        return times.to_numpy(np.int64)


@dataclass(frozen=True, eq=False)
class PeriodAxis(TimeAxis):
    """Periods, whose ticks are the ordinals of their base frequency.

    Examples
    --------
    >>> import pandas as pd
    >>> PeriodAxis(pd.offsets.MonthEnd(3)).season
    12
    """

    freq: pd.DateOffset

    @property
    def season(self) -> int:
        return season_of(self.freq.base)

    @property
    def days(self) -> float:
        first, later = self.labels(np.array([0, 7])).to_timestamp()
        return (later - first) / pd.Timedelta(days=7)

    def labels(self, ticks: Array) -> pd.Index:
        return pd.PeriodIndex.from_ordinals(ticks.astype(np.int64), freq=self.freq)

    def _count(self, times: pd.Index, name: str) -> Array:
        if are_integers(times) and isinstance(self.freq, offsets.YearEnd):
            return times.to_numpy(np.int64) - 1970
        if isinstance(times, pd.DatetimeIndex):
            times = times.to_period(self.freq)
        if not isinstance(times, pd.PeriodIndex) or times.freq.base != self.freq.base:
            raise self.mismatch(times, name)
        return times.asi8


@dataclass(frozen=True, eq=False)
class DateAxis(TimeAxis):
    """Dates, whose ticks count offsets from an origin.

    Examples
    --------
    >>> import pandas as pd
    >>> DateAxis(pd.Timestamp("2020-01-01"), pd.offsets.MonthBegin(3)).season
    4
    """

    origin: pd.Timestamp
    offset: pd.DateOffset

    @property
    def season(self) -> int:
        return season_of(self.offset)

    @property
    def days(self) -> float:
        return self._mean_step / pd.Timedelta(days=1)

    def labels(self, ticks: Array) -> pd.Index:
        steps = np.unique(np.diff(ticks))
        dates = self._as_given(self._dates(ticks))
        if len(steps) > 1 or (steps <= 0).any():
            return dates
        step = int(steps.max(initial=1))
        if dates.freq is None:
            # sktime needs a frequency, but pandas has none for some dates.
            with suppress(ValueError):
                dates = pd.DatetimeIndex(dates, freq=step * self.offset)
        return dates

    def _dates(self, ticks: Array) -> pd.DatetimeIndex:
        if not self._follows_calendar:
            return pd.DatetimeIndex(self.origin + pd.Index(ticks) * self._mean_step)
        low = int(ticks.min())
        grid = self._grid(low, int(ticks.max()))
        step = int(ticks[1] - ticks[0]) if len(ticks) > 1 else 1
        is_even = step > 0 and (np.diff(ticks) == step).all()
        return grid[::step] if is_even else grid[ticks - low]  # a slice keeps the freq

    def _count(self, times: pd.Index, name: str) -> Array:
        if isinstance(times, pd.PeriodIndex) and times.freqstr == "D":
            times = times.to_timestamp()
        if not isinstance(times, pd.DatetimeIndex):
            raise self.mismatch(times, name)
        if (times.tz is None) != (self.origin.tz is None):
            raise self.mismatch(times, name)
        if not self._follows_calendar:
            ticks, rest = divmod(times - self.origin, self._mean_step)
            return np.where(rest == pd.Timedelta(0), ticks, OFF_GRID)
        dates = self._on_wall_clock(times)
        low, high = self._reach(dates, name)
        found = self._grid(low, high).get_indexer(dates)
        return np.where(found < 0, OFF_GRID, found + low)

    def _reach(self, dates: pd.DatetimeIndex, name: str) -> tuple[int, int]:
        """Return two ticks that enclose the dates."""
        start = self._start
        first = min(dates.min(), start)
        last = max(dates.max(), start)
        step = self._mean_step
        if (last - first) / step > MAX_LENGTH * MAX_SPARSITY:
            raise ValueError(
                f"The times in {name}, from {first} to {last}, are not evenly spaced "
                f"or span too many steps of {step}. Use .resample(...).mean() first."
            )
        # Calendar steps vary in length, so the grid reaches somewhat further.
        low = int(1.1 * ((first - start) / step)) - 3 * (first < start)
        high = int(1.1 * ((last - start) / step)) + 3
        return low, high

    def _grid(self, low: int, high: int) -> pd.DatetimeIndex:
        start = self._start
        return pd.date_range(
            start + low * self.offset,
            periods=high - low + 1,
            freq=self.offset,
            unit=start.unit,
        )

    @property
    def _mean_step(self) -> pd.Timedelta:
        return (self._start + 7 * self.offset - self._start) / 7

    @property
    def _follows_calendar(self) -> bool:
        # In pandas 2 a day is a Tick, although the clocks may change within it.
        fixed = isinstance(self.offset, offsets.Tick)
        return not fixed or isinstance(self.offset, offsets.Day)

    @property
    def _start(self) -> pd.Timestamp:
        return self._on_wall_clock(self.origin)

    def _on_wall_clock(self, dates: pd.DatetimeIndex) -> pd.DatetimeIndex:
        """Move to a clock that skips no midnight and does not end in 2262."""
        if not self._follows_calendar:
            return dates
        if self.origin.tz is not None:
            dates = dates.tz_convert(self.origin.tz).tz_localize(None)
        return dates.as_unit("us")

    def _as_given(self, dates: pd.DatetimeIndex) -> pd.DatetimeIndex:
        """Move back to the time zone and unit of y."""
        if self._follows_calendar and self.origin.tz is not None:
            dates = dates.tz_localize(
                self.origin.tz,
                ambiguous=np.ones(len(dates), dtype=bool),
                nonexistent="shift_forward",
            )
        return dates.as_unit(self.origin.unit)


@dataclass(frozen=True, eq=False)
class LateDayAxis(DateAxis):
    """Months on the origin's day, the 29th or 30th, which February may lack."""

    def _grid(self, low: int, high: int) -> pd.DatetimeIndex:
        # Stepping from month to month would stay on the 28th after a February.
        start = self._start
        firsts = pd.date_range(
            start.replace(day=1) + pd.DateOffset(months=low),
            periods=high - low + 1,
            freq="MS",
            unit=start.unit,
        )
        days = np.minimum(start.day, firsts.days_in_month)
        return firsts + pd.to_timedelta(days - 1, unit="D")
