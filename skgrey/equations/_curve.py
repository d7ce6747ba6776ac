"""Fitting an equation, with a sound substitute where its solution is degenerate."""

from dataclasses import dataclass

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.equations._base import Equation
from skgrey.kernels.arrays import NOISE, hold, join, previous
from skgrey.kernels.level_ratio import ratio_shift

#: A fit or first forecast this many times the largest value has exploded.
EXPLOSION = 100


@dataclass(frozen=True, eq=False)
class Curve:
    """An equation fitted to a batch of series."""

    equation: Equation
    values: Array
    coef: Coefficients
    shift: Array
    #: The unshifted solution was degenerate.
    repaired: Array
    #: The shifted one was too, so the last value is repeated.
    naive: Array

    def path(self, n_ahead: int) -> Array:
        """Return the fitted values followed by the forecasts."""
        n = self.values.shape[-1]
        path = self.equation.path(self.coef, n, n_ahead)
        if self.shift.any():
            path = path - self.shift
        if self.naive.any():
            values = self.values[self.naive]
            path[self.naive] = join(previous(values), values[:, -1:].repeat(n_ahead, 1))
        return hold(path)  # a Bernoulli curve can end at a pole


def is_degenerate(values: Array, path: Array) -> Array:
    """Judge a path that holds the fitted values and the first forecast.

    It fails if it is not finite, flips the data's sign, dwarfs the data, ignores them
    by staying at zero, or bends a flat series.
    """
    rest_low, rest_high = values[..., 1:].min(axis=-1), values[..., 1:].max(axis=-1)
    low, high = (
        np.minimum(rest_low, values[..., 0]),
        np.maximum(rest_high, values[..., 0]),
    )
    path_low, path_high = path[..., 1:].min(axis=-1), path[..., 1:].max(axis=-1)
    size, path_size = np.maximum(high, -low), np.maximum(path_high, -path_low)
    noise = NOISE * size

    flips = ((low >= 0) & (path_low < -noise)) | ((high <= 0) & (path_high > noise))
    if (mixed := (low < 0) & (high > 0)).any():
        opposed = values * path[..., :-1] < -(noise * size)[..., None]
        flips |= mixed & opposed.any(axis=-1)
    vanishes = (path_size <= noise) & (np.maximum(rest_high, -rest_low) > noise)
    bends = (rest_high - rest_low <= noise) & (
        np.maximum(path_high - rest_high, rest_low - path_low) > 1e3 * noise
    )
    bounded = np.maximum(path_size, np.abs(path[..., 0])) <= EXPLOSION * size
    return flips | vanishes | bends | ~bounded


def fit_curve(equation: Equation, values: Array, shift: float | str) -> Curve:
    """Fit a ``(series, time)`` batch after adding a number, "ratio" or "auto"."""
    n = values.shape[-1]
    repaired, naive = np.zeros((2, len(values)), dtype=bool)
    if shift != "auto":
        added = (
            ratio_shift(values)
            if shift == "ratio"
            else np.full((len(values), 1), shift, float)
        )
        return Curve(
            equation, values, equation.fit(values + added), added, repaired, naive
        )

    coef, added = equation.fit(values), np.zeros((len(values), 1))
    repaired = is_degenerate(values, equation.path(coef, n, 1))
    if repaired.any():
        subset, bad = equation.take(repaired), np.asfortranarray(values[repaired])
        needed = ratio_shift(bad)
        refit = subset.fit(bad + needed)
        path = subset.path(refit, n, 1)
        failed = is_degenerate(bad + needed, path) | _strays(
            bad, path[:, -1] - needed[:, 0]
        )
        naive[repaired], added[repaired] = failed, np.where(failed[:, None], 0, needed)
        coef = {name: value.copy() for name, value in coef.items()}
        for name, value in refit.items():
            coef[name][repaired] = np.where(failed[:, None], np.nan, value)
    return Curve(equation, values, coef, added, repaired, naive)


def _strays(values: Array, forecast: Array) -> Array:
    """Tell where a repaired forecast is of the wrong sign or far from the data."""
    low, high = values.min(axis=-1), values.max(axis=-1)
    wrong_sign = ((low >= 0) & (forecast < 0)) | ((high <= 0) & (forecast > 0))
    return wrong_sign | (np.abs(forecast - values[:, -1]) > high - low)
