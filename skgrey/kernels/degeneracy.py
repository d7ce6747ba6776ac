"""Telling a curve that blows up or collapses from one that is merely inaccurate."""

import numpy as np

from skgrey._typing import Array, Setting
from skgrey.kernels.arrays import NOISE, mean
from skgrey.kernels.growth import fit_growth

#: How many steps ahead a curve is judged.
LOOKAHEAD = 5
#: How many ranges of the data it may be from the automatic forecast by then.
TOLERANCE = 8.0
#: A curve with drivers strays far more often, and seldom with reason.
DRIVEN_TOLERANCE = 0.7
#: A fit this many times the largest value has exploded.
EXPLOSION = 100
#: One whose mean is below this share of the data's has collapsed.
COLLAPSE = 0.05


def strays(values: Array, forecast: Array, tolerance: Setting = TOLERANCE) -> Array:
    """Mark the ``(series, step)`` forecasts that leave the automatic one far behind.

    The yardstick is the data's range, or the automatic forecast's own move if larger.
    """
    last = values[:, -1:]
    extent = np.ptp(values, axis=1, keepdims=True) + 1e3 * NOISE * np.abs(last)
    # Nearer to the last value than this, no automatic forecast could condemn it.
    straying = ~(np.abs(forecast - last) <= (tolerance - 1) * extent).all(axis=1)
    if straying.any():
        suspects = np.asfortranarray(values[straying])
        sound = fit_growth(suspects).forecast(forecast.shape[1])
        yardstick = np.maximum(extent[straying], np.abs(sound - last[straying]))
        near = np.abs(forecast[straying] - sound) <= tolerance * yardstick
        straying[straying] = ~near.all(axis=1)
    return straying


def misfits(values: Array, fitted: Array) -> Array:
    """Mark fits that dwarf the data, or that vanish or have the wrong sign."""
    low = values.min(axis=1)
    high = values.max(axis=1)
    size = np.maximum(high, -low)
    fit_size = np.maximum(fitted.max(axis=1), -fitted.min(axis=1))
    exploded = ~(fit_size <= EXPLOSION * size)

    # The first value is given, not fitted.
    sign = (low >= 0) * 1.0 - (high <= 0)
    level = sign * mean(values[:, 1:])[:, 0]
    fit_level = sign * mean(fitted[:, 1:])[:, 0]
    collapsed = (level > NOISE * size) & (fit_level < COLLAPSE * level)
    return exploded | collapsed


def follows_exactly(values: Array, fitted: Array) -> Array:
    """Mark the fits that differ from their data by rounding alone."""
    return (np.abs(fitted - values) <= 1e3 * NOISE * np.abs(values)).all(axis=1)
