"""Filling the blanks inside a series: the one policy that every model shares."""

import numpy as np

from skgrey._typing import Array, Setting
from skgrey.kernels.arrays import NOISE, last_known, ratio

#: The cycles before and after a blank that show what its season is like.
NEARBY_CYCLES = np.array([-3, -2, -1, 1, 2, 3])
#: Seasons count once the square of their t statistic exceeds this.
SEASON_EVIDENCE = 4.0


def between(left: Array, right: Array, share: Setting) -> Array:
    """Interpolate: at steady growth between positive values, and otherwise linearly."""
    with np.errstate(all="ignore"):
        growing = left * (right / left) ** share
    return np.where((left > 0) & (right > 0), growing, left + (right - left) * share)


@np.errstate(all="ignore")
def fill_gaps(values: Array, periods: Array) -> Array:
    """Fill the inner NaNs of ``(row, time)`` values; ``periods`` holds one per row.

    A blank is interpolated between its neighbours. In a seasonal series it then departs
    from that line as the same season does in nearby cycles.
    """
    n = values.shape[1]
    before = last_known(values)
    after = n - 1 - last_known(values[:, ::-1])[:, ::-1]
    rows, times = np.nonzero(np.isnan(values))
    left = before[rows, times]
    right = after[rows, times]
    share = (times - left) / (right - left)
    guesses = between(values[rows, left], values[rows, right], share)

    if (periods > 1).any():
        lowest = np.fmin.reduce(values, axis=1)
        scaled = np.where(lowest[:, None] > 0, np.log(values), values)
        shifts = periods[rows, None] * NEARBY_CYCLES
        at_left, at_blank, at_right = (
            _at(scaled, rows, own[:, None] + shifts) for own in (left, times, right)
        )
        departures = at_blank - at_left - (at_right - at_left) * share[:, None]
        n_cycles = np.isfinite(departures).sum(axis=1)
        season = ratio(np.nansum(departures, axis=1), n_cycles)
        season *= _seasonality(scaled, periods)[rows]
        guesses = np.where(lowest[rows] > 0, guesses * np.exp(season), guesses + season)
        guesses = np.where(lowest[rows] >= 0, np.maximum(guesses, 0), guesses)

    filled = values.copy(order="K")
    filled[rows, times] = guesses
    return filled


def _at(values: Array, rows: Array, times: Array) -> Array:
    """Return the ``(row, k)`` values at these times, or NaN outside the series."""
    inside = (times >= 0) & (times < values.shape[1])
    return np.where(inside, values[rows[:, None], times * inside], np.nan)


def _seasonality(values: Array, periods: Array) -> Array:
    """Weigh, from 0 to 1, the evidence that the changes repeat from cycle to cycle."""
    changes = np.diff(values)
    n_changes = np.isfinite(changes).sum(axis=1, keepdims=True)
    changes -= ratio(np.nansum(changes, axis=1, keepdims=True), n_changes)
    earlier_times = np.arange(changes.shape[1]) - periods[:, None]
    earlier = _at(changes, np.arange(len(values)), earlier_times)
    paired = np.isfinite(changes + earlier)
    now = np.where(paired, changes, 0)
    then = np.where(paired, earlier, 0)
    sizes = np.linalg.norm(now, axis=1) * np.linalg.norm(then, axis=1)
    correlation = ratio(np.vecdot(now, then), sizes).clip(0, 1)
    degrees_of_freedom = (paired.sum(axis=1) - 1).clip(0)
    t_squared = degrees_of_freedom * correlation**2 / (1 + NOISE - correlation**2)
    return (periods > 1) * np.maximum(1 - SEASON_EVIDENCE / t_squared, 0)
