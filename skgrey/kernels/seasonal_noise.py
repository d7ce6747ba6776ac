"""Prediction quantiles for series whose calendar has seasons."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, dot, mean, ratio, times
from skgrey.kernels.intervals import widen
from skgrey.kernels.level import CYCLES
from skgrey.kernels.seasonal_model import SeasonalModel

#: Noise grows with the trend, but stays as large as at this share of its mean.
LEAST_SIZE = 0.25
#: The share of the noise that rises and falls with the seasonal factor.
BY_FACTOR = 0.85


class NoiseConstants(NamedTuple):
    """Fitted on the M3 competition alone, by ``benchmarks/fit_seasons.py``."""

    step_scale: float = 1.12  # the weight of the changes from step to step
    overfit: float = 0.784  # the power of the share of those that the seasons absorbed
    cycle_scale: float = 0.435  # the weight of the changes from cycle to cycle
    slope_scale: float = 0.72  # the weight of the slope, since a trend can end
    swing_scale: float = 0.93  # the weight of the swings, over the points that repeat
    prior_noise: float = 0.00732  # the least noise of a cycle, at 8 points
    widening: float = 0.214  # the power of the horizon
    smooth_widening: float = 0.232  # what the growth laws' weight adds to it
    degrees_of_freedom: float = 2.95


NOISE_CONSTANTS = NoiseConstants()


@dataclass(frozen=True, eq=False)
class SeasonalNoise:
    """How far outcomes fall from the seasonal ``(row, step)`` forecast, the centre."""

    centre: Array
    scale: Array
    #: From -1 for a series that was always negative, to 1 for one always positive.
    sign: Array
    degrees_of_freedom: float

    def quantiles(self, forecast: Array, levels: Array) -> Array:
        """Return ``(row, step, level)`` quantiles whose median is the forecast."""
        result = np.empty((*forecast.shape, len(levels)), order="F")
        distance = forecast - self.centre
        room = np.abs(self.centre) + self.scale
        for column, level in enumerate(levels):
            side = np.sign(level - 0.5)
            reach = abs(stdtrit(self.degrees_of_freedom, level)) * self.scale
            # Toward zero, a series of one sign moves by a factor.
            reach /= 1 + np.maximum(-side * self.sign, 0) * ratio(reach, room)
            result[..., column] = forecast + side * widen(reach, distance, level)
        return result


def seasonal_noise(
    model: SeasonalModel, growth: Array, c: NoiseConstants = NOISE_CONSTANTS
) -> SeasonalNoise:
    """Measure the noise around the model's forecast, given that of the growth laws."""
    pattern = model.pattern
    period = pattern.period
    trend = model.trend(growth)
    values = model.adjusted[:, -CYCLES * period :]
    n = values.shape[1]
    weights = model.weights[:, -n:]
    n_seen = weights.sum(axis=1, keepdims=True).clip(2)
    least = LEAST_SIZE * mean(np.abs(values))
    sizes = np.abs(pattern.trend[:, -n:]) + least

    _, step_noise = _changes(values, sizes, weights, 1)
    rise, cycle_noise = _changes(values, sizes, weights, period)
    absorbed = pattern.belief * np.minimum(period / n_seen, 0.9)
    step_noise *= (1 - absorbed) ** -c.overfit
    # Few pairs a cycle apart can agree by chance.
    cycle_noise = np.maximum(cycle_noise, step_noise * period / n_seen)

    cycles = np.arange(1, trend.shape[1] + 1) / period
    power = c.widening + c.smooth_widening * (1 - model.level.weight)
    wander = (c.cycle_scale * cycle_noise) ** 2 + c.prior_noise**2 * 8 / n_seen
    variance = wander * np.exp(times(2 * power, np.log(cycles)))
    # Seasons that have hardly repeated may be chance, however well they agree.
    swing = ratio(pattern.swing, mean(sizes))
    variance += (c.swing_scale * swing / (n_seen - period).clip(1)) ** 2
    variance += (c.step_scale * step_noise) ** 2
    variance += times(c.slope_scale * rise, cycles) ** 2

    factor, offset = pattern.ahead(trend.shape[1])
    size = np.maximum(np.abs(trend) + least, sizes[:, -1:])
    size *= 1 + BY_FACTOR * (np.abs(factor) - 1)
    sign = ratio(mean(values), mean(np.abs(values))) ** 9
    return SeasonalNoise(
        trend * factor + offset, size * np.sqrt(variance), sign, c.degrees_of_freedom
    )


def _changes(
    values: Array, sizes: Array, weights: Array, lag: int
) -> tuple[Array, Array]:
    """Return the mean relative change over a lag, and the mean deviation from it."""
    changes = ratio(values[:, lag:] - values[:, :-lag], sizes[:, lag:])
    # A pair with a filled value counts only if there is no other.
    paired = weights[:, lag:] * weights[:, :-lag] + NOISE
    paired /= paired.sum(axis=1, keepdims=True)
    rise = dot(changes, paired)
    return rise, dot(np.abs(changes - rise), paired)
