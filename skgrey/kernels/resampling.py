"""Putting arbitrary numeric times on an even grid."""

import numpy as np

from skgrey._typing import Array
from skgrey.limits import MAX_SPARSITY

#: Times within this share of a step from the grid are on it. It allows for scaled
#: times and for months written as 2013.083.
TOLERANCE = 0.02


def even_grid(times: Array, min_length: int) -> tuple[float, float, int, bool]:
    """Return a grid's start, step and length, and whether the times lie on it."""
    distinct = np.unique(times)
    start, span = float(distinct[0]), float(distinct[-1] - distinct[0])
    if len(distinct) < 2:
        raise ValueError(
            "The first column of X is time, and it needs different values."
        )
    if len(distinct) >= min_length:
        gaps = np.diff(distinct)
        whole = (distinct % 1 == 0).all() and span < 2**53
        step = np.gcd.reduce(gaps.astype(np.int64)) if whole else gaps.min()
        n_steps = (gaps / step).round().sum()
        positions = (distinct - start) / span * n_steps
        on_grid = np.abs(positions - positions.round()).max() < TOLERANCE
        if on_grid and n_steps < MAX_SPARSITY * len(distinct):
            return start, float(span / n_steps), int(n_steps) + 1, True
    length = max(len(distinct), min_length)
    return start, span / (length - 1), length, False


def resample(positions: Array, rows: Array, grid: Array, fill: bool) -> Array:
    """Average rows that share a position; interpolate the rest or leave it blank."""
    table = np.full((len(grid), rows.shape[1]), np.nan)
    for column, values in enumerate(rows.T):
        given = ~np.isnan(values)
        known, group = np.unique(positions[given], return_inverse=True)
        if len(known):
            means = np.bincount(group, values[given]) / np.bincount(group)
            wanted = np.isin(grid, known) | fill
            table[wanted, column] = np.interp(grid[wanted], known, means)
    return table
