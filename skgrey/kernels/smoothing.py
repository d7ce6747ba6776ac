"""Brown's exponential smoothing of degree 1 to 3."""

import numpy as np

from skgrey._typing import Array, Setting
from skgrey.kernels.accumulation import accumulate
from skgrey.kernels.arrays import NOISE, dot, join, times
from skgrey.kernels.responses import recur

ALPHA_GRID = np.arange(0.1, 1, 0.1)
#: Ever finer moves from the best constant so far. Ties go to the earlier move.
REFINEMENTS = (0.03 * np.array([0, -1, 1, -2, 2]), 0.01 * np.array([0, -1, 1]))


def brown(values: Array, alpha: Setting, degree: int) -> list[Array]:
    """Return a, b and c at each time, where the forecast is ``a + b h + c h^2``."""
    once = _smooth(values, alpha)
    if degree == 1:
        return [once]

    twice = _smooth(once, alpha)
    slope = once - twice
    gain = alpha / (1 - alpha)
    if degree == 2:
        return [once + slope, gain * slope]

    thrice = _smooth(twice, alpha)
    bend = slope - (twice - thrice)
    return [
        once + slope + bend,
        gain * slope + gain * (4 - 3 * alpha) / (2 * (1 - alpha)) * bend,
        gain**2 / 2 * bend,
    ]


def _smooth(values: Array, alpha: Setting) -> Array:
    drive = times(alpha, values[..., 1:])
    return recur(values[..., :1], 1 - alpha, drive, values.shape[-1] - 1)


def one_step_fit(values: Array, terms: list[Array]) -> Array:
    """Predict each point from the terms before it; the first is its own fit."""
    next_value = sum(terms[1:], start=terms[0])  # the forecast at h = 1
    return join(values[..., :1], next_value[..., :-1])


def best_alpha(values: Array, degree: int) -> Array:
    """Minimise each series' squared one-step errors, to within 0.01."""
    # Smoothing starts as if the first value had always held.
    changes = values - values[:, :1]
    for _ in range(degree):
        changes = accumulate(changes, -1)
    # Errors that differ by rounding alone are tied, whatever the unit.
    tolerance = NOISE**2 * dot(values, values)
    alpha = np.zeros_like(tolerance)
    for moves in (ALPHA_GRID, *REFINEMENTS):
        candidates = alpha + moves
        squares = _squared_errors(changes, candidates, degree)
        as_good = squares <= squares.min(axis=1, keepdims=True) + tolerance
        alpha = np.take_along_axis(candidates, as_good.argmax(axis=1)[:, None], axis=1)
    return alpha


def _squared_errors(changes: Array, candidates: Array, degree: int) -> Array:
    """Score ``(series, candidate)`` constants, without smoothing the series itself.

    The errors e obey ``(1 - (1 - alpha) B)^degree e = (1 - B)^degree x``.
    """
    kept = np.asfortranarray(1 - candidates[..., None])
    errors = changes[:, None, 1:]
    for _ in range(degree):
        errors = accumulate(errors, 1, kept)
    return dot(errors, errors)[..., 0]
