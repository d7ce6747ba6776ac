"""Delaying drivers, and searching for their delays."""

from collections.abc import Callable
from itertools import product
from math import prod

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from skgrey._typing import Array
from skgrey.kernels.arrays import CHUNK, NOISE, chunks
from skgrey.limits import MAX_LAG_GRID

#: Scores ``(series, candidate, driver)`` lags; lower is better.
Scorer = Callable[[Array], Array]
#: How often each driver's lag is revisited when the grid is too large to try.
N_SWEEPS = 3


def delay(drivers: Array, lags: Array, lead: int) -> Array:
    """Return ``(series, candidate, driver, time)`` values at the given lags.

    ``drivers`` is ``(series, driver, time)`` and starts ``lead`` steps early.
    """
    n_series, n_drivers, n = drivers.shape
    windows = sliding_window_view(drivers, n - lead, axis=-1)
    series = np.arange(n_series)[:, None, None]
    return windows[series, np.arange(n_drivers), lead - lags]


def search_lags(score: Scorer, options: list[range], n_series: int, size: int) -> Array:
    """Return the best ``(series, driver)`` lags; ``size`` is the work per candidate."""
    shortest = np.array([choices[0] for choices in options], dtype=int)
    lags = np.tile(shortest, (n_series, 1))
    n_candidates = prod(map(len, options))
    if n_candidates == 1:
        return lags
    if n_candidates <= MAX_LAG_GRID:
        return _search_grid(score, options, n_series, size)
    return _search_by_driver(score, options, lags, size)


def vary(score: Scorer, lags: Array, driver: int, options: range, size: int) -> Array:
    """Score each option for one driver, the others keeping their lags."""
    candidates = lags[:, None].repeat(len(options), axis=1)
    candidates[..., driver] = options
    return _score_all(score, candidates, size)


def _search_grid(
    score: Scorer, options: list[range], n_series: int, size: int
) -> Array:
    grid = np.array(list(product(*options)))
    candidates = np.broadcast_to(grid, (n_series, *grid.shape))
    scores = _score_all(score, candidates, size)
    return grid[_first_best(scores)]


def _search_by_driver(
    score: Scorer, options: list[range], start: Array, size: int
) -> Array:
    lags = start.copy()
    for _ in range(N_SWEEPS):
        before = lags.copy()
        for driver, choices in enumerate(options):
            scores = vary(score, lags, driver, choices, size)
            lags[:, driver] = choices[0] + _first_best(scores)
        if (lags == before).all():
            break
    return lags


def _score_all(score: Scorer, candidates: Array, size: int) -> Array:
    parts = chunks(candidates.shape[1], size, 32 * CHUNK)
    scores = np.hstack([score(candidates[:, part]) for part in parts])
    return np.where(np.isnan(scores), np.inf, scores)  # a failed fit ranks last


def _first_best(scores: Array) -> Array:
    # Scores that differ by rounding alone go to the shorter lag, whatever the unit.
    best = scores.min(axis=1, keepdims=True)
    as_good = scores <= best + NOISE * (1 + np.abs(best))
    return as_good.argmax(axis=1)
