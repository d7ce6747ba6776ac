"""The level-ratio condition for a grey model."""

import numpy as np

from skgrey._typing import Array


def ratio_limit(n: int) -> float:
    """Return the largest admissible ratio between neighbours among n points."""
    return float(np.exp(2 / (n + 1)))


def ratio_shift(values: Array) -> Array:
    """Return the smallest constant that, added to a series, passes the ratio test."""
    limit = ratio_limit(values.shape[-1])
    high = np.maximum(values[..., 1:], values[..., :-1])
    low = np.minimum(values[..., 1:], values[..., :-1])
    # Solve (high + shift) / (low + shift) = limit for the worst pair of neighbours.
    needed = (high - limit * low).max(axis=-1, keepdims=True) / (limit - 1)
    return np.maximum(needed, 0)
