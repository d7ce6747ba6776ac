"""The rows from which a combiner learns."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base import BatchFit, Folds, Method
from skgrey.kernels.arrays import magnitude, mean
from skgrey.panel import Batch

#: The latest values that set the unit of a change.
RECENT = 12


class Rows(NamedTuple):
    #: Shape ``(series, row, member)``; the other two are ``(series, row)``.
    members: Array
    outcomes: Array
    counted: Array


class Reference(NamedTuple):
    """The origin and the unit in which the combiner sees values."""

    origin: Array
    unit: Array

    def around(self, predictions: Sequence[Array], anchor: int | None) -> "Reference":
        """Measure from one member's predictions instead, if there is such an anchor."""
        return self if anchor is None else Reference(predictions[anchor], self.unit)

    def members(self, predictions: Sequence[Array]) -> tuple[Array, Array]:
        """Stack the members' predictions, and mark where all of them are usable."""
        members = np.stack([(own - self.origin) / self.unit for own in predictions], -1)
        usable = (np.abs(members) < 1e30).all(axis=-1)  # neither NaN nor blown up
        return np.where(usable[..., None], members, 0), usable

    def rows(self, predictions: Sequence[Array], outcomes: Array) -> Rows:
        members, usable = self.members(predictions)
        scaled = (outcomes - self.origin) / self.unit
        counted = usable & ~np.isnan(scaled)
        return Rows(members, np.where(counted, scaled, 0), counted)


def latest_reference(values: Array, changes: bool) -> Reference:
    if not changes:
        return Reference(np.zeros((len(values), 1)), magnitude(values))
    last = values[:, -1:]
    recent = mean(np.abs(values[:, -RECENT:]))
    return Reference(last, _unit(last, recent, magnitude(values)))


def _unit(last: Array, recent: Array, overall: Array) -> Array:
    # The floors keep a value near zero from making every change enormous.
    return np.maximum(np.abs(last), np.maximum(recent / 4, overall / 1000))


def rows_of_fits(members: Sequence[BatchFit]) -> Rows:
    batch = members[0].batch
    reference = latest_reference(batch.values, changes=False)
    # A time that is only history for one member teaches nothing.
    actual = np.max([member.fitted_actual() for member in members], axis=0)
    return reference.rows([member.fitted() for member in members], actual)


def rows_of_forecasts(
    batch: Batch,
    members: Sequence[Method],
    min_train: int,
    n_steps: int,
    max_origins: int,
    anchor: int | None,
) -> Rows:
    """Refit the members at the latest origins, and pair forecasts with outcomes."""
    steps = np.arange(1, n_steps + 1)
    folds = Folds.rolling(batch.to_panel(), min_train, steps[:1], max_origins)
    forecasts = [folds.forecast(member, steps) for member in members]
    reference = _fold_reference(batch, folds).around(forecasts, anchor)
    rows = reference.rows(forecasts, folds.actual(steps))

    # Series with gaps have fewer folds, so each takes the slots that it needs.
    slots = np.arange(len(folds.rows)) - np.searchsorted(folds.rows, folds.rows)
    n_slots = slots.max(initial=0) + 1

    def by_series(values: Array) -> Array:
        table = np.zeros((len(batch), n_slots, *values.shape[1:]), values.dtype)
        table[folds.rows, slots] = values
        return table.reshape(len(batch), n_slots * n_steps, *values.shape[2:])

    used = np.logical_or.reduce(by_series(rows.counted))
    used[0] = True  # even a batch with nothing to learn from keeps its shape
    return Rows(*(by_series(values)[:, used] for values in rows))


def _fold_reference(batch: Batch, folds: Folds) -> Reference:
    stretches = folds.panel.stretches
    elapsed = folds.origins - stretches.start[folds.rows]
    stop = elapsed // stretches.step[folds.rows] + 1
    first = (stop - RECENT).clip(0)
    sums = np.pad(np.abs(batch.values).cumsum(axis=1), [(0, 0), (1, 0)])
    recent = (sums[folds.rows, stop] - sums[folds.rows, first]) / (stop - first)
    last = batch.values[folds.rows, stop - 1, None]
    return Reference(
        last, _unit(last, recent[:, None], magnitude(batch.values)[folds.rows])
    )
