"""The automatic forecast of series that learn from each other.

A pool is the series of one column and one step that were observed at one time, each cut
at that time. So nothing is learnt from what came later, in any series.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base import (
    BatchFit,
    Bounds,
    GrowthFit,
    Remark,
    automatic_fit,
    shared_seasons,
)
from skgrey.kernels.growth import MIN_POINTS, fit_windows, past_windows, take
from skgrey.kernels.laws import Growth
from skgrey.panel import Batch


def pooled_fits(
    batches: list[Batch], period: int | None, bounds_of: Callable[[Batch], Bounds]
) -> Iterator[BatchFit]:
    """Fit each batch. Seasonal series share their seasons, and others their laws."""
    batches = [batch.with_period(period) for batch in batches]
    plain = [own for own in batches if not own.uneven and own.period == 1]
    pools = Pools(plain)
    numbers = {batch: number for number, batch in enumerate(plain)}
    for batch, seasons in zip(batches, shared_seasons(batches), strict=True):
        if batch in numbers:
            yield PooledFit(pools, numbers[batch], bounds_of(batch))
        else:
            yield automatic_fit(batch, bounds_of(batch), expected=seasons)


class Pools:
    """All the batches of a panel, since a pool can have series of any length."""

    def __init__(self, batches: list[Batch]) -> None:
        self.batches = batches

    @cached_property
    def latest(self) -> list[tuple[Growth, Array]]:
        """For each batch, the laws at its rows' last times, and the pools' sizes."""
        ends = [own.ticks(own.length - 1, own.length)[:, 0] for own in self.batches]
        end_ticks = np.unique(np.concatenate(ends))
        origins = [
            _origins(batch) & np.isin(batch.times, end_ticks) for batch in self.batches
        ]
        for marked in origins:
            marked[:, -1] = True
        growth, sizes = self._fit(origins)
        counts = np.concatenate([marked.sum(axis=1) for marked in origins])
        lasts = _split(counts.cumsum() - 1, [len(batch) for batch in self.batches])
        return [(take(growth, rows), sizes[rows, None]) for rows in lasts]

    @cached_property
    def one_step(self) -> list[Array]:
        """For each batch, the forecast from each ``(row, time)``, or else NaN."""
        origins = [_origins(batch) for batch in self.batches]
        growth, _ = self._fit(origins)
        forecasts = _split(growth.forecast(1)[:, 0], [own.sum() for own in origins])
        paths = [np.full(marked.shape, np.nan) for marked in origins]
        for path, marked, own in zip(paths, origins, forecasts, strict=True):
            path[marked] = own
        return paths

    def _fit(self, origins: list[Array]) -> tuple[Growth, Array]:
        """Fit the windows that end at the marked times, batch by batch, row by row."""
        pairs = list(zip(self.batches, origins, strict=True))
        windows = np.vstack([past_windows(own.values)[at] for own, at in pairs])
        pools = _number(np.hstack([_pool_keys(own, at) for own, at in pairs]))
        return fit_windows(windows, pools), np.bincount(pools)[pools]


def _origins(batch: Batch) -> Array:
    """Mark the ``(row, time)`` observations that are enough to forecast from."""
    return batch.observed & (batch.observed.cumsum(axis=1) >= MIN_POINTS)


def _pool_keys(batch: Batch, origins: Array) -> Array:
    """Return the column, the step and the tick of each marked time."""
    rows, positions = np.nonzero(origins)
    column = batch.series // batch.source.n_ids
    step = batch.panel.stretches.step[batch.rows]
    ticks = batch.ticks(0, 1)[rows, 0] + positions * step[rows]
    return np.stack([column[rows], step[rows], ticks])


def _number(keys: Array) -> Array:
    """Number the distinct columns of an array; ``np.unique`` is far slower at it."""
    order = np.lexsort(keys)
    is_new = np.diff(keys[:, order], prepend=keys[:, order[:1]]).any(axis=0)
    return is_new.cumsum()[np.argsort(order)]


def _split(values: Array, sizes: list[int]) -> list[Array]:
    return np.split(values, np.cumsum(sizes)[:-1])


class PooledFit(GrowthFit):
    """The fit of one of the pools' batches."""

    def __init__(self, pools: Pools, number: int, bounds: Bounds) -> None:
        growth, self._pool_sizes = pools.latest[number]
        super().__init__(pools.batches[number], bounds, growth)
        self._pools = pools
        self._number = number

    def _fitted(self) -> Array:
        fitted = super()._fitted()
        pooled = self._pools.one_step[self._number][:, :-1]
        np.copyto(fitted[:, 1:], pooled, where=~np.isnan(pooled))
        return fitted

    def _remarks(self) -> list[Remark]:
        return [
            Remark(
                "nothing_pooled", np.full(len(self.batch), self.batch.source.n_ids == 1)
            )
        ]

    def coefficients(self) -> Coefficients:
        return super().coefficients() | {"n_pooled": self._pool_sizes - 1.0}
