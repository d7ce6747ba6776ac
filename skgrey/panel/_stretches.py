"""Observations stored end to end, and the spacing of stretches of them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from skgrey._typing import Array


@dataclass(frozen=True, eq=False)
class Stretches:
    """Runs of observations in time order. They may overlap, as folds do."""

    ticks: Array
    #: Shape ``(variable, point)``. The first variable is the series itself.
    variables: Array
    #: Each stretch's first point, and its number of points.
    offsets: Array
    counts: Array
    #: Ticks that divide every gap of a stretch.
    unit: Array | int = 1

    @classmethod
    def observed(cls, ticks: Array, variables: Array, counts: Array) -> "Stretches":
        """Drop the blanks from runs of cells that lie end to end."""
        blank = np.isnan(variables[0])
        if blank.any():
            counts = np.add.reduceat(~blank, counts.cumsum() - counts, dtype=int)
            # The spare point gives a stretch without any something to point at.
            kept = np.append(np.flatnonzero(~blank), 0)
            ticks = ticks[kept]
            variables = variables[:, kept]
        return cls(ticks, variables, counts.cumsum() - counts, counts)

    def cut(self, rows: Array, first: Array, stop: Array) -> "Stretches":
        """Keep the points ``first`` to ``stop - 1`` of each chosen stretch."""
        offsets = self.offsets[rows] + first
        return replace(self, offsets=offsets, counts=stop - first, unit=self.step[rows])

    @cached_property
    def start(self) -> Array:
        """The tick of each first point."""
        return self.ticks[self.offsets].astype(np.int64)

    @cached_property
    def end(self) -> Array:
        """The tick of each last point."""
        return self.ticks[self.offsets + (self.counts - 1).clip(0)].astype(np.int64)

    @cached_property
    def step(self) -> Array:
        """The greatest common divisor of each stretch's gaps."""
        step = self.unit * np.ones(len(self.counts), dtype=np.int64)
        uneven = np.flatnonzero(
            self.end - self.start > (self.counts - 1).clip(0) * step
        )
        if len(uneven):
            # Divisors change seldom along a series, so most stretches are settled by
            # their first few gaps.
            early = self._reduce_gaps(np.gcd, uneven, self.counts[uneven].clip(max=8))
            unsettled = uneven[early != step[uneven]]
            step[unsettled] = self._reduce_gaps(np.gcd, unsettled)
        return step

    @cached_property
    def length(self) -> Array:
        """The number of steps from the first point to the last, both included."""
        return (self.end - self.start) // self.step + 1

    def points(self, rows: Array, counts: Array | None = None) -> Array:
        """List the points of some stretches, or the first ``counts`` of each."""
        counts = self.counts[rows] if counts is None else counts
        skipped = self.offsets[rows] - (counts.cumsum() - counts)
        return np.arange(counts.sum()) + skipped.repeat(counts)

    def widest_gap(self, rows: Array) -> Array:
        return self._reduce_gaps(np.maximum, rows)

    def narrowest_gap(self, rows: Array) -> Array:
        return self._reduce_gaps(np.minimum, rows)

    def count_until(self, ticks: Array | int) -> Array:
        """Count each stretch's points up to and including a tick, or its own tick."""
        rows = np.arange(len(self.counts))
        limits = np.broadcast_to(ticks, rows.shape).repeat(self.counts)
        passed = np.append(0, np.cumsum(self.ticks[self.points(rows)] <= limits))
        return np.diff(passed[np.append(0, self.counts.cumsum())])

    def values_at(self, rows: Array, ticks: Array, at_most: Array) -> Array:
        """Return the values at these ticks, or NaN where there is no point.

        No such point lies after the position ``at_most`` in its stretch.
        """
        points = self.offsets[rows] + np.minimum(at_most, self.counts[rows] - 1)
        while (too_late := self.ticks[points] > ticks).any():
            points = points - too_late
        return np.where(self.ticks[points] == ticks, self.variables[0, points], np.nan)

    def _reduce_gaps(
        self, operation: np.ufunc, rows: Array, counts: Array | None = None
    ) -> Array:
        n_gaps = (self.counts[rows] if counts is None else counts) - 1
        points = self.points(rows, n_gaps)
        gaps = self.ticks[points + 1].astype(np.int64) - self.ticks[points]
        return operation.reduceat(gaps, n_gaps.cumsum() - n_gaps)
