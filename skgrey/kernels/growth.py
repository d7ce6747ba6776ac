"""The automatic forecast: a damped rate, trusted only as far as it is steady."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from skgrey._typing import Array
from skgrey.kernels.arrays import join, previous
from skgrey.kernels.changes import MEMORY, describe, latest_window
from skgrey.kernels.laws import Growth, growth_of
from skgrey.kernels.networks.adviser import advise, trained_weights
from skgrey.kernels.pooling import company_of

#: The fewest points to which the laws can be fitted.
MIN_POINTS = 3
#: Windows that are fitted at a time, unless a pool is larger.
ROWS_AT_A_TIME = 2048


def fit_growth(values: Array) -> Growth:
    """Fit each of some ``(..., time)`` series by itself."""
    growth = fit_windows(latest_window(values).reshape(-1, MEMORY))
    shape = values.shape[:-1]
    return _map_fields(lambda field: field.reshape(*shape, field.shape[-1]), growth)


def fit_windows(windows: Array, pools: Array | None = None) -> Growth:
    """Fit ``(row, MEMORY)`` windows; those of one pool number learn from each other."""
    starts = np.arange(ROWS_AT_A_TIME, len(windows), ROWS_AT_A_TIME)
    if pools is None:
        return _stack([_fit(part, None) for part in np.split(windows, starts)])

    order = np.argsort(pools, kind="stable")
    ordered = pools[order]
    pool_starts = np.unique(np.searchsorted(ordered, ordered[starts]))
    parts = np.split(order, pool_starts[pool_starts > 0])
    growth = _stack([_fit(windows[rows], pools[rows]) for rows in parts])
    return take(growth, np.argsort(order))


def _fit(windows: Array, pools: Array | None) -> Growth:
    seen = describe(np.asfortranarray(windows))
    company = None if pools is None else company_of(seen, pools)
    return growth_of(seen, advise(seen.features, company, trained_weights()))


def past_windows(values: Array) -> Array:
    """Return the ``(..., time, MEMORY)`` window that ends at each time."""
    padded = join(np.full(MEMORY - 1, np.nan), values)
    return sliding_window_view(padded, MEMORY, axis=-1)


def one_step_path(values: Array) -> Array:
    """Predict each point from those before it; the first three cannot be."""
    windows = past_windows(values)[..., MIN_POINTS - 1 : -1, :]
    predicted = fit_growth(windows).forecast(1)[..., 0]
    return join(previous(values[..., :MIN_POINTS]), predicted)


def take(growth: Growth, rows: Array) -> Growth:
    """Keep some rows of a fit."""
    return _map_fields(lambda field: field[rows], growth)


def _stack(parts: list[Growth]) -> Growth:
    if len(parts) == 1:
        return parts[0]
    return _map_fields(lambda *fields: np.concatenate(fields), *parts)


def _map_fields(function: Callable[..., Array], *fits: Any) -> Any:
    """Apply a function to the matching arrays of nested named tuples."""
    if not isinstance(fits[0], tuple):
        return function(*fits)
    fields = zip(*fits, strict=True)
    return type(fits[0])(*(_map_fields(function, *own) for own in fields))
