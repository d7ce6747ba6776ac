"""All series of a table, each with its own start, step and end."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import chunks
from skgrey.limits import MAX_JOINT
from skgrey.panel._source import Source
from skgrey.panel._stretches import Stretches
from skgrey.panel._table import Table

#: A series is regular while it has at most this many steps per observation.
MOST_FILLED = 1.5
MOST_FILLED_SEASONAL = 2.0


@dataclass(frozen=True, eq=False)
class Panel:
    """A row for each series or, once it is cut, for each fold of a series.

    It holds observations only. Gaps are filled when rows are gathered into a batch,
    so that a fold is filled from its own past alone.
    """

    source: Source
    stretches: Stretches
    #: The number of each row's series in the source.
    series: Array
    #: Without ``strict``, a row that cannot be used is marked here instead of raising.
    usable: Array
    #: For folds, the last tick at which a driver may be taken as known.
    drivers_until: Array | None = None

    @classmethod
    def of(cls, source: Source, paired: bool = False, joint: bool = False) -> "Panel":
        """Take every series.

        With ``paired``, its other bound is a second variable. With ``joint``, all the
        columns of its id are the last variables.
        """
        table = source.table
        n_columns = len(table.columns)
        variables = table.values.reshape(1, -1)
        if paired:
            partners = table.values[source.pairs.partner].reshape(1, -1)
            variables = np.vstack([variables, partners])
        if joint:
            variables = np.vstack([variables, _all_columns(table)])
        counts = np.tile(table.counts, n_columns)
        ticks = np.tile(table.ticks, n_columns) if n_columns > 1 else table.ticks
        faulty = np.isinf(variables[0])
        usable = np.ones(len(counts), dtype=bool)
        if faulty.any():
            usable = ~np.logical_or.reduceat(faulty, counts.cumsum() - counts)
        stretches = Stretches.observed(ticks, variables, counts)
        return cls(source, stretches, np.arange(len(counts)), usable)

    def __len__(self) -> int:
        return len(self.series)

    def cut(self, rows: Array, first: Array, stop: Array, until: Array) -> "Panel":
        """Return folds: the observations ``first`` to ``stop - 1`` of these rows."""
        if self.drivers_until is not None:
            until = np.minimum(until, self.drivers_until[rows])
        stretches = self.stretches.cut(rows, first, stop)
        return Panel(
            self.source, stretches, self.series[rows], self.usable[rows], until
        )

    @cached_property
    def periods(self) -> Array:
        """The steps in each row's cycle of the calendar, or 1."""
        season = self.source.table.axis.season
        step = self.stretches.step
        if season == 1:
            return np.ones_like(step)
        return np.where(season % step == 0, season // step, 1)

    @cached_property
    def uneven(self) -> Array:
        """Marks the rows with more than a few gaps, such as monitoring days."""
        counts = self.stretches.counts
        length = self.stretches.length
        uneven = length > MOST_FILLED * counts
        if uneven.any():
            # Seasons can fill more, and are lost at actual times.
            seasonal = (self.periods > 1) & (counts >= 2 * self.periods)
            uneven &= ~seasonal | (length > MOST_FILLED_SEASONAL * counts)
        return uneven & (counts > 1)

    def groups(self, marked: Array, lengths: Array, footprint: int) -> list[Array]:
        """Group the marked rows by length and period, in chunks that suit the cache.

        ``footprint`` is how many numbers the forecaster works on per point.
        """
        rows = np.flatnonzero(marked)
        if not len(rows):
            return []
        kinds = (lengths * (self.periods.max() + 1) + self.periods)[rows]
        order = np.argsort(kinds, kind="stable")
        groups = []
        for own in np.split(rows[order], np.flatnonzero(np.diff(kinds[order])) + 1):
            n = int(lengths[own[0]])
            # Loops over time need many rows per pass, even if these miss the cache.
            row_size = max(min(n, 32), n // 32) * footprint
            groups += [own[part] for part in chunks(len(own), row_size)]
        return groups

    def reject(self, faulty: Array, describe: Callable[[int], str]) -> None:
        """Raise for the first faulty row, or mark all of them unusable."""
        if self.source.strict and faulty.any():
            row = int(faulty.argmax())
            n_more = int(faulty.sum()) - 1
            raise self.source.fault(self.series[row], describe(row), n_more)
        self.usable[faulty] = False

    def require(self, minimum: int, who: str) -> None:
        """Reject the rows with too few observations."""
        counts = self.stretches.counts
        self.reject(
            counts < minimum,
            lambda row: (
                f"has {counts[row]} values, and {who} needs at least {minimum}. "
                "Give it more history."
            ),
        )
        if not self.usable.any():
            raise ValueError(
                f"No series in y can be used. {who} needs at least {minimum} finite "
                'values at distinct times; errors="raise" names the first fault.'
            )


def _all_columns(table: Table) -> Array:
    n_columns = len(table.columns)
    if n_columns > MAX_JOINT:
        raise ValueError(
            f"y has {n_columns:,} columns, and at most {MAX_JOINT} can drive each "
            "other. Select some with grey_relational_grade."
        )
    return np.tile(np.where(np.isinf(table.values), np.nan, table.values), n_columns)
