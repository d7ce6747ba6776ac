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
    if np.ndim(order) == 0:
        first = values[..., :1]
        later = values[..., 1:]
        if order == 0:
            return values
        if order == 1:
            return recur(first, discount, later, later.shape[-1])
        if order == -1:
            return join(first, later - times(discount, values[..., :-1]))
    return _binomial_series(values, order, discount)


def _binomial_series(values: Array, order: Setting, discount: Setting) -> Array:
    # The ones give each order and each discount its own copy of the values.
    total = times(np.ones(np.broadcast(order, discount).shape), values)
    weight: Setting = 1.0
    for lag in range(1, values.shape[-1]):
        weight = weight * discount * ((order + lag - 1) / lag)
        total[..., lag:] += times(weight, values[..., :-lag])
    return total


def background(accumulated: Array, weight: Setting = 0.5) -> Array:
    """Return ``weight X(k) + (1 - weight) X(k-1)`` for k = 2..n."""
    return accumulated[..., :-1] + times(weight, np.diff(accumulated))
