"""Brown's exponential smoothing of degree 1 to 3."""

import numpy as np

from skgrey._typing import Array, Setting
from skgrey.kernels.arrays import NOISE, dot, join, times
from skgrey.kernels.responses import recur

ALPHA_GRID = np.arange(0.1, 1, 0.1)


def brown(values: Array, alpha: Setting, degree: int) -> list[Array]:
    """Return a, b and c at each time, where the forecast is ``a + b h + c h^2``."""
    smoothed, keep = [values], 1 - alpha
    for _ in range(degree):
        drive = times(alpha, smoothed[-1][..., 1:])
        smoothed.append(recur(values[..., :1], keep, drive, values.shape[-1] - 1))
    if degree == 1:
        return [smoothed[1]]
    slope, gain = smoothed[1] - smoothed[2], alpha / keep
    if degree == 2:
        return [smoothed[1] + slope, gain * slope]
    bend = slope - (smoothed[2] - smoothed[3])
    return [
        smoothed[1] + slope + bend,
        gain * slope + gain * (4 - 3 * alpha) / (2 * keep) * bend,
        gain**2 / 2 * bend,
    ]


def one_step_fit(values: Array, terms: list[Array]) -> Array:
    return join(values[..., :1], sum(terms[1:], terms[0])[..., :-1])


def best_alpha(values: Array, degree: int) -> Array:
    """Minimise each series' squared one-step errors, to within 0.01."""

    def best_of(candidates: Array) -> Array:
        series, alpha = values[:, None], np.asfortranarray(candidates[..., None])
        errors = one_step_fit(series, brown(series, alpha, degree)) - series
        squares = dot(errors, errors)[..., 0]
        good = squares <= squares.min(axis=1, keepdims=True) + NOISE**2 * dot(
            values, values
        )
        return np.take_along_axis(candidates, good.argmax(axis=1)[:, None], axis=1)

    alpha = best_of(np.tile(ALPHA_GRID, (len(values), 1)))
    for step in 0.03, 0.01:
        alpha = best_of(
            alpha + step * np.array([0, -1, 1, -2, 2] if step > 0.02 else [0, -1, 1])
        )
    return alpha
