"""Series whose times are unevenly spaced. Times have the shape of the values."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, join, mean, previous
from skgrey.kernels.changes import MEMORY
from skgrey.kernels.gaps import between
from skgrey.kernels.growth import MIN_POINTS, fit_growth


@dataclass(frozen=True, eq=False)
class Evened:
    """The latest part of a series, at even steps that end at its last time."""

    values: Array
    #: Marks the steps that have an observation nearest to them.
    observed: Array
    # These have the shape (..., 1).
    step: Array
    end: Array
    #: From 0 for a series that moves in a line, to 1 for one that grows by a factor.
    geometric: Array

    def times(self, n_steps: int) -> Array:
        """Return the times of the next steps."""
        return self.end + self.step * np.arange(1, n_steps + 1)

    def steps_to(self, times: Array) -> Array:
        return (times - self.end) / self.step

    def forecast_at(self, times: Array) -> Array:
        """Return the automatic forecast at later times."""
        steps = self.steps_to(times).clip(0)
        n_steps = int(steps.max()) + 1
        path = join(self.values[..., -1:], fit_growth(self.values).forecast(n_steps))
        return _at_positions(path, steps, self.geometric)


def even_out(values: Array, times: Array) -> Evened:
    """Resample at the mean gap or, if the later gaps are narrower, at theirs."""
    values = values[..., -MEMORY:]
    end = times[..., -1:]
    elapsed = times[..., -MEMORY:] - end
    n = values.shape[-1]
    gaps = np.diff(elapsed)
    step = np.minimum(mean(gaps), mean(gaps[..., (n - 1) // 2 :]))
    grid = np.arange(1.0 - n, 1)
    geometric = _geometric_share(values, gaps)
    evened = _at_positions(values, locate(elapsed, step * grid), geometric)
    nearest = np.rint(elapsed / step)
    observed = np.logical_or.reduce(nearest[..., None] == grid, axis=-2)
    return Evened(evened, observed, step, end, geometric)


def one_step_path(values: Array, times: Array) -> Array:
    """Predict each point from those before it; the first three cannot be."""

    def last_from_the_rest(values: Array, times: Array) -> Array:
        return even_out(values[..., :-1], times[..., :-1]).forecast_at(times[..., -1:])

    n = values.shape[-1]
    parts = [previous(values[..., :MIN_POINTS])]
    for stop in range(MIN_POINTS + 1, min(n, MEMORY) + 1):
        parts.append(last_from_the_rest(values[..., :stop], times[..., :stop]))
    if n > MEMORY:
        windows = (sliding_window_view(a, MEMORY + 1, -1) for a in (values, times))
        parts.append(last_from_the_rest(*windows)[..., 0])
    return join(*parts)


def count_before(times: Array, wanted: Array) -> Array:
    """Count each row's times that are earlier than each wanted one."""
    # With each row shifted past the one before it, one search serves them all.
    origin = times[..., :1]
    span = (times - origin).max() + 2.0
    rows = np.arange(origin.size).reshape(origin.shape)
    keys = (times - origin + rows * span).ravel()
    found = np.searchsorted(keys, (wanted - origin).clip(0, span - 1) + rows * span)
    return found - rows * times.shape[-1]


def locate(times: Array, wanted: Array) -> Array:
    """Return the fractional positions of some times, within the sample."""
    right = count_before(times, wanted).clip(1, times.shape[-1] - 1)
    later = np.take_along_axis(times, right, axis=-1)
    earlier = np.take_along_axis(times, right - 1, axis=-1)
    return right - ((later - wanted) / (later - earlier)).clip(0, 1)


def interpolate(values: Array, times: Array, wanted: Array) -> Array:
    """Return the values at some times within the sample."""
    return _at_positions(values, locate(times, wanted), np.ones(1))


def _at_positions(values: Array, positions: Array, geometric: Array) -> Array:
    before = positions.astype(int).clip(max=values.shape[-1] - 2)
    left = np.take_along_axis(values, before, axis=-1)
    right = np.take_along_axis(values, before + 1, axis=-1)
    share = positions - before
    line = left + (right - left) * share
    return line + geometric * (between(left, right, share) - line)


def _geometric_share(values: Array, gaps: Array) -> Array:
    """Weigh the two laws by how steady their rates are."""
    positive = values.min(axis=-1, keepdims=True) > 0
    linear = _roughness(np.diff(values) / gaps)
    exponential = _roughness(np.diff(np.log(np.where(positive, values, 1))) / gaps)
    return positive * linear / (linear + exponential + NOISE)


def _roughness(rates: Array) -> Array:
    deviation = mean(np.abs(rates - mean(rates)))
    return deviation / (deviation + np.abs(mean(rates)) + np.finfo(float).tiny)
