"""Splitting ``(row, time)`` values into a trend, a swing for each season, and noise.

Seasons are numbered by the forecast: season 0 is that of the first step ahead.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from skgrey._typing import Array, Setting
from skgrey.kernels.arrays import (
    NOISE,
    centred_average,
    dot,
    join,
    magnitude,
    mean,
    ratio,
    times,
)

#: The latest cycles, from which the seasons are measured.
CYCLES = 8
#: Trend and seasons are each measured without the other, this many times in turn.
PASSES = 6
#: The passes before those, in which the blanks of a row settle.
FILLING_PASSES = 25
#: Values further than this many typical misses from the fit are pulled in.
OUTLIER = 4.5
#: But a miss below this share of the mean swing is no outlier, however clean the rest.
LEAST_OUTLIER = 0.3
#: A trend below this share of the series' size shows little of a proportional swing.
FAINT = 0.1
#: The odds that swings grow with the trend, before the data is seen.
PROPORTIONAL_ODDS = 2.0


@dataclass(frozen=True, eq=False)
class Decomposition:
    """The latest cycles as ``unit * (trend + amplitude * swing + noise)``."""

    period: int
    #: The series' size, with the sign of its mean.
    unit: Array
    #: 1 for an observation and 0 for a blank, and the totals of that by season.
    observed: Array
    counts: Array
    #: In that unit, with blanks filled from the fit and outliers pulled in.
    values: Array
    trend: Array
    #: From 0 for swings of a fixed size, to 1 for those in proportion to the trend.
    proportion: Array

    @cached_property
    def amplitude(self) -> Array:
        return 1 + self.proportion * (self.trend - 1)

    @property
    def n_spare(self) -> Array:
        """The observations beyond those that the seasons and a slope use up."""
        return ((self.counts - 1).clip(0).sum(axis=1, keepdims=True) - 1).clip(0)

    def swings(self, recency: float = 1.0) -> Array:
        """Return ``(row, season)`` swings, a cycle weighing ``recency`` of the next."""
        amplitude = self.amplitude
        age = np.arange(amplitude.shape[1])[::-1] // self.period
        weights = times(self.observed, recency**age)
        weights *= amplitude / (amplitude**2 + FAINT**2)
        swings = ratio(
            season_totals(weights * (self.values - self.trend), self.period),
            season_totals(weights * amplitude, self.period),
        )
        return _centred(swings, self.counts > 0)

    def seasonal(self, swings: Array) -> Array:
        """Return what these swings add to the trend."""
        return self.amplitude * in_sample(swings, self.trend.shape[1])

    def errors(self, swings: Array) -> Array:
        """Return what they leave, in units of the amplitude; 0 at a blank."""
        errors = self.observed * (self.values - self.trend - self.seasonal(swings))
        return errors / np.sqrt(self.amplitude**2 + FAINT**2)

    def f_ratio(self, swings: Array, expected: Setting = 0.0) -> Array:
        """Return the swings' variance about the expected, over that from noise."""
        errors = self.errors(swings)
        noise = ratio(dot(errors, errors), self.n_spare * mean(self.counts))
        # A season that was seen once is no evidence that anything repeats.
        repeated = self.counts > 1
        deviations = _centred(swings - expected, repeated)
        n_free = (repeated.sum(axis=1, keepdims=True) - 1).clip(0)
        variance = ratio(dot(deviations, deviations), n_free) * (self.n_spare > 0)
        return variance / (noise + NOISE**2)


def _centred(swings: Array, chosen: Array) -> Array:
    """Subtract the chosen swings' mean from them, and set the others to 0."""
    return chosen * (swings - ratio(mean(chosen * swings), mean(chosen)))


def season_totals(values: Array, period: int) -> Array:
    """Sum ``(row, time)`` values into ``(row, season)``."""
    if n_lacking := -values.shape[1] % period:
        values = join(np.zeros(n_lacking), values)
    return values.reshape(len(values), period, -1, order="F").sum(axis=2)


def in_sample(by_season: Array, n_times: int) -> Array:
    """Repeat ``(row, season)`` values over the last times of the sample."""
    return by_season[:, np.arange(-n_times, 0) % by_season.shape[1]]


def decompose(values: Array, observed: Array, period: int) -> Decomposition:
    """Decompose rows that are longer than a cycle; filled values are only a start."""
    values = values[:, -CYCLES * period :]
    observed = np.asfortranarray(observed[:, -CYCLES * period :])
    unit = np.copysign(magnitude(values * observed), mean(values * observed))
    scaled = np.asfortranarray(values / unit)
    gappy = ~observed.all(axis=1)
    if gappy.any():
        rows = np.asfortranarray(scaled[gappy]), observed[gappy]
        filled = _backfit(*rows, period, FILLING_PASSES).values
        scaled[gappy] = np.where(observed[gappy], scaled[gappy], filled)
    return replace(_backfit(scaled, observed, period, PASSES), unit=unit)


def _backfit(
    values: Array, observed: Array, period: int, n_passes: int
) -> Decomposition:
    zeros = np.zeros((len(values), 1))
    observed = np.asfortranarray(observed, float)
    counts = season_totals(observed, period)
    parts = Decomposition(period, zeros + 1, observed, counts, values, values, zeros)
    # A swing can hardly be a share of a trend that changes sign.
    one_sided = np.abs(mean(values)) / magnitude(values)
    odds = PROPORTIONAL_ODDS * one_sided**8
    seasonal = zeros
    for _ in range(n_passes):
        parts = replace(parts, trend=_trend(parts.values - seasonal, period))
        proportion, seasonal = _blend_of_forms(parts, odds)
        parts = replace(parts, proportion=proportion)
        fit = parts.trend + seasonal
        misses = observed * (values - fit)
        limit = _outlier_limit(misses, seasonal, parts)
        # The further out a value lies, the more it is treated as a blank.
        parts = replace(parts, values=fit + misses / (1 + ((misses / limit) ** 2) ** 2))
    return replace(parts, values=fit + misses.clip(-limit, limit))


def _blend_of_forms(parts: Decomposition, odds: Array) -> tuple[Array, Array]:
    """Weigh proportional swings against fixed ones; return the weight and the blend."""
    forms = (replace(parts, proportion=np.full_like(odds, share)) for share in (0, 1))
    fixed, scaled = (form.seasonal(form.swings()) for form in forms)
    deviations = parts.values - parts.trend
    support = odds * _misfit(parts.observed * (deviations - fixed))
    proportion = support / (support + _misfit(parts.observed * (deviations - scaled)))
    return proportion, fixed + proportion * (scaled - fixed)


def _misfit(errors: Array) -> Array:
    return mean(errors**2) + NOISE**2


def _outlier_limit(misses: Array, seasonal: Array, parts: Decomposition) -> Array:
    size = np.abs(parts.amplitude) + FAINT
    # A mean of roots, which one outlier hardly moves.
    typical = ratio(mean(np.sqrt(np.abs(misses) / size)), mean(parts.observed)) ** 2
    least = LEAST_OUTLIER * mean(np.abs(seasonal) / size) + NOISE
    return np.maximum(OUTLIER * typical, least) * size


def _trend(values: Array, period: int) -> Array:
    """Average over a cycle, and reach the ends along a line or an exponential."""
    base = _line_or_curve(values, period)
    inner = centred_average(values - base, period)
    nearest = (np.arange(values.shape[1]) - period // 2).clip(0, inner.shape[1] - 1)
    return base + inner[:, nearest]


def _line_or_curve(values: Array, period: int) -> Array:
    """Blend the two by how well each carries one cycle into the next."""
    now = values[:, period:]
    then = values[:, :-period]
    rise = mean(now - then)
    growth = (mean(np.abs(now)) + NOISE) / (mean(np.abs(then)) + NOISE)
    line_misfit = _misfit(now - then - rise) ** 2
    curve_misfit = (_misfit(now - growth * then) / growth) ** 2

    cycles = np.arange(values.shape[1]) / period
    line = times(rise, cycles)
    curve = np.exp(times(np.log(growth), cycles))
    curve *= mean(values) / mean(curve)
    return line + line_misfit / (line_misfit + curve_misfit) * (curve - line)
