"""Possibility functions, and the classes that they put rows in.

A function is its four corners: it rises from the first to the second and falls from
the third to the fourth. The corners of an open side are infinite. ``corners`` is
``(criterion, class, 4)`` and tables are ``(criterion, row)``.
"""

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import ratio
from skgrey.kernels.criteria import ROUNDING

#: The label of a row that no function reaches.
NO_CLASS = -1


def spread_centres(values: Array, n_classes: int) -> Array:
    """Space centres evenly on either side of the mean, short of the extremes.

    Three classes get the mean and the points halfway from it to each extreme.
    """
    mean = values.mean(axis=-1, keepdims=True)
    below = mean - values.min(axis=-1, keepdims=True)
    above = values.max(axis=-1, keepdims=True) - mean
    steps = np.linspace(-1, 1, n_classes + 2)[1:-1]
    return mean + steps * np.where(steps < 0, below, above)


def centre_point_corners(centres: Array) -> Array:
    """Return triangles that vanish at the neighbouring centres, with flat ends."""
    rising = np.sort(centres, axis=-1)
    padded = np.pad(rising, [(0, 0), (1, 1)], constant_values=(-np.inf, np.inf))
    corners = np.stack([padded[:, :-2], rising, rising, padded[:, 2:]], axis=-1)
    corners[:, 0, 1] = -np.inf
    corners[:, -1, 2] = np.inf
    falls = centres[:, 0] > centres[:, -1]
    return np.where(falls[:, None, None], corners[:, ::-1], corners)


def peaks(corners: Array) -> Array:
    """Return each function's peak, the middle of its plateau, or its shoulder."""
    top = corners[..., 1:3]
    return np.mean(top, axis=-1, where=np.isfinite(top))


def possibility(values: Array, corners: Array) -> Array:
    """Evaluate one function for each criterion; ``corners`` is ``(criterion, 4)``."""
    start, top_start, top_end, end = corners.T[..., None]
    return np.minimum(_ramp(values, start, top_start), _ramp(-values, -end, -top_end))


def memberships(values: Array, corners: Array, weights: Array) -> Array:
    """Return the clustering coefficients as ``(class, row)``.

    ``weights`` is ``(criterion, class)``.
    """
    # One class at a time needs no more memory than the table itself.
    classes = range(corners.shape[1])
    return np.array(
        [weights[:, k] @ possibility(values, corners[:, k]) for k in classes]
    )


def are_largest(coefficients: Array) -> Array:
    """Mark each row's largest coefficient, and any that tie with it."""
    return coefficients >= coefficients.max(axis=0) - ROUNDING


def choose_classes(coefficients: Array, rule: str) -> Array:
    """Return the class of the largest coefficient, or the median; ties go down."""
    totals = coefficients.sum(axis=0)
    if rule == "median":
        qualifies = coefficients.cumsum(axis=0) >= totals / 2 - ROUNDING
    else:
        qualifies = are_largest(coefficients)
    return np.where(totals > 0, qualifies.argmax(axis=0), NO_CLASS)


@np.errstate(invalid="ignore", over="ignore")
def _ramp(values: Array, foot: Array, top: Array) -> Array:
    """Rise from 0 at the foot to 1 at the top, in one step if they are the same."""
    slope = ratio(values - foot, top - foot)
    return np.where(values >= top, 1, np.maximum(slope, 0))
