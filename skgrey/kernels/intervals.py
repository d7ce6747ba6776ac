"""Prediction quantiles around any point forecast.

A short series says little about its own noise, so that is pooled with a prior and
given heavy tails. A forecast that strays from the damped-growth forecast is usually
the one that is wrong, so the distance between the two widens its interval.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from skgrey._typing import Array, Setting
from skgrey.kernels.arrays import ratio, times
from skgrey.kernels.growth import MEMORY, Growth, fit_growth


class IntervalConstants(NamedTuple):
    """Fitted on the M3 competition alone, by ``benchmarks/fit_constants.py``."""

    noise_scale: float = 1.05  # the weight of the series' own noise
    rate_scale: float = 0.48  # the weight of its rate, since a trend can end
    prior_noise: float = 0.00288  # the least noise, at 7 points
    widening: float = 0.994  # the power of the horizon
    noise_slowing: float = 0.456  # how far that power falls as noise grows
    degrees_of_freedom: float = 3.71
    disagreement: float = 0.684  # the weight of the distance from damped growth


CONSTANTS = IntervalConstants()


def central_levels(coverage: Setting) -> Array:
    """Return the lower and the upper level of each coverage in turn."""
    return (0.5 + np.outer(coverage, [-0.5, 0.5])).ravel()


def widen(
    reach: Array, distance: Array, level: Setting, c: IntervalConstants = CONSTANTS
) -> Array:
    """Add the doubt about a forecast that lies at a distance from the trusted one."""
    doubt = c.disagreement * stdtrit(c.degrees_of_freedom, level) * distance
    return np.sqrt(reach**2 + doubt**2)


@dataclass(frozen=True, eq=False)
class Noise:
    """How far outcomes fall from a trusted ``(series, step)`` forecast, the centre."""

    centre: Array
    #: The scale of the errors, as a share of ``size``.
    spread: Array
    size: Array
    positive: Array
    one_sign: Array
    c: IntervalConstants

    def quantiles(self, forecast: Array, levels: Array) -> Array:
        """Return ``(series, step, level)`` quantiles whose median is the forecast."""
        result = np.empty((*forecast.shape, len(levels)), order="F")
        distance = forecast - self.centre
        unit = np.where(self.one_sign, np.abs(forecast), 1.0)
        for column, level in enumerate(levels):
            width = widen(self._reach(level), distance, level, self.c)
            width = _never_narrower(width, unit)
            result[..., column] = forecast + np.sign(level - 0.5) * width
        return result

    def _reach(self, level: float) -> Array:
        reach = abs(stdtrit(self.c.degrees_of_freedom, level)) * self.spread
        if level < 0.5:  # a positive series falls by a factor, and so not below zero
            reach = reach / (1 + self.positive * reach)
        return self.size * reach


def _never_narrower(width: Array, unit: Array) -> Array:
    relative = ratio(width, unit)
    for step in range(1, width.shape[1]):
        np.maximum(relative[:, step], relative[:, step - 1], out=relative[:, step])
    return np.maximum(width, relative * unit)


def series_noise(
    values: Array, observed: Array, n_steps: int, c: IntervalConstants = CONSTANTS
) -> Noise:
    """Measure the noise by the series' own changes, around damped growth."""
    growth = fit_growth(values)
    # Filled values lie on a line, which hides a share of the noise.
    share_observed = observed[:, -MEMORY:].mean(axis=1, keepdims=True)
    noise = growth.blend("noise") / np.sqrt(share_observed)
    spread = _spread(noise, growth.blend("raw_rate"), observed, n_steps, c)
    return _around(growth.forecast(n_steps), spread, values, growth, c)


def model_noise(
    values: Array,
    observed: Array,
    fitted: Array,
    forecast: Array,
    c: IntervalConstants = CONSTANTS,
) -> Noise:
    """Measure the noise by the errors of a model whose drivers explain the changes."""
    growth = fit_growth(values)
    mean_size = (np.abs(values) + np.abs(fitted)) / 2
    sizes = np.where(growth.positive, mean_size, growth.level)
    errors = observed * ratio(np.abs(values - fitted), sizes)
    # Lag history is given, not fitted, and the fit has used up some errors.
    n_errors = (errors > 0).sum(axis=-1, keepdims=True) - 2
    noise = errors.sum(axis=-1, keepdims=True) / n_errors.clip(1)
    spread = _spread(noise, 0.0, observed, forecast.shape[1], c)
    return _around(forecast, spread, values, growth, c)


def _spread(
    noise: Array, rate: Setting, observed: Array, n_steps: int, c: IntervalConstants
) -> Array:
    n_changes = (observed[:, -MEMORY:].sum(axis=1, keepdims=True) - 1).clip(1)
    doubt = ((c.rate_scale * rate) ** 2 + c.prior_noise**2) * 6 / n_changes
    scale = np.sqrt((c.noise_scale * noise) ** 2 + doubt)
    power = c.widening - c.noise_slowing * noise / (noise + 0.1)
    return scale * np.exp(times(power, np.log(np.arange(1, n_steps + 1))))


def _around(
    centre: Array, spread: Array, values: Array, growth: Growth, c: IntervalConstants
) -> Noise:
    size = np.where(
        growth.positive, np.maximum(centre, growth.level / 10), growth.level
    )
    never_negative = values.min(axis=-1, keepdims=True) >= 0
    never_positive = values.max(axis=-1, keepdims=True) <= 0
    one_sign = never_negative | never_positive
    return Noise(centre, spread, size, growth.positive, one_sign, c)
