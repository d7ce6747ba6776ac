"""Ridge regression for many penalties at once, with its marginal likelihood."""

from collections.abc import Iterable

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE

#: Stands in for the penalty 0 in the marginal likelihood, which needs a proper prior.
LEAST_PENALTY = 1e-12


def triangle(blocks: Iterable[Array]) -> Array:
    """Return R of the QR factorisation of all rows, holding one block at a time."""
    so_far: list[Array] = []
    for block in blocks:
        rows = np.vstack([*so_far, block.T])
        so_far = [np.asarray(np.linalg.qr(rows, mode="r"))]
    return so_far[0]


def normalise(log_weights: Array, axis: int) -> tuple[Array, Array]:
    """Return the weights as shares along an axis, and the logarithm of their sum."""
    # This is several times quicker than SciPy's softmax and logsumexp.
    largest = log_weights.max(axis=axis, keepdims=True)
    weights = np.exp(log_weights - largest)
    total = weights.sum(axis=axis, keepdims=True)
    return weights / total, (largest + np.log(total)).squeeze(axis)


class Ridge:
    """The solutions for a ``(row, column)`` design and ``(row, output)`` targets.

    The rows may be any rotation of ``n_free`` observations. Penalty 0 gives the
    pseudo-inverse, with singular values below ``floor`` taken as 0. ``least_misfit``
    is added to each output's squared residuals. Results are ``(penalty, output)``
    unless they say otherwise.
    """

    def __init__(
        self,
        design: Array,
        targets: Array,
        penalties: Array,
        n_free: float,
        floor: float,
        least_misfit: Array | float = 0.0,
    ) -> None:
        left, singular, right = np.linalg.svd(design, full_matrices=False)
        real = singular > floor
        #: The ``(direction, column)`` axes along which the rows say anything.
        self.directions = right[real]
        self._singular = singular[real]
        self._projections = left.T[real] @ targets
        self._inverses = 1 / (self._singular**2 + penalties[:, None])

        out_of_reach = np.square(targets - left[:, real] @ self._projections).sum(0)
        out_of_reach += least_misfit
        proper = np.maximum(penalties, LEAST_PENALTY)[:, None]
        shrinkage = proper / (self._singular**2 + proper)
        squares = out_of_reach + shrinkage @ self._projections**2
        volume = -np.log(shrinkage).sum(axis=1, keepdims=True)
        self.log_evidence = -(max(n_free, 1) * np.log(squares + 1e-300) + volume) / 2

        # MacKay's estimates of the two variances hold for any penalty, even 0.
        n_used = (1 - shrinkage).sum(axis=1, keepdims=True)
        self.n_left = np.maximum(n_free - n_used, 0)
        residual = out_of_reach + shrinkage**2 @ self._projections**2
        # With no row to spare, the noise may be the whole of the scaled target.
        self.noise = (residual + NOISE) / (self.n_left + NOISE)
        lengths = (self._inverses * self._singular) ** 2 @ self._projections**2
        self.prior_variance = lengths / (n_used + NOISE)

    def coef(self, shares: Array) -> Array:
        """Return the ``(column, output)`` sum of the solutions, in these shares."""
        gains = self._singular[:, None] * (self._inverses.T @ shares)
        return self.directions.T @ (gains * self._projections)

    def variances(self, shares: Array) -> Array:
        """Return the coefficients' ``(direction, output)`` variances, likewise."""
        return self._inverses.T @ (shares * self.noise)
