"""Forecasting by a damped growth rate that is trusted only as far as it is steady.

Two laws are fitted alike and blended: steady growth, which is the grey model's
exponential law, and steady increments.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, dot, join, magnitude, mean, previous, times
from skgrey.kernels.responses import recur

#: Older points have too little weight to matter.
MEMORY = 30
#: Changes further than this many mean deviations from the rate are pulled in.
OUTLIER = 2.0
#: A trend whose noise is below this share of its rate is followed undamped.
CLEAN = 0.05
#: A rate is believed, however noisy, once its square exceeds this many times the noise.
STEEP = 2.0
#: The share of the latest surprise that is left after each further step.
PERSISTENCE = 0.5
#: The fewest points to which the laws can be fitted.
MIN_POINTS = 3


class GrowthConstants(NamedTuple):
    """Fitted on the M3 competition alone, by ``benchmarks/fit_constants.py``."""

    recency: float = 0.923  # the weight of a change relative to the next one
    doubtful_noise: float = 0.0545  # the noise at which a rate is half trusted
    doubt_correlation: float = 2.56  # changes that come in runs say less about the rate
    prior_rate: float = 0.0207  # where a doubted rate is shrunk to, unless it declines
    prior_by_noise: float = 0.715  # the power of the noise at which that prior falls
    fade: float = 0.114  # the share of a noisy rate that is lost at each step
    by_length: float = 1.4  # the power of the length at which prior and fade fall
    smooth_noise: float = 0.0348  # the noise at which a series is half smooth
    # The share of the latest surprise that carries on is a sum of four terms:
    carry_base: float = -0.0526
    carry_smooth: float = 0.945
    carry_correlation: float = 0.275
    carry_trend: float = -0.32
    carry_earlier: float = 0.129  # the share of the surprise before, if smooth


FITTED_CONSTANTS = GrowthConstants()


@dataclass(frozen=True, eq=False)
class Law:
    """The changes to expect. Every field has shape ``(..., 1)``."""

    rate: Array
    damping: Array
    momentum: Array
    #: The rate before shrinking, and the mean deviation of the changes from it.
    raw_rate: Array
    noise: Array

    def path(self, n_steps: int) -> Array:
        """Return the cumulative change."""
        # g (d + d^2 + ... + d^h), by Horner's rule
        drift = recur(0.0, self.damping, self.rate * self.damping, n_steps)[..., 1:]
        carried = np.cumsum(PERSISTENCE ** np.arange(n_steps))
        return drift + times(self.momentum, carried)

    @property
    def roughness(self) -> Array:
        """From 0 for changes that are all rate, to 1 for those that are all noise."""
        return self.noise / (self.noise + np.abs(self.raw_rate))


class _Changes(NamedTuple):
    """What a series' changes are like. Every array has shape ``(..., 1)``."""

    rate: Array
    #: The mean deviation from the rate.
    noise: Array
    #: The correlation of successive deviations.
    correlation: Array
    #: From -1, a clear decline, to 1, a clear rise.
    trend: Array
    #: From 0, a clean trend, to 1.
    unclean: Array
    #: 1 for six changes of equal weight, and less for more.
    shortness: float


def fit_law(changes: Array, prior_rate: Array, c: GrowthConstants) -> Law:
    """Estimate the rate, shrink and damp it, and carry on the latest surprises."""
    seen = _describe(changes, c.recency)
    rate = _shrunk_rate(seen, prior_rate, c)
    damping = 1 - seen.unclean * c.fade * seen.shortness**c.by_length
    momentum = _momentum(changes, rate, seen, c)
    return Law(rate, damping, momentum, seen.rate, seen.noise)


def _describe(changes: Array, recency: float) -> _Changes:
    weights = recency ** np.arange(changes.shape[-1])[::-1]
    weights /= weights.sum()
    n_effective = 1 / float(weights @ weights)

    rate, deviations = _robust_rate(changes, weights)
    noise = dot(np.abs(deviations), weights) + NOISE
    weighted = deviations * weights
    covariance = dot(weighted[..., 1:], deviations[..., :-1])
    variance = dot(weighted, deviations) + NOISE**2
    return _Changes(
        rate=rate,
        noise=noise,
        correlation=covariance / variance,
        trend=rate / (np.abs(rate) + noise),
        unclean=noise**2 / (noise**2 + (CLEAN * rate) ** 2),
        shortness=6 / max(n_effective, 5),
    )


def _robust_rate(changes: Array, weights: Array) -> tuple[Array, Array]:
    """Return the mean change and the deviations from it, with outliers pulled in."""
    rate = dot(changes, weights)
    deviations = changes - rate
    for _ in range(2):  # a spike or a level shift is not a trend
        limit = OUTLIER * dot(np.abs(deviations), weights)
        deviations = np.minimum(np.maximum(changes - rate, -limit), limit)
        pull = dot(deviations, weights)
        rate = rate + pull
        deviations = deviations - pull
    return rate, deviations


def _shrunk_rate(seen: _Changes, prior_rate: Array, c: GrowthConstants) -> Array:
    """Move the rate toward the prior, as far as it is in doubt."""
    noisiness = seen.noise / c.doubtful_noise
    runs = np.exp(c.doubt_correlation * seen.correlation)
    doubt = seen.unclean * seen.shortness * noisiness**3 * runs
    steepness = seen.rate**2 / seen.noise / STEEP
    doubt /= 1 + doubt * steepness**4

    prior = prior_rate * (1 + seen.trend) * seen.shortness**c.by_length
    prior /= noisiness**c.prior_by_noise
    return (seen.rate + doubt * prior) / (1 + doubt)


def _momentum(changes: Array, rate: Array, seen: _Changes, c: GrowthConstants) -> Array:
    """Return how much of the last two surprises carries into the next change."""
    smooth = 1 / (1 + (seen.noise / c.smooth_noise) ** 2)
    carry = c.carry_base + c.carry_smooth * smooth
    carry += c.carry_correlation * seen.correlation + c.carry_trend * np.abs(seen.trend)
    latest = changes[..., -1:] - rate
    earlier = changes[..., -2:-1] - rate
    return carry * latest + c.carry_earlier * smooth * earlier


@dataclass(frozen=True, eq=False)
class Growth:
    """The two laws of a batch of series, started from the newest point."""

    last: Array
    #: The recent size of the series, in which the linear law's changes are measured.
    level: Array
    positive: Array
    exponential: Law
    linear: Law
    #: The weight of the exponential law; the smoother law gets more.
    weight: Array

    def forecast(self, n_steps: int) -> Array:
        curve = self.last * np.exp(self.exponential.path(n_steps))
        line = self.last + self.level * self.linear.path(n_steps)
        return line + self.weight * (curve - line)

    def blend(self, name: str) -> Array:
        """Average one field of the two laws."""
        exponential = getattr(self.exponential, name)
        linear = getattr(self.linear, name)
        return linear + self.weight * (exponential - linear)


def fit_growth(values: Array, c: GrowthConstants = FITTED_CONSTANTS) -> Growth:
    """Fit both laws; a series that is not all positive follows the linear alone."""
    values = values[..., -MEMORY:]
    positive = values.min(axis=-1, keepdims=True) > 0
    level = np.maximum(mean(np.abs(values[..., -3:])), magnitude(values) / 4)
    logs = np.log(values if positive.all() else np.where(positive, values, 1.0))
    prior_rate = c.prior_rate * positive
    exponential = fit_law(np.diff(logs), prior_rate, c)
    linear = fit_law(np.diff(values) / level, prior_rate, c)
    weight = positive * linear.roughness / (linear.roughness + exponential.roughness)
    return Growth(values[..., -1:], level, positive, exponential, linear, weight)


def one_step_path(values: Array) -> Array:
    """Predict each point from those before it; the first three cannot be."""
    n = values.shape[-1]
    parts = [previous(values[..., :MIN_POINTS])]
    for stop in range(MIN_POINTS, min(n, MEMORY)):
        parts.append(fit_growth(values[..., :stop]).forecast(1))
    if n > MEMORY:  # full windows are of one length, and so form a batch
        windows = sliding_window_view(values[..., :-1], MEMORY, axis=-1)
        parts.append(fit_growth(windows).forecast(1)[..., 0])
    return join(*parts)
