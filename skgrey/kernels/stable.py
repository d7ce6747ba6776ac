"""The forms of ``x(k) = c + phi x(k-1) + sum b d(k) + sum g d(k-1)``.

Variables are ``(..., variable, time)``, with the drivers first and the target last.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from skgrey._typing import Array, Setting
from skgrey.kernels.arrays import NOISE, mean
from skgrey.kernels.elasticity import fit_elasticities

# These were chosen on the Beijing windows, planted lags and yearly tuning pairs.
STEADY_PHI = 0.65
MAX_PHI = 0.98
#: Ridge penalties on standardised columns, in observations' worth.
STEADY_RIDGE = 20.0
FREE_RIDGE = 0.1
#: The free form is judged at its ridge but solved at this, to follow an exact law.
LEAST_RIDGE = 1e-3
#: The log evidence that each unexpected lag must make up.
STEADY_LAG_COST = 5.0
FREE_LAG_COST = 0.25
TRENDING_LAG_COST = 4.0
#: What the free form must make up when it has one equation to spare.
SCARCITY_COST = 16.0
#: The trending form is preferred for a target that moves by less than this per step.
CALM = 0.04
#: A drift is half trusted when its square is this many times its variance.
DRIFT_DOUBT = 3.0
#: The power of the evidence in the forms' weights, since none of them is quite true.
TEMPERING = 0.5


@dataclass(frozen=True, eq=False)
class Standardised:
    """Variables in their own deviations; a flat one is all zeros."""

    scores: Array
    # These are (..., variable).
    means: Array
    scales: Array
    flat: Array

    @property
    def units(self) -> Array:
        """The slope on each driver that a standardised slope of 1 stands for."""
        return self.scales[..., -1:] / self.scales[..., :-1]


class Solution(NamedTuple):
    constant: Array
    phi: Array
    #: The slopes b and g, as ``(..., driver)``.
    now: Array
    before: Array

    def in_units(self, scaled: Standardised) -> "Solution":
        now = self.now * scaled.units
        before = self.before * scaled.units
        level = (1 - self.phi) * scaled.means[..., -1:]
        explained = ((now + before) * scaled.means[..., :-1]).sum(-1, keepdims=True)
        constant = level + self.constant * scaled.scales[..., -1:] - explained
        return Solution(constant, self.phi, now, before)


@dataclass(frozen=True, eq=False)
class Form:
    #: Minus the log evidence.
    cost: Array
    lag_cost: float
    #: Deferred, since a search for lags needs the cost alone.
    solve: Callable[[], Solution]

    @staticmethod
    def average(forms: Sequence["Form"]) -> Solution:
        """Weigh each series' solutions by their evidence."""
        weights = softmax([-TEMPERING * form.cost for form in forms], axis=0)[..., None]
        fields = zip(*(form.solve() for form in forms), strict=True)
        return Solution(*((weights * choices).sum(axis=0) for choices in fields))


def standardise(target: Array, drivers: Sequence[Array]) -> Standardised:
    n = target.shape[-1]
    columns = np.broadcast_arrays(*(driver[..., :n] for driver in drivers), target)
    variables = np.stack(columns, axis=-2)
    variables[~np.isfinite(variables)] = 0  # failed series are reported by the caller
    means = mean(variables)
    centred = variables - means
    scales = np.sqrt(mean(centred**2))
    flat = scales <= NOISE * np.abs(means)
    scales = np.where(flat, np.abs(means) + (means == 0), scales)
    scores = np.where(flat, 0, centred / scales)
    return Standardised(scores, means[..., 0], scales[..., 0], flat[..., 0])


def fit_forms(scaled: Standardised, slopes: Setting, size: Setting) -> list[Form]:
    """Fit every form.

    ``slopes`` are those that a steady relation would have, and ``size`` is how far the
    target moves when it grows by 100%.
    """
    either_flat = scaled.flat[..., -1:] | scaled.flat[..., :-1]
    prior = np.where(either_flat, 0, slopes / scaled.units)
    scores = scaled.scores
    mean_move = mean(np.abs(np.diff(scores[..., -1, :]))) * scaled.scales[..., -1:]
    jumpiness = (mean_move / size)[..., 0]
    return [
        _fit_steady(scores, prior),
        _fit_free(scores),
        _fit_trending(scores, prior, jumpiness),
    ]


def _fit_steady(scores: Array, prior: Array) -> Form:
    changes = scores[..., 1:] - STEADY_PHI * scores[..., :-1]
    changes[..., -1, :] -= np.einsum("...d,...dt->...t", prior, changes[..., :-1, :])
    factor = _factor(changes, STEADY_RIDGE)
    cost = _cost(factor, factor[..., -1, -1] ** 2, STEADY_RIDGE, scores.shape[-1])

    def solve() -> Solution:
        now = prior + _back_substitute(factor[..., :-1, :-1], factor[..., -1, :-1])
        phi = np.full_like(cost[..., None], STEADY_PHI)
        return Solution(np.zeros_like(phi), phi, now, -STEADY_PHI * now)

    return Form(cost, STEADY_LAG_COST, solve)


def _fit_free(scores: Array) -> Form:
    target = scores[..., -1:, :]
    parts = scores[..., :-1, 1:], target[..., :-1], target[..., 1:]
    columns = np.concatenate(parts, axis=-2)
    offsets = mean(columns)
    factor = _factor(columns - offsets, LEAST_RIDGE)
    previous = factor[..., -2, :]
    current = factor[..., -1, :]
    phi = (current[..., -2:-1] / previous[..., -2:-1]).clip(0, MAX_PHI)
    rest = current - phi * previous
    squares = rest[..., -1] ** 2 + rest[..., -2] ** 2
    cost = _cost(factor, squares, FREE_RIDGE, scores.shape[-1])
    n_spare = scores.shape[-1] - scores.shape[-2] - 2
    cost += SCARCITY_COST / n_spare if n_spare > 0 else np.inf

    def solve() -> Solution:
        now = _back_substitute(factor[..., :-2, :-2], rest[..., :-2])
        explained = (now * offsets[..., :-2, 0]).sum(axis=-1, keepdims=True)
        constant = offsets[..., -1, :] - phi * offsets[..., -2, :] - explained
        return Solution(constant, phi, now, np.zeros_like(now))

    return Form(cost, FREE_LAG_COST, solve)


def _fit_trending(scores: Array, prior: Array, jumpiness: Array) -> Form:
    # The slopes that an elasticity of 1 stands for.
    units = np.where(prior == 0, 1, prior * prior.shape[-1])
    changes = np.diff(scores)
    changes[..., :-1, :] *= units[..., None]
    found = fit_elasticities(changes)

    def solve() -> Solution:
        explained = np.einsum("...d,...dt->...t", found.slopes, changes[..., :-1, :])
        rest = changes[..., -1, :] - explained
        drift = mean(rest)
        doubt = DRIFT_DOUBT * rest.var(axis=-1, keepdims=True) / rest.shape[-1]
        drift *= drift**2 / (drift**2 + doubt + NOISE**2)
        now = found.slopes * units
        return Solution(drift, np.ones_like(drift), now, -now)

    # What leaps about at every step, as smog does, keeps to its range by coming back.
    return Form(found.cost + jumpiness / CALM - 1, TRENDING_LAG_COST, solve)


def _factor(columns: Array, ridge: float) -> Array:
    """Factor the ridge regression of the last column on the rest, by Cholesky."""
    n_regressors = columns.shape[-2] - 1
    penalty = np.diag([ridge] * n_regressors + [NOISE])
    return np.linalg.cholesky(columns @ columns.mT + penalty)


def _cost(factor: Array, squares: Array, ridge: float, n_points: int) -> Array:
    """Return minus the log evidence."""
    diagonal = np.einsum("...ii->...i", factor)[..., :-1]
    volume = np.log(diagonal / np.sqrt(ridge)).clip(0).sum(axis=-1)
    return (n_points - 2) / 2 * np.log(squares) + volume


def _back_substitute(triangle: Array, right: Array) -> Array:
    return np.linalg.solve(triangle.mT, right[..., None])[..., 0]
