"""Least squares for many tiny regressions at once."""

from typing import NamedTuple

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.kernels.arrays import dot, times

#: A column is redundant when less than this share of its length is new.
RANK_TOLERANCE = 1e-10


class _Direction(NamedTuple):
    """What a column adds to the columns before it."""

    vector: Array
    #: One over its squared length; zero for a redundant column.
    inverse_norm: Array

    def share_of(self, other: Array) -> Array:
        return dot(self.vector, other) * self.inverse_norm


def least_squares(columns: dict[str, Array], target: Array) -> Coefficients:
    """Regress the target on named columns by modified Gram-Schmidt.

    Each column is judged against its own length, so units do not matter. A column
    that earlier ones explain gets the coefficient zero: list the simplest first.
    """
    basis: list[_Direction] = []
    triangle = []
    for column in columns.values():
        shares, rest = _project(column, basis)
        triangle.append(shares)
        basis.append(_direction(rest, column))

    # Nothing needs the final residual, so the last direction is not subtracted.
    shares, rest = _project(target, basis[:-1])
    shares.append(basis[-1].share_of(rest))
    solution = _back_substitute(triangle, shares)
    return dict(zip(columns, np.broadcast_arrays(*solution), strict=True))


def _project(vector: Array, basis: list[_Direction]) -> tuple[list[Array], Array]:
    """Return a vector's share of each direction, and what is left of it."""
    shares = []
    for direction in basis:
        share = direction.share_of(vector)
        vector = vector - times(share, direction.vector)
        shares.append(share)
    return shares, vector


def _direction(rest: Array, column: Array) -> _Direction:
    norm = dot(rest, rest)
    redundant = norm <= RANK_TOLERANCE**2 * dot(column, column)
    return _Direction(rest, 1 / np.where(redundant, np.inf, norm))


def _back_substitute(triangle: list[list[Array]], shares: list[Array]) -> list[Array]:
    """Turn shares of the directions into coefficients of the columns."""
    solution = list(shares)
    for later in reversed(range(len(solution))):
        for earlier, share in enumerate(triangle[later]):
            solution[earlier] = solution[earlier] - share * solution[later]
    return solution
