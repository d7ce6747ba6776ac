"""Classical seasonal indices."""

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import mean


def seasonal_indices(values: Array, period: int) -> Array:
    """Return ``(..., period)`` additive indices from two or more whole cycles."""
    sums = np.cumsum(np.insert(values, 0, 0, axis=-1), axis=-1)
    trend = (sums[..., period:] - sums[..., :-period]) / period
    if period % 2 == 0:
        trend = (trend[..., 1:] + trend[..., :-1]) / 2
    first = period // 2
    cycles = np.full(
        (*values.shape[:-1], -(-values.shape[-1] // period) * period), np.nan
    )
    inner = slice(first, first + trend.shape[-1])
    cycles[..., inner] = values[..., inner] - trend
    indices = np.nanmean(cycles.reshape(*values.shape[:-1], -1, period), axis=-2)
    return indices - mean(indices)
