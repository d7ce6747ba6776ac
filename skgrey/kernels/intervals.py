"""Prediction quantiles around any point forecast.

A short series says little about its own noise, so that is pooled with a prior and
given heavy tails. A forecast that strays from the damped-growth forecast is usually
the one that is wrong, so the distance between the two widens its interval.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from skgrey._typing import Array, Setting
from skgrey.kernels.arrays import ratio, times
from skgrey.kernels.growth import MEMORY, fit_growth


class IntervalConstants(NamedTuple):
    """Fitted on the M3 competition alone, by ``benchmarks/fit_constants.py``."""

    noise_scale: float = 1.05  # the weight of the series' own noise
    rate_scale: float = 0.48  # the weight of its rate, since a trend can end
    prior_noise: float = 0.00288  # the least noise, at 7 points
    widening: float = 0.994  # the power of the horizon
    noise_slowing: float = 0.456  # how far that power falls as noise grows
    degrees_of_freedom: float = 3.71
    disagreement: float = 0.684  # the weight of the distance from damped growth


def central_levels(coverage: Setting) -> Array:
    """Return the lower and the upper level of each coverage in turn."""
    return (0.5 + np.outer(coverage, [-0.5, 0.5])).ravel()


def quantiles(
    values: Array,
    forecast: Array,
    levels: Array,
    floor: Array,
    explained: tuple[Array, Array] | None = None,
    c: IntervalConstants = IntervalConstants(),  # noqa: B008
) -> Array:
    """Return ``(series, step, level)`` quantiles whose median is the forecast.

    ``explained`` holds the actual and fitted values of a model with drivers. Its
    errors then replace the series' own changes, which the drivers account for.
    """
    growth, n_steps = fit_growth(values), forecast.shape[-1]
    n_changes = min(values.shape[-1], MEMORY) - 1
    if explained is None:
        centre, rate, noise = (
            growth.forecast(n_steps),
            growth.blend("raw_rate"),
            growth.blend("noise"),
        )
    else:
        actual, fitted = explained
        sizes = np.where(
            growth.positive, (np.abs(actual) + np.abs(fitted)) / 2, growth.level
        )
        errors = ratio(np.abs(actual - fitted), sizes)
        # Lag history is given, not fitted, and each fit has used up some errors.
        noise = errors.sum(axis=-1, keepdims=True) / (
            (errors > 0).sum(axis=-1, keepdims=True) - 2
        ).clip(1)
        centre, rate = forecast, np.zeros_like(noise)

    scale = np.sqrt(
        (c.noise_scale * noise) ** 2
        + ((c.rate_scale * rate) ** 2 + c.prior_noise**2) * 6 / n_changes
    )
    power = c.widening - c.noise_slowing * noise / (noise + 0.1)
    spread = scale * np.exp(times(power, np.log(np.arange(1, n_steps + 1))))
    size = np.where(
        growth.positive, np.maximum(centre, growth.level / 10), growth.level
    )
    distance = c.disagreement * (forecast - centre)
    one_sign = (values.min(axis=-1, keepdims=True) >= 0) | (
        values.max(axis=-1, keepdims=True) <= 0
    )
    unit = np.where(one_sign, np.abs(forecast), 1.0)

    result = np.empty((*forecast.shape, len(levels)), order="F")
    for column, z in enumerate(stdtrit(c.degrees_of_freedom, levels)):
        reach = abs(z) * spread
        if z < 0:  # a positive series falls by a factor, and so never below zero
            reach = reach / (1 + growth.positive * reach)
        width = np.sqrt((size * reach) ** 2 + (z * distance) ** 2)
        relative = ratio(width, unit)
        for step in range(1, n_steps):  # a later step is never more certain
            np.maximum(relative[:, step], relative[:, step - 1], out=relative[:, step])
        result[..., column] = np.maximum(
            forecast + np.sign(z) * np.maximum(width, relative * unit), floor
        )
    return result
