"""The smoothed level of an adjusted series, and how far to prefer it to growth.

Growth starts from the newest value, which suits a smooth series. Months and quarters
are often mostly noise, and then a level that averages several of them is better.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, dot, magnitude, mean, ratio, times

#: The latest cycles, from which the level and its slope are measured.
CYCLES = 4
#: The smoothing constants, which are averaged by their fit.
GAINS = np.array([0.05, 0.15, 0.3, 0.5, 0.75, 1.0])
#: The share of the slope that is left after a cycle.
FADE = 0.9
#: A trend whose noise is below this share of its slope is left to the growth laws.
CLEAN = 0.05


class LevelConstants(NamedTuple):
    """Fitted on the M3 competition alone, by ``benchmarks/fit_seasons.py``."""

    # A name that ends in "fine" is what months add to the constant above it.
    recent_slope: float = 0.551  # the weight of the last cycle in the slope
    recent_fine: float = -0.241
    slope_share: float = 0.287  # the share that is kept of a doubtful slope
    share_fine: float = 0.173
    straight: float = 19.9  # the rise, in misses of a line, that halves that doubt
    outlier: float = 2.01  # the largest lone surprise believed, in mean changes
    fit_power: float = 24.7  # how sharply the better smoothing is preferred
    gain_power: float = -0.191  # the power of a smoothing constant in its prior weight
    gain_fine: float = -1.83
    # The log odds of the growth laws are a sum of six terms:
    odds_base: float = -1.7
    odds_fine: float = -0.792
    odds_smooth: float = 2.93
    odds_trend: float = 0.621
    odds_seasonal: float = -1.61
    odds_unseasonal: float = 0.482


LEVEL_CONSTANTS = LevelConstants()


@dataclass(frozen=True, eq=False)
class Level:
    """Every array has shape ``(row, 1)``."""

    level: Array
    slope: Array
    #: The share of the slope that is left after each step.
    fade: float
    #: The mean smoothing constant, and the largest lone surprise that it follows.
    gain: Array
    limit: Array
    #: The weight of this forecast beside that of the growth laws.
    weight: Array

    def forecast(self, n_steps: int) -> Array:
        steps = np.cumsum(self.fade ** np.arange(n_steps))
        return self.level + times(self.slope, steps)

    def blend(self, own: Array, growth: Array) -> Array:
        return growth + self.weight * (own - growth)

    def one_step_path(self, adjusted: Array, weights: Array) -> Array:
        """Predict each point from those before it, at the mean constant."""
        path = _smooth(adjusted, weights, self.slope, self.gain, self.limit)
        return path[:, 0, :-1]


def fit_level(
    adjusted: Array,
    weights: Array,
    period: int,
    swing: Array,
    c: LevelConstants = LEVEL_CONSTANTS,
) -> Level:
    """Smooth the level of adjusted rows; ``swing`` is the size of their seasons."""
    unit = magnitude(adjusted[:, -CYCLES * period :])
    values = adjusted[:, -CYCLES * period :] / unit
    n = values.shape[1]
    weights = weights[:, -n:]
    fine = _fineness(period)

    overall, misses = _line(values)
    slope = _kept_slope(values, overall, misses, period, c)
    noise = _mean_change(values, overall, 1)
    limit = c.outlier * noise
    paths = _smooth(values, weights, slope, GAINS, limit)
    errors = dot(np.abs(values[:, None] - paths[..., :-1]), weights[:, None])[..., 0]
    errors += NOISE
    support = (errors.min(axis=1, keepdims=True) / errors) ** c.fit_power
    support *= GAINS ** (c.gain_power + c.gain_fine * fine)
    support /= support.sum(axis=1, keepdims=True)

    swing = swing / unit
    strength = swing / (swing + noise + np.abs(overall))
    log_odds = (
        c.odds_base
        + c.odds_smooth * np.log(_mean_change(values, overall, 2) / noise)
        + c.odds_trend * np.log(np.abs(overall) * np.sqrt(n) / noise + 0.1)
        + c.odds_fine * fine
        + c.odds_seasonal * strength
        - c.odds_unseasonal * np.log(strength + 0.01)
    )
    return Level(
        level=unit * (dot(support, paths[..., -1]) - slope),
        slope=unit * slope,
        fade=FADE ** (1 / period),
        gain=dot(support, GAINS),
        limit=unit * limit,
        weight=expit(-log_odds) * _unclean(values, overall, noise),
    )


def _fineness(period: int) -> float:
    """From 0 for quarters to 1 for months, which are all that the constants saw."""
    return np.log(np.clip(period, 4, 12) / 4) / np.log(3)


def _line(values: Array) -> tuple[Array, Array]:
    """Return the slope of least squares, and its mean miss."""
    centred = np.arange(values.shape[1]) - (values.shape[1] - 1) / 2
    slope = dot(values, centred / (centred @ centred))
    misses = values - mean(values) - times(slope, centred)
    return slope, mean(np.abs(misses)) + NOISE


def _mean_change(values: Array, slope: Array, lag: int) -> Array:
    return mean(np.abs(values[:, lag:] - values[:, :-lag] - lag * slope)) + NOISE


def _kept_slope(
    values: Array, overall: Array, misses: Array, period: int, c: LevelConstants
) -> Array:
    """Keep a part of the slope, and nearly all if the series hugs a line."""
    rises = values[:, period:] - values[:, :-period]
    recent = mean(rises[:, -(period // 2) :]) / period
    fine = _fineness(period)
    slope = overall + (c.recent_slope + c.recent_fine * fine) * (recent - overall)
    straightness = overall * values.shape[1] / misses / c.straight
    doubt = (1 - c.slope_share - c.share_fine * fine) / (1 + straightness**4)
    return (1 - doubt) * slope


def _unclean(values: Array, slope: Array, noise: Array) -> Array:
    """Return 0 for a clean line or exponential, and nearly 1 for any real data."""
    now = values[:, 1:]
    then = values[:, :-1]
    growth = ratio(mean(np.abs(now)), mean(np.abs(then)))
    noise = np.minimum(noise, mean(np.abs(now - growth * then)) + NOISE)
    return noise**2 / (noise**2 + (CLEAN * slope) ** 2)


def _smooth(
    values: Array, weights: Array, slope: Array, gains: Array, limit: Array
) -> Array:
    """Return ``(row, gain, time)`` predictions, up to the first step ahead."""
    n_rows, n = values.shape
    # A level starts as the running mean, so that the first point has no special weight.
    least_gains = ratio(weights, weights.cumsum(axis=1))
    path = np.empty((n_rows, gains.shape[-1], n + 1), order="F")
    path[..., 0] = values[:, :1]
    left = np.zeros(path.shape[:2], order="F")
    for k in range(n):
        gain = np.maximum(weights[:, k, None] * gains, least_gains[:, k, None])
        surprise = values[:, k, None] - path[..., k]
        # One large surprise is an outlier, but a second like it is a shift.
        believed = surprise.clip(np.minimum(left, -limit), np.maximum(left, limit))
        path[..., k + 1] = path[..., k] + slope + gain * believed
        left = weights[:, k, None] * (surprise - gain * believed)
    return path
