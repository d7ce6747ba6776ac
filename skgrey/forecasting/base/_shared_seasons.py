"""The seasons that the series of one column have in common."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.decomposition import decompose
from skgrey.kernels.seasons import others_swings
from skgrey.panel import Batch


class _Measured(NamedTuple):
    """The swings of a batch."""

    batch: int
    #: Shape ``(row, season)``, in the order of the calendar.
    swings: Array
    #: Where each season of the forecast stands in that order.
    phases: Array
    #: Shape ``(row, 3)``, alike in the rows that can share: column, step and shift.
    kinds: Array


def shared_seasons(batches: Sequence[Batch]) -> list[Array]:
    """Return for each batch what ``automatic_fit`` takes as ``expected``.

    Those are the ``(row, season)`` swings of the other series of each row's column,
    as far as they agree.
    """
    expected = [np.zeros((len(batch), batch.period)) for batch in batches]
    measured = list(_measure(batches))
    for period in {own.swings.shape[1] for own in measured}:
        alike = [own for own in measured if own.swings.shape[1] == period]
        kinds = np.vstack([own.kinds for own in alike])
        groups = np.unique(kinds, axis=0, return_inverse=True)[1].ravel()
        shared = others_swings(np.vstack([own.swings for own in alike]), groups)
        ends = np.cumsum([len(own.swings) for own in alike])
        for own, part in zip(alike, np.split(shared, ends[:-1]), strict=True):
            expected[own.batch] = np.take_along_axis(part, own.phases, axis=1)
    return expected


def _measure(batches: Sequence[Batch]) -> Iterator[_Measured]:
    for number, batch in enumerate(batches):
        if batch.period == 1:
            continue
        swings = decompose(batch.values, batch.observed, batch.period).swings()
        phases = batch.phases(batch.length, batch.length + batch.period)
        on_calendar = np.take_along_axis(swings, phases.argsort(axis=1), axis=1)
        first, second = batch.ticks(0, 2).T
        step = second - first
        kinds = np.c_[batch.series // batch.source.n_ids, step, first % step]
        yield _Measured(number, on_calendar, phases, kinds)
