"""Choosing an equation's settings for each series."""

from dataclasses import replace

import numpy as np

from skgrey._typing import Array
from skgrey.equations._base import Equation
from skgrey.kernels.arrays import NOISE, magnitude

#: Where each search starts. It then halves its way around the best candidate.
GRIDS = {
    "power": np.array([-1.0, -0.5, 0.4, 0.8, 1.4, 2.0]),
    "order": np.array([0.1, 0.3, 0.55, 0.8, 1.3]),
    "discount": np.array([0.25, 0.5, 0.75]),
    "background": np.array([0.2, 0.8]),
}
#: The first refinement step and the range of each setting.
REFINEMENT = {
    "power": (0.2, -1.0, 2.0),
    "order": (0.125, 0.01, 1.5),
    "discount": (0.125, 0.05, 1.0),
    "background": (0.15, 0.0, 1.0),
}
#: Refinement rounds, shared among the settings searched.
N_ROUNDS = 6
#: The textbook settings stay unless others cut the error to a share that eases with
#: the length: these lengths and shares were chosen on M3.
REQUIRED_GAIN = (5, 18), (0.25, 0.8)
MIN_LENGTH = 5


def search(equation: Equation, values: Array, names: list[str]) -> Equation:
    """Search the named settings, starting from the equation's own.

    Candidates are fitted without the newest points and judged half on those, so a
    setting cannot win by fit alone.
    """
    if not names or values.shape[-1] < MIN_LENGTH:
        return equation
    best = {name: np.full((len(values), 1), getattr(equation, name)) for name in names}
    textbook_error = error = _error(equation, values)

    def try_out(name: str, candidates: Array) -> None:
        nonlocal error
        trial = replace(equation, **(best | {name: candidates})).take(np.s_[..., None])  # type: ignore[arg-type]
        errors = _error(trial, values[:, None, :])
        for column in range(candidates.shape[1]):
            better = errors[:, column] < error - NOISE
            error = np.where(better, errors[:, column], error)
            best[name] = np.where(
                better[:, None], candidates[:, column, None], best[name]
            )

    ordered = [name for name in GRIDS if name in names]
    for name in ordered:
        try_out(name, np.asfortranarray(np.tile(GRIDS[name], (len(values), 1))))
        step, low, high = REFINEMENT[name]
        for round_ in range(max(2, N_ROUNDS // len(ordered))):
            nearby = best[name] + np.array([-step, step]) / 2**round_
            try_out(name, np.asfortranarray(nearby.clip(low, high)))

    share = np.interp(values.shape[-1], *REQUIRED_GAIN)
    accepted = (error < share * textbook_error)[:, None]
    chosen = {k: np.where(accepted, v, getattr(equation, k)) for k, v in best.items()}
    return replace(equation, **chosen)  # type: ignore[arg-type]


def _error(equation: Equation, values: Array) -> Array:
    n = values.shape[-1]
    n_held = max(1, n // 4)
    n_known = n - n_held
    path = equation.path(equation.fit(values[..., :n_known]), n_known, n_held)
    errors = np.abs(path - values)
    error = errors[..., 1:n_known].mean(axis=-1) + errors[..., n_known:].mean(axis=-1)
    return np.fmin(error / magnitude(values)[..., 0], np.inf)  # NaN loses
