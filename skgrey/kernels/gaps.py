"""Filling the blanks inside a series: the one policy that every model shares."""

import numpy as np

from skgrey._typing import Array, Setting
from skgrey.kernels.arrays import NOISE, last_known, ratio

#: The cycles before and after a blank that show what its season is like.
NEARBY_CYCLES = np.array([-3, -2, -1, 1, 2, 3])
#: Seasons count once the square of their t statistic exceeds this.
SEASON_EVIDENCE = 4.0
#: Values further apart than this ratio say more by their difference.
STEEPEST = 30.0
#: Numbers that statisticians write for a blank.
BLANK_CODES = np.array([-99, -99.9, -99.99, -999, -999.9, -9999, -99999])


def blank_codes(values: Array) -> Array:
    """Mark the rows whose only negative values are one such number."""
    lowest = np.fmin.reduce(values, axis=1)
    marked = lowest <= BLANK_CODES[0]
    if marked.any():
        marked &= np.isin(lowest, BLANK_CODES)
        marked &= (~(values < 0) | (values == lowest[:, None])).all(axis=1)
    return marked


def between(left: Array, right: Array, share: Setting) -> Array:
    """Interpolate: at steady growth between positive values, and otherwise linearly."""
    line = left + (right - left) * share
    with np.errstate(all="ignore"):
        growing = left * (right / left) ** share
        return _toward(growing, line, np.minimum(left, right), np.maximum(left, right))


def _toward(by_ratio: Array, by_difference: Array, low: Array, high: Array) -> Array:
    """Prefer ratios, but less and less near zero, so that a zero switches nothing."""
    weight = np.minimum(STEEPEST * low / high, 1)
    blend = weight * by_ratio + (1 - weight) * by_difference
    return np.where(low > 0, blend, by_difference)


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

    def season(scaled: Array) -> Array:
        shifts = periods[rows, None] * NEARBY_CYCLES
        at_left, at_blank, at_right = (
            _at(scaled, rows, own[:, None] + shifts) for own in (left, times, right)
        )
        departures = at_blank - at_left - (at_right - at_left) * share[:, None]
        n_cycles = np.isfinite(departures).sum(axis=1)
        usual = ratio(np.nansum(departures, axis=1), n_cycles)
        return usual * _seasonality(scaled, periods)[rows]

    if (periods > 1).any():
        lowest = np.fmin.reduce(values, axis=1)[rows]
        typical = np.nanmean(values, axis=1)[rows]
        scaled = guesses * np.exp(season(np.log(values)))
        guesses = _toward(scaled, guesses + season(values), lowest, typical)
        guesses = np.where(lowest >= 0, np.maximum(guesses, 0), guesses)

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
