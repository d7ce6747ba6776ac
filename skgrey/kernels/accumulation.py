"""Accumulation of any order, and the background value."""

import numpy as np

from skgrey._typing import Array, Setting
from skgrey.kernels.arrays import join, times
from skgrey.kernels.responses import recur


def accumulate(values: Array, order: Setting = 1, discount: Setting = 1) -> Array:
    """Apply ``(1 - discount B) ** -order``, where B delays by one step.

    Order 1 is the running sum, and order ``-r`` undoes order ``r``. A discount below
    1 gives new information priority.
    """
    n = values.shape[-1]
    if np.ndim(order) == 0:
        if order == 0:
            return values
        if order == 1:
            return recur(values[..., :1], discount, values[..., 1:], n - 1)
        if order == -1:
            return join(
                values[..., :1], values[..., 1:] - times(discount, values[..., :-1])
            )
    weight: Setting = 1.0
    total = times(np.ones(np.broadcast(order, discount).shape), values)
    for lag in range(1, n):
        weight = weight * discount * ((order + lag - 1) / lag)  # binomial series
        total[..., lag:] += times(weight, values[..., :-lag])
    return total


def background(accumulated: Array, weight: Setting = 0.5) -> Array:
    """Return ``weight X(k) + (1 - weight) X(k-1)`` for k = 2..n."""
    return accumulated[..., :-1] + times(weight, np.diff(accumulated))
