"""Small array helpers that keep the batch-first memory order."""

from collections.abc import Iterator

import numpy as np

from skgrey._typing import Array, Setting

#: Differences below this share of a series' size are rounding noise.
NOISE = 1e-9
#: Numbers worked on at a time; small enough to stay in the processor's cache.
CHUNK = 65_536


def chunks(n_rows: int, row_size: int, size: int = CHUNK) -> Iterator[slice]:
    """Cut rows into slices of about ``size`` numbers."""
    step = max(1, size // max(1, row_size))
    return (slice(first, first + step) for first in range(0, n_rows, step))


def times(left: Setting, right: Setting) -> Array:
    """Multiply, where broadcasting a column against a row would give C order."""
    return np.multiply(left, right, order="F")


def dot(left: Array, right: Array) -> Array:
    """Sum the products over time, keeping the axis."""
    return np.einsum("...t,...t->...", left, right)[..., None]


def mean(values: Array) -> Array:
    """Average over time, keeping the axis."""
    return values.sum(axis=-1, keepdims=True) / values.shape[-1]


def magnitude(values: Array) -> Array:
    """Return the mean absolute value of each series, or 1 if it is all zeros."""
    size = mean(np.abs(values))
    return np.where(size > 0, size, 1.0)


def ratio(top: Setting, bottom: Array) -> Array:
    """Divide, with zero wherever the divisor is zero."""
    return top / np.where(bottom == 0, np.inf, bottom)


def join(*parts: Array) -> Array:
    """Concatenate in time."""
    batch = np.broadcast_shapes(*(part.shape[:-1] for part in parts))
    joined = np.empty((*batch, sum(part.shape[-1] for part in parts)), order="F")
    first = 0
    for part in parts:
        joined[..., first : first + part.shape[-1]] = part
        first += part.shape[-1]
    return joined


def centred_average(values: Array, period: int) -> Array:
    """Average over a cycle, at the times that have half of one on either side."""
    sums = np.cumsum(join(np.zeros(1), values), axis=-1)
    averages = (sums[..., period:] - sums[..., :-period]) / period
    if period % 2 == 0:
        return (averages[..., 1:] + averages[..., :-1]) / 2
    return averages


def previous(values: Array) -> Array:
    """Delay by one step, repeating the first value."""
    return join(values[..., :1], values[..., :-1])


def last_known(values: Array) -> Array:
    """Return the position of the latest value at each time, or 0 before any."""
    positions = np.arange(values.shape[-1])
    return np.maximum.accumulate(np.where(np.isnan(values), 0, positions), axis=-1)


def hold(values: Array) -> Array:
    """Replace each NaN with the last value before it."""
    if not np.isnan(values).any():
        return values
    return np.take_along_axis(values, last_known(values), axis=-1)


def hold_both_ways(values: Array) -> Array:
    """Do the same, and give the first value to the NaNs before it."""
    return hold(hold(values)[..., ::-1])[..., ::-1]
