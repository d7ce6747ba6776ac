"""Seasons that the data never shows, such as January in year-to-date statistics."""

from dataclasses import dataclass

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base._distribution import Spread
from skgrey.panel import Batch


def unseen_steps(batch: Batch, n_steps: int) -> Array:
    """Mark the ``(row, step)`` times whose season was blank in every cycle."""
    period = batch.period
    if period == 1 or batch.observed.all():
        return np.zeros((len(batch), n_steps), dtype=bool)
    n_cycles = -(-batch.length // period)
    # Counted back from the end, the seasons line up with the steps ahead.
    earlier = n_cycles * period - batch.length
    seen = np.pad(batch.observed, [(0, 0), (earlier, 0)]).reshape(
        len(batch), -1, period
    )
    n_occurrences = n_cycles - (np.arange(period) < earlier)
    unseen = ~seen.any(axis=1) & (n_occurrences > 1)
    return unseen[:, np.arange(n_steps) % period]


def unseen_times(batch: Batch, ticks: Array) -> Array:
    """Mark the ``(row, time)`` ticks whose season uneven rows skip in every cycle."""
    season = batch.source.table.axis.season
    seen = np.zeros((len(batch), season), dtype=bool)
    np.put_along_axis(seen, batch.times % season, True, axis=1)
    # A few scattered times miss most seasons by chance.
    recurring = batch.length >= 2 * seen.sum(axis=1, keepdims=True)
    return recurring & ~np.take_along_axis(seen, ticks % season, axis=1)


@dataclass(frozen=True, eq=False)
class UnseenSpread:
    """Lets an unseen season lie as far from its forecast as any two seasons differ."""

    known: Spread
    batch: Batch
    unseen: Array

    def quantiles(self, forecast: Array, levels: Array) -> Array:
        extent = np.ptp(self.batch.values[:, -self.batch.period :], axis=1)
        doubt = (self.unseen * extent[:, None])[..., None] * (2 * levels - 1)
        return self.known.quantiles(forecast, levels) + doubt
