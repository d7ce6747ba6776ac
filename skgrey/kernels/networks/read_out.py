"""The ridge regression that reads out an extreme learning machine."""

from collections.abc import Iterable

import numpy as np
from scipy.special import softmax

from skgrey._typing import Array

#: The ridge penalties over which ``alpha="auto"`` averages.
PENALTIES = np.logspace(-8, 3, 45)
#: Singular values below this share of the data's size are rounding noise.
RANK_TOLERANCE = 1e-11


def read_out(
    blocks: Iterable[Array],
    n_targets: int,
    total: float,
    intercept: bool,
    alpha: float | None,
) -> tuple[Array, Array]:
    """Return output weights ``(column, target)`` and each target's penalty.

    Blocks are weighted ``(column, row)`` arrays, with the intercept first and the
    targets last, and hold ``total`` observations. Penalty 0 is the pseudo-inverse.
    Without one, the solutions for all of PENALTIES are averaged by their marginal
    likelihood.
    """
    triangle = _triangle(blocks)
    # Leaving out the intercept centres the rest, so it is not penalised.
    centred = triangle[1:, 1:] if intercept else triangle
    design = centred[:, :-n_targets]
    targets = centred[:, -n_targets:]
    left, singular, right = np.linalg.svd(design, full_matrices=False)
    projections = left.T @ targets

    penalties = PENALTIES if alpha is None else np.array([alpha])
    gains = _gains(singular, penalties, RANK_TOLERANCE * np.abs(triangle).max())
    if alpha is None:
        out_of_reach = np.square(targets - left @ projections).sum(axis=0)
        shrunk_away = (1 - gains * singular) @ projections**2
        posterior = _posterior(out_of_reach + shrunk_away, singular, total)
    else:
        posterior = np.ones((1, n_targets))

    coef = right.T @ (gains.T @ posterior * projections)
    if intercept:
        coef = np.vstack([_intercept(triangle[0], coef), coef])
    return coef, penalties[posterior.argmax(axis=0)]


def _triangle(blocks: Iterable[Array]) -> Array:
    """Return R of the QR factorisation of all rows, holding one block at a time."""
    so_far: list[Array] = []
    for block in blocks:
        rows = np.vstack([*so_far, block.T])
        so_far = [np.asarray(np.linalg.qr(rows, mode="r"))]
    return so_far[0]


def _gains(singular: Array, penalties: Array, floor: float) -> Array:
    """Return the ``(penalty, direction)`` ridge inverses of the singular values."""
    gains = np.zeros((len(penalties), len(singular)))
    divisors = singular**2 + penalties[:, None]
    return np.divide(singular, divisors, where=singular > floor, out=gains)


def _posterior(squares: Array, singular: Array, total: float) -> Array:
    """Weigh PENALTIES for each target, given the penalised sums of squares."""
    misfit = max(total - 1, 1) * np.log(squares + 1e-300)
    volume = np.log1p(singular**2 / PENALTIES[:, None]).sum(axis=1, keepdims=True)
    return softmax(-(misfit + volume) / 2, axis=0)


def _intercept(first_row: Array, coef: Array) -> Array:
    """Solve the triangle's first row, once the other coefficients are known."""
    n_targets = coef.shape[1]
    explained = first_row[1:-n_targets] @ coef
    return (first_row[-n_targets:] - explained) / first_row[0]
