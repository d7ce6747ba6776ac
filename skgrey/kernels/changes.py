"""The recent changes of short series, in forms that do not depend on their unit.

Everything here is continuous in the data, through zero as well, and a series and its
negative look alike.
"""

from typing import NamedTuple

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import dot, join, ratio

#: The points that are looked at. Older ones say little more.
MEMORY = 16
#: The weight of a change relative to the next one, before the network has its say.
RECENCY = 0.85
#: The largest factor per step that counts as steady growth.
STEEPEST = 10.0
#: Changes below this share of a series' level are too small to have a shape.
FAINT = 1e-6
#: The share of the level below which a value's growth rate says little.
SMALL = 0.05
_TINY = 1e-18


class Steps(NamedTuple):
    """The changes of ``(row, time)`` windows, as one law measures them."""

    changes: Array
    #: They sum to 1, and are 0 before a series starts.
    weights: Array
    #: Shape ``(row, 1)``: from 0 for changes that are all alike, to 1 for pure noise.
    roughness: Array

    @classmethod
    def of(cls, changes: Array, weights: Array) -> "Steps":
        weights = weights / weights.sum(axis=-1, keepdims=True)
        rate = dot(changes, weights)
        noise = dot(np.abs(changes - rate), weights)
        return cls(changes, weights, noise / (noise + np.abs(rate) + FAINT))


class Changes(NamedTuple):
    """What windows are like. Fields are ``(row, 1)`` unless they say otherwise."""

    last: Array
    #: The recent size of the series, which is the unit of the fields below.
    level: Array
    #: The typical size of a change.
    stride: Array
    #: 1 for a positive series and -1 for a negative one; between if it has both signs.
    side: Array
    #: The same for the last value alone, which is 0 if that is lost in the noise.
    last_side: Array
    exponential: Steps
    linear: Steps
    #: Shape ``(row, feature)``: what the network sees.
    features: Array


def latest_window(values: Array) -> Array:
    """Return the last ``MEMORY`` points, with NaN before a series starts."""
    n_missing = max(MEMORY - values.shape[-1], 0)
    return join(np.full(n_missing, np.nan), values[..., -MEMORY:])


def recent_level(windows: Array) -> Array:
    """Return the size of the latest values, which a fall to zero does not erase."""
    known = ~np.isnan(windows)
    sizes = np.where(known, np.abs(windows), 0)
    overall = ratio(sizes.sum(axis=-1), known.sum(axis=-1))
    level = np.maximum(sizes[..., -3:].sum(axis=-1) / 3, overall / 4)
    return np.where(level > 0, level, 1.0)[..., None]


def describe(windows: Array) -> Changes:
    """Measure ``(row, MEMORY)`` windows."""
    level = recent_level(windows)
    blank = np.isnan(windows)
    known = ~blank[:, :-1]
    values = np.where(blank, 0, windows / level)
    weights = known * RECENCY ** np.arange(MEMORY - 1)[::-1]
    linear = Steps.of(known * np.diff(values), weights)

    sizes = np.abs(values)
    # Like a logarithm far from zero, and like a straight line within the noise of it.
    miss = _exponential_noise(values, linear.weights)
    softness = miss / 4 + _TINY
    rates = known * np.diff(np.arcsinh(values / softness))
    larger = np.maximum(sizes[:, 1:], sizes[:, :-1]) ** 2 + _TINY
    exponential = Steps.of(rates, weights * larger / (larger + SMALL**2))

    balance = ratio(values.sum(axis=-1), sizes.sum(axis=-1))[:, None]
    side = np.clip(4 * balance, -1, 1)
    stride = dot(np.abs(linear.changes), linear.weights) + FAINT
    # One leap from zero has a single rate, and so would seem steady.
    roughness = np.maximum(exponential.roughness, miss / (miss + stride))
    exponential = exponential._replace(roughness=roughness)
    return Changes(
        last=windows[:, -1:],
        level=level,
        stride=stride,
        side=side,
        last_side=_last_side(values, softness, linear.weights),
        exponential=exponential,
        linear=linear,
        features=_features(values, known, exponential, linear, stride, side),
    )


def _last_side(values: Array, softness: Array, weights: Array) -> Array:
    own = values[:, -1:] / np.hypot(values[:, -1:], softness)
    before = values[:, :-1]
    usual = ratio(dot(before, weights), dot(np.abs(before), weights) + softness)
    # A decay that ends just across zero has not begun to grow on the other side.
    return own * np.minimum(1 + own * usual, 1)


def _exponential_noise(values: Array, weights: Array) -> Array:
    """Return the mean miss of multiplying each value by one steady factor."""
    before = values[:, :-1]
    after = values[:, 1:]
    factor = ratio(dot(np.abs(after), weights), dot(np.abs(before), weights) + _TINY)
    return dot(np.abs(after - np.minimum(factor, STEEPEST) * before), weights)


def _unbroken(changes: Array, known: Array) -> Array:
    """Measure by how much the latest changes, and their own changes, keep one sign."""
    speeding = np.where(known[:, :-1], np.diff(changes), np.nan)
    both = np.where(known, changes, np.nan)[:, -5:], speeding[:, -4:]
    margins = (
        np.fmin.reduce(own, axis=-1).clip(0) + np.fmax.reduce(own, axis=-1).clip(max=0)
        for own in both
    )
    return join(*(30 * margin[:, None] for margin in margins))


def _pace(changes: Array, weights: Array) -> Array:
    """Measure the factor by which the changes grow or die away, and how steadily."""
    before = changes[:, :-1]
    after = changes[:, 1:]
    weights = weights[:, :-1]
    factor = dot(before * after, weights) / (dot(before**2, weights) + 1e-4)
    miss = dot(np.abs(after - factor * before), weights)
    miss = (miss + 0.01) / (dot(np.abs(after), weights) + 0.01)
    steady = 1 / (1 + (5 * miss) ** 2)
    speeding = np.tanh(3 * (factor - 1))
    return join(np.arcsinh(factor), np.log(miss) + 1, 3 * steady * speeding)


def _features(
    values: Array,
    known: Array,
    exponential: Steps,
    linear: Steps,
    stride: Array,
    side: Array,
) -> Array:
    """Describe the shape in numbers of about unit size, as a network learns best."""
    last = values[:, -1:]
    changes = linear.changes / stride
    trend = dot(changes, linear.weights)
    surprises = known * (changes - trend)
    noise = dot(np.abs(surprises), linear.weights) + 0.01
    surprises /= noise
    runs = dot(surprises[:, 1:] * surprises[:, :-1], linear.weights[:, 1:])
    # These turn over with the series, which its side then undoes.
    signed = join(
        2 * changes,
        known * (values[:, :-1] - last) / stride,
        20 * exponential.changes,
        surprises[:, -6:],
        _unbroken(changes, known),
        trend,
        last / stride,
        last,
    )
    unchanged = known / (1 + 100 * np.abs(changes))
    at_zero = 1 / (1 + 100 * np.abs(last))
    n_changes = known.sum(axis=-1, keepdims=True)
    return join(
        side * np.arcsinh(signed) / 2,
        np.sqrt(np.abs(changes[:, -8:]) + 0.01) - 1,
        known[:, 2::2] - 0.5,
        4 / n_changes - 1,
        np.log(stride) / 2 + 1.5,
        np.log(linear.roughness + 0.005) / 2 + 0.5,
        np.log(exponential.roughness + 0.005) / 2 + 0.5,
        np.abs(trend),
        unchanged[:, -2:],
        4 * dot(unchanged, linear.weights),
        2 * at_zero,
        np.abs(side) - 1,
        np.arcsinh(runs),
        _pace(changes, linear.weights),
    )
