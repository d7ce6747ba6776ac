"""Distributions given by their quantiles at fixed levels, along the last axis."""

import numpy as np
from scipy.special import ndtr, ndtri, softmax

from skgrey._typing import Array

#: Even in normal scores, the levels reach far into the tails.
SCORES = np.linspace(-5, 5, 101)
LEVELS = ndtr(SCORES)
#: The probability that each level stands for.
WEIGHTS = softmax(-(SCORES**2) / 2)
_SPACING = SCORES[1] - SCORES[0]


def expectation(table: Array) -> Array:
    return table @ WEIGHTS


def variance(table: Array) -> Array:
    return (table - expectation(table)[..., None]) ** 2 @ WEIGHTS


def distance_from(table: Array, value: Array) -> Array:
    """Return the expected absolute difference between an outcome and a value."""
    return np.abs(table - value[..., None]) @ WEIGHTS


def distance_within(table: Array) -> Array:
    """Return the expected absolute difference between two outcomes."""
    below = WEIGHTS.cumsum() - WEIGHTS / 2
    return table @ (2 * WEIGHTS * (2 * below - 1))


def quantile(table: Array, level: Array) -> Array:
    position = (ndtri(level).clip(SCORES[0], SCORES[-1]) - SCORES[0]) / _SPACING
    cell = np.minimum(position.astype(int), len(SCORES) - 2)
    low, high = _ends(table, cell)
    return low + (high - low) * (position - cell)


@np.errstate(all="ignore")
def probability(table: Array, value: Array) -> tuple[Array, Array]:
    """Return the probability of at most the value, and the density there."""
    n_below = (table <= value[..., None]).sum(axis=-1)
    cell = (n_below - 1).clip(0, len(SCORES) - 2)
    low, high = _ends(table, cell)
    score = SCORES[cell] + _SPACING * (value - low) / (high - low)
    density = np.exp(-(score**2) / 2) / np.sqrt(2 * np.pi) * _SPACING / (high - low)
    inside = (n_below > 0) & (n_below < len(SCORES))
    return np.where(inside, ndtr(score), n_below > 0), np.where(inside, density, 0)


def _ends(table: Array, cell: Array) -> tuple[Array, Array]:
    ends = np.take_along_axis(table, cell[..., None] + np.arange(2), axis=-1)
    return ends[..., 0], ends[..., 1]
