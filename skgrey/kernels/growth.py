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
        return drift + times(
            self.momentum, np.cumsum(PERSISTENCE ** np.arange(n_steps))
        )

    @property
    def roughness(self) -> Array:
        return self.noise / (self.noise + np.abs(self.raw_rate))


def fit_law(changes: Array, prior_rate: Array, c: GrowthConstants) -> Law:
    weights = c.recency ** np.arange(changes.shape[-1])[::-1]
    weights /= weights.sum()
    n_effective = 1 / float(weights @ weights)

    rate = dot(changes, weights)
    deviations = changes - rate
    for _ in range(2):  # a spike or a level shift is not a trend
        limit = OUTLIER * dot(np.abs(deviations), weights)
        deviations = np.minimum(np.maximum(changes - rate, -limit), limit)
        pull = dot(deviations, weights)
        rate, deviations = rate + pull, deviations - pull
    noise = dot(np.abs(deviations), weights) + NOISE
    weighted = deviations * weights
    correlation = dot(weighted[..., 1:], deviations[..., :-1]) / (
        dot(weighted, deviations) + NOISE**2
    )

    trend = rate / (np.abs(rate) + noise)  # from -1, a clear decline, to 1
    unclean = noise**2 / (noise**2 + (CLEAN * rate) ** 2)
    shortness, noisiness = 6 / max(n_effective, 5), noise / c.doubtful_noise
    doubt = (
        unclean * shortness * noisiness**3 * np.exp(c.doubt_correlation * correlation)
    )
    doubt /= 1 + doubt * (rate**2 / noise / STEEP) ** 4
    prior = (
        prior_rate * (1 + trend) * shortness**c.by_length / noisiness**c.prior_by_noise
    )
    shrunk = (rate + doubt * prior) / (1 + doubt)
    damping = 1 - unclean * c.fade * shortness**c.by_length

    smooth = 1 / (1 + (noise / c.smooth_noise) ** 2)
    carry = c.carry_base + c.carry_smooth * smooth
    carry += c.carry_correlation * correlation + c.carry_trend * np.abs(trend)
    momentum = carry * (changes[..., -1:] - shrunk)
    momentum += c.carry_earlier * smooth * (changes[..., -2:-1] - shrunk)
    return Law(shrunk, damping, momentum, rate, noise)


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
        own, other = getattr(self.exponential, name), getattr(self.linear, name)
        return other + self.weight * (own - other)


def fit_growth(values: Array, c: GrowthConstants = GrowthConstants()) -> Growth:  # noqa: B008
    values = values[..., -MEMORY:]
    positive = values.min(axis=-1, keepdims=True) > 0
    level = np.maximum(mean(np.abs(values[..., -3:])), magnitude(values) / 4)
    logs = np.log(values if positive.all() else np.where(positive, values, 1.0))
    exponential = fit_law(np.diff(logs), c.prior_rate * positive, c)
    linear = fit_law(np.diff(values) / level, c.prior_rate * positive, c)
    weight = positive * linear.roughness / (linear.roughness + exponential.roughness)
    return Growth(values[..., -1:], level, positive, exponential, linear, weight)


def one_step_path(values: Array) -> Array:
    """Predict each point from those before it; the first three cannot be."""
    n = values.shape[-1]
    parts = [previous(values[..., :3])]
    parts += [fit_growth(values[..., :k]).forecast(1) for k in range(3, min(n, MEMORY))]
    if n > MEMORY:
        windows = sliding_window_view(values[..., :-1], MEMORY, axis=-1)
        parts.append(fit_growth(windows).forecast(1)[..., 0])
    return join(*parts)
