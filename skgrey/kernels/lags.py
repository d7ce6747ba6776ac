"""Delaying drivers, and searching for their delays."""

from collections.abc import Callable
from itertools import product
from math import prod

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import CHUNK, NOISE, chunks
from skgrey.limits import MAX_LAG_GRID

#: Scores ``(series, candidate, driver)`` lags; lower is better.
Scorer = Callable[[Array], Array]
N_SWEEPS = 3


def delay(drivers: Array, lags: Array, lead: int) -> Array:
    """Return ``(series, candidate, driver, time)`` values at the given lags.

    ``drivers`` is ``(series, driver, time)`` and starts ``lead`` steps early.
    """
    n_series, n_drivers, n = drivers.shape
    windows = np.lib.stride_tricks.sliding_window_view(drivers, n - lead, axis=-1)
    return windows[
        np.arange(n_series)[:, None, None], np.arange(n_drivers), lead - lags
    ]


def _score_all(score: Scorer, candidates: Array, size: int) -> Array:
    parts = chunks(candidates.shape[1], size, 32 * CHUNK)
    return np.fmin(np.hstack([score(candidates[:, part]) for part in parts]), np.inf)


def vary(score: Scorer, lags: Array, driver: int, options: range, size: int) -> Array:
    """Score each option for one driver, the others keeping their lags."""
    candidates = lags[:, None].repeat(len(options), axis=1)
    candidates[..., driver] = options
    return _score_all(score, candidates, size)


def _first_best(scores: Array) -> Array:
    # Scores that differ by rounding alone go to the shorter lag, whatever the unit.
    best = scores.min(axis=1, keepdims=True)
    return (scores <= best + NOISE * (1 + np.abs(best))).argmax(axis=1)


def search_lags(score: Scorer, options: list[range], n_series: int, size: int) -> Array:
    """Return the best ``(series, driver)`` lags; ``size`` is the work per candidate."""
    lags = np.tile(np.array([o[0] for o in options], dtype=int), (n_series, 1))
    n_candidates = prod(map(len, options))
    if n_candidates == 1:
        return lags
    if n_candidates <= MAX_LAG_GRID:
        grid = np.array(list(product(*options)))
        candidates = np.broadcast_to(grid, (n_series, *grid.shape))
        return grid[_first_best(_score_all(score, candidates, size))]
    for _ in range(N_SWEEPS):
        before = lags.copy()
        for driver, own in enumerate(options):
            lags[:, driver] = own[0] + _first_best(vary(score, lags, driver, own, size))
        if (lags == before).all():
            break
    return lags
