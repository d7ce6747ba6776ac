"""Telling whether a series has seasons beyond doubt, for warnings and baselines."""

from dataclasses import replace

import numpy as np
from scipy.special import fdtrc

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, dot, mean, ratio
from skgrey.kernels.decomposition import decompose

#: Clear seasons are less likely than this to arise by chance.
CHANCE = 0.002
#: They have at least this share of the variance of the noise.
LEAST_VARIANCE = 0.5
#: They rest on at least this many spare observations.
MIN_SPARE = 3


def is_seasonal(values: Array, observed: Array, periods: Array) -> Array:
    """Mark the ``(row, time)`` rows with clear seasons; ``periods`` has one per row."""
    seasonal = np.zeros(len(values), dtype=bool)
    # A shorter row cannot tell seasons from a slope.
    testable = (periods > 1) & (values.shape[1] >= periods + 2)
    for period in set(periods[testable].tolist()):
        rows = periods == period
        seasonal[rows] = _are_clear(values[rows], observed[rows], period)[:, 0]
    return seasonal


def _are_clear(values: Array, observed: Array, period: int) -> Array:
    parts = decompose(values, observed, period)
    # With its outliers pulled in, the noise would seem smaller than it is.
    parts = replace(parts, values=values[:, -parts.trend.shape[1] :] / parts.unit)
    swings = parts.swings()
    f_ratio = parts.f_ratio(swings)

    # Noise that comes in runs has fewer degrees of freedom.
    errors = parts.errors(swings)
    runs = ratio(dot(errors[:, 1:], errors[:, :-1]), dot(errors, errors)).clip(0)
    free = (1 - runs**2) / (1 + runs**2)
    chance = fdtrc(free * (period - 1), free * parts.n_spare.clip(1), f_ratio)

    above_noise = f_ratio > 1 + LEAST_VARIANCE * mean(parts.counts)
    step = mean(np.abs(np.diff(parts.trend)))
    above_trend = np.ptp(swings, axis=1, keepdims=True) > step + 1e3 * NOISE
    return (chance < CHANCE) & (parts.n_spare >= MIN_SPARE) & above_noise & above_trend
