"""The seasons that the series of one column have in common."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.decomposition import decompose
from skgrey.kernels.seasons import by_period, others_swings
from skgrey.panel import Batch


class _Measured(NamedTuple):
    """The swings of some rows of a batch, which are of one period."""

    batch: int
    rows: Array
    #: Shape ``(row, season)``, in the order of the calendar.
    swings: Array
    #: Where each season of the forecast stands in that order.
    phases: Array
    #: Shape ``(row, 3)``, alike in the rows that can share: column, step and shift.
    kinds: Array


def shared_seasons(batches: Sequence[Batch]) -> list[Array]:
    """Return for each batch what ``automatic_fit`` takes as ``expected``.

    Those are the ``(row, season)`` swings of the other series of each row's column,
    as far as they agree, padded with zeros to the batch's longest period.
    """
    expected = [np.zeros((len(batch), batch.periods.max())) for batch in batches]
    measured = list(_measure(batches))
    for period in {own.swings.shape[1] for own in measured}:
        alike = [own for own in measured if own.swings.shape[1] == period]
        kinds = np.vstack([own.kinds for own in alike])
        groups = np.unique(kinds, axis=0, return_inverse=True)[1].ravel()
        shared = others_swings(np.vstack([own.swings for own in alike]), groups)
        ends = np.cumsum([len(own.swings) for own in alike])
        for own, part in zip(alike, np.split(shared, ends[:-1]), strict=True):
            ahead = np.take_along_axis(part, own.phases, axis=1)
            expected[own.batch][own.rows, :period] = ahead
    return expected


def _measure(batches: Sequence[Batch]) -> Iterator[_Measured]:
    for number, whole in enumerate(batches):
        for period, rows in by_period(whole.periods, whole.length).items():
            if period == 1:
                continue
            batch = whole.take(rows)
            swings = decompose(batch.values, batch.observed, period).swings()
            phases = batch.phases(batch.length, batch.length + period)
            on_calendar = np.take_along_axis(swings, phases.argsort(axis=1), axis=1)
            first, second = batch.ticks(0, 2).T
            step = second - first
            kinds = np.c_[batch.series // batch.source.n_ids, step, first % step]
            yield _Measured(number, rows, on_calendar, phases, kinds)
