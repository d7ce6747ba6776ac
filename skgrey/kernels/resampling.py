"""Putting arbitrary numeric times on an even grid."""

from dataclasses import dataclass

import numpy as np

from skgrey._typing import Array
from skgrey.limits import MAX_SPARSITY

#: Times within this share of a step from the grid are on it. It allows for scaled
#: times and for months written as 2013.083.
TOLERANCE = 0.02
#: Fractional times are tried on grids of up to this many steps per shortest gap.
_MOST_DIVISIONS = 4


@dataclass(frozen=True)
class Grid:
    """Evenly spaced times."""

    start: float
    step: float
    length: int
    #: Whether the times that it was made for all lie on it.
    exact: bool

    def positions(self, times: Array) -> Array:
        """Count steps from the start; times on the grid get whole numbers."""
        positions = (times - self.start) / self.step
        whole = positions.round()
        return np.where(np.abs(positions - whole) < TOLERANCE, whole, positions)


def even_grid(times: Array, min_length: int) -> Grid:
    """Return a grid that holds the times, or else one of as many points."""
    distinct = np.unique(times)
    if len(distinct) < 2:
        raise ValueError(
            "The first column of X is time, and it needs different values."
        )
    start = float(distinct[0])
    span = float(distinct[-1] - distinct[0])
    if len(distinct) >= min_length:
        for step in _candidate_steps(distinct):
            n_steps = (np.diff(distinct) / step).round().sum()
            grid = Grid(start, float(span / n_steps), int(n_steps) + 1, exact=True)
            on_grid = (grid.positions(distinct) % 1 == 0).all()
            if on_grid and n_steps < MAX_SPARSITY * len(distinct):
                return grid
    length = max(len(distinct), min_length)
    return Grid(start, span / (length - 1), length, exact=False)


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


def onto_grid(grid: Grid, positions: Array, rows: Array, min_length: int) -> Array:
    """Return a row per grid point, blank where nothing was observed near it.

    A column keeps its interpolated values if too few would be left to fit a model.
    """
    points = np.arange(grid.length)
    table = resample(positions, rows, points, fill=not grid.exact)
    if grid.exact:
        return table
    for column, values in enumerate(rows.T):
        nearest = np.unique(positions[~np.isnan(values)].round().astype(int))
        enough = len(nearest) >= max(min_length, grid.length / MAX_SPARSITY)
        # Points that are all several steps apart would be read as a coarser grid.
        if enough and np.gcd.reduce(np.diff(nearest)) == 1:
            table[~np.isin(points, nearest), column] = np.nan
    return table


def _candidate_steps(distinct: Array) -> Array:
    gaps = np.diff(distinct)
    if (distinct % 1 == 0).all() and gaps.sum() < 2**53:
        return np.gcd.reduce(gaps.astype(np.int64), keepdims=True)
    return gaps.min() / np.arange(1, _MOST_DIVISIONS + 1)
