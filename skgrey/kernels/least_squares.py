"""Least squares for many tiny regressions at once."""

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.kernels.arrays import dot, times

#: A column is redundant when less than this share of its length is new.
RANK_TOLERANCE = 1e-10


def least_squares(columns: dict[str, Array], target: Array) -> Coefficients:
    """Regress the target on named columns by modified Gram-Schmidt.

    Each column is judged against its own length, so units do not matter. A column
    that earlier ones explain gets the coefficient zero: list the simplest first.
    """
    basis: list[tuple[Array, Array]] = []

    def project(vector: Array, keep_rest: bool = True) -> tuple[list[Array], Array]:
        shares = []
        for position, (direction, inverse_norm) in enumerate(basis, 1):
            shares.append(dot(direction, vector) * inverse_norm)
            if keep_rest or position < len(basis):
                vector = vector - times(shares[-1], direction)
        return shares, vector

    triangle = []
    for column in columns.values():
        shares, rest = project(column)
        norm = dot(rest, rest)
        redundant = norm <= RANK_TOLERANCE**2 * dot(column, column)
        basis.append((rest, 1 / np.where(redundant, np.inf, norm)))
        triangle.append(shares)

    solution, _ = project(target, keep_rest=False)
    for later in reversed(range(len(solution))):
        for earlier, share in enumerate(triangle[later]):
            solution[earlier] = solution[earlier] - share * solution[later]
    return dict(zip(columns, np.broadcast_arrays(*solution), strict=True))
