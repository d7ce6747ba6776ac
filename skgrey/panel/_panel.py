"""All series of a table, each with its own start, step and end."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import chunks
from skgrey.limits import MAX_JOINT, MAX_LENGTH, MAX_SPARSITY
from skgrey.panel._source import Source
from skgrey.panel._stretches import Stretches
from skgrey.panel._table import Table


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
        panel = cls(source, stretches, np.arange(len(counts)), usable)
        panel._check_spacing()
        return panel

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

    def groups(self, footprint: int = 1) -> list[Array]:
        """Group the usable rows by length, in chunks that suit the cache.

        ``footprint`` is how many numbers the forecaster works on per point.
        """
        usable = np.flatnonzero(self.usable)
        if not len(usable):
            return []
        length = self.stretches.length
        ordered = usable[np.argsort(length[usable], kind="stable")]
        groups = []
        for rows in np.split(ordered, np.flatnonzero(np.diff(length[ordered])) + 1):
            n = int(length[rows[0]])
            # Loops over time need many rows per pass, even if these miss the cache.
            row_size = max(min(n, 32), n // 32) * footprint
            groups += [rows[part] for part in chunks(len(rows), row_size)]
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

    def _check_spacing(self) -> None:
        length = self.stretches.length
        too_sparse = length > MAX_SPARSITY * self.stretches.counts.clip(1)
        self.reject(too_sparse | self._has_stray_time(), self._describe_gap)
        self.reject(
            length > MAX_LENGTH,
            lambda row: (
                f"has {length[row]:,} points, above the limit of {MAX_LENGTH:,}. "
                "Keep its recent part, or aggregate it."
            ),
        )

    def _has_stray_time(self) -> Array:
        """Mark the rows in which one wide gap outweighs all the other steps."""
        stretches = self.stretches
        stray = stretches.length - stretches.counts >= MAX_SPARSITY
        rows = np.flatnonzero(stray)
        if len(rows):
            widest = stretches.widest_gap(rows)
            rest = (stretches.end - stretches.start)[rows] - widest
            last_but_one = (stretches.offsets + stretches.counts)[rows] - 2
            is_last = stretches.end[rows] - stretches.ticks[last_but_one] == widest
            # Yearbooks often begin with one early year, but do not end with a late one.
            stray[rows] = widest > np.where(is_last, 1, 3) * rest
        return stray

    def _describe_gap(self, row: int) -> str:
        stretches = self.stretches
        ticks = stretches.ticks[stretches.points(np.array([row]))]
        widest = np.diff(ticks).argmax()
        before, after = self.source.table.axis.labels(ticks[widest : widest + 2])
        return (
            f"has {len(ticks)} values over {stretches.length[row]:,} time steps; the "
            f"widest gap is between {before} and {after}. Correct any mistyped time, "
            "drop a value that lies far from the rest, or resample to an even spacing."
        )


def _all_columns(table: Table) -> Array:
    n_columns = len(table.columns)
    if n_columns > MAX_JOINT:
        raise ValueError(
            f"y has {n_columns:,} columns, and at most {MAX_JOINT} can drive each "
            "other. Select some with grey_relational_grade."
        )
    return np.tile(np.where(np.isinf(table.values), np.nan, table.values), n_columns)
