"""The textbook's seasonal indices, as ``(series, season)`` factors and offsets.

A positive series gets factors whose mean is 1, and any other offsets whose mean is 0.
Seasons are numbered from the first point.
"""

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import centred_average, mean


def mean_indices(values: Array, period: int) -> tuple[Array, Array]:
    """Compare each season's mean with the overall mean, as SGM does."""
    return _indices(values, np.broadcast_to(mean(values), values.shape), period)


def moving_average_indices(values: Array, period: int) -> tuple[Array, Array]:
    """Compare the values with their centred moving average; this needs two cycles."""
    averages = centred_average(values, period)
    margins = [(0, 0), (period // 2, period // 2)]
    return _indices(values, np.pad(averages, margins, constant_values=np.nan), period)


def _indices(values: Array, trend: Array, period: int) -> tuple[Array, Array]:
    positive = values.min(axis=-1, keepdims=True) > 0
    swings = np.where(positive, values / trend, values - trend)
    margins = [(0, 0), (0, -values.shape[-1] % period)]
    cycles = np.pad(swings, margins, constant_values=np.nan)
    indices = np.nanmean(cycles.reshape(len(values), -1, period), axis=1)
    factors = np.where(positive, indices / mean(indices), 1.0)
    offsets = np.where(positive, 0.0, indices - mean(indices))
    return factors, offsets
