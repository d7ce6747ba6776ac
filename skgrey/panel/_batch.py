"""Rows of equal length, gathered from a panel into arrays."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.gaps import fill_gaps
from skgrey.kernels.uneven import Evened, even_out
from skgrey.panel._panel import Panel
from skgrey.panel._source import Source
from skgrey.panel._stretches import Stretches
from skgrey.panel._table import Table


@dataclass(frozen=True, eq=False)
class Batch:
    """What a forecaster fits at once. Positions count steps from a row's start."""

    panel: Panel
    #: The panel's rows that it holds.
    rows: Array
    #: Shape ``(row, time, variable)``, with the gaps filled.
    variables: Array
    #: Shape ``(row, time)``; false where a value was filled in.
    observed: Array
    #: The steps in each row's seasonal cycle, or 1. All rows have the same.
    periods: Array
    #: Whether it holds the observations alone, at their actual times.
    uneven: bool = False

    @classmethod
    def gather(cls, panel: Panel, rows: Array, period: int | None = None) -> "Batch":
        """Gather rows of one length. The period is the calendar's unless given."""
        stretches = panel.stretches
        length = int(stretches.length[rows[0]])
        periods = np.full(len(rows), period) if period else panel.periods[rows]
        if (stretches.counts[rows] == length).all():
            variables = _copy(stretches, rows, length)
            if variables.shape[-1] == 1:
                observed = np.broadcast_to(True, variables.shape[:2])
                return cls(panel, rows, variables, observed, periods)
        else:
            variables = _scatter(stretches, rows, length)
        observed = ~np.isnan(variables[..., 0])
        for variable in np.moveaxis(variables, -1, 0):
            variable[:] = fill_gaps(variable, periods)
        return cls(panel, rows, variables, observed, periods)

    @classmethod
    def at_actual_times(cls, panel: Panel, rows: Array) -> "Batch":
        """Gather rows that have equally many observations, and fill nothing."""
        variables = _copy(panel.stretches, rows, int(panel.stretches.counts[rows[0]]))
        observed = np.broadcast_to(True, variables.shape[:2])
        return cls(panel, rows, variables, observed, np.ones_like(rows), uneven=True)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def source(self) -> Source:
        return self.panel.source

    @property
    def series(self) -> Array:
        return self.panel.series[self.rows]

    @property
    def values(self) -> Array:
        """The series themselves, as ``(row, time)``."""
        return self.variables[..., 0]

    @property
    def actual(self) -> Array:
        """The values, blank where they were not observed."""
        return np.where(self.observed, self.values, np.nan)

    @property
    def length(self) -> int:
        return self.variables.shape[1]

    @property
    def period(self) -> int:
        """The rows' period, or 1 if they are too short to tell seasons from a slope."""
        period = int(self.periods[0])
        return period if self.length >= period + 2 else 1

    def with_period(self, period: int | None) -> "Batch":
        """Put a period that the user has given in place of the calendar's."""
        if period is None or self.uneven:
            return self
        return replace(self, periods=np.full(len(self), period))

    @property
    def times(self) -> Array:
        """The ticks of the sample, as ``(row, time)``."""
        return self.ticks(0, self.length)

    @cached_property
    def evened(self) -> Evened:
        """Uneven rows, resampled."""
        return even_out(self.values, self.times)

    def take(self, rows: Array) -> "Batch":
        return replace(
            self,
            rows=self.rows[rows],
            variables=np.asfortranarray(self.variables[rows]),
            observed=self.observed[rows],
            periods=self.periods[rows],
        )

    def with_cells(self, cells: Array, begin: int = 0, stride: int = 1) -> "Batch":
        """Return the same rows with other cells, which start at the position ``begin``.

        Cells are ``(row, time[, variable])``, ``stride`` steps apart, and may be blank
        inside.
        """
        panel = self.to_panel(cells, begin, stride)
        return replace(Batch.gather(panel, np.arange(len(self))), periods=self.periods)

    def ticks(self, begin: int, end: int) -> Array:
        """Return the real times of these positions, as ``(row, time)``."""
        stretches = self.panel.stretches
        if self.uneven:
            points = stretches.offsets[self.rows, None] + np.arange(begin, end)
            return stretches.ticks[points].astype(np.int64)
        elapsed = np.arange(begin, end) * stretches.step[self.rows, None]
        return stretches.start[self.rows, None] + elapsed

    def positions(self, ticks: Array) -> Array:
        """Invert ``ticks``. A time between two steps has a fractional position."""
        stretches = self.panel.stretches
        elapsed = ticks - stretches.start[self.rows, None]
        step = stretches.step[self.rows, None]
        return elapsed if (step == 1).all() else elapsed / step

    def phases(self, begin: int, end: int) -> Array:
        """Return the season of each position, numbered alike in rows of one step."""
        step = self.panel.stretches.step[self.rows, None]
        return self.ticks(begin, end) // step % self.periods[:, None]

    def labels(self, row: int, begin: int = 0, end: int | None = None) -> pd.Index:
        """Label one row's positions; by default, those of its sample."""
        end = self.length if end is None else end
        ticks = self.take(np.array([row])).ticks(begin, end)[0]
        table = self.source.table
        return table.axis.labels(ticks).rename(table.time_name)

    def lookup(self, table: Table, owners: Array, begin: int, end: int) -> Array:
        """Align another table as ``(row, column, time)``; ``owners`` maps the ids."""
        ids = self.series % self.source.n_ids
        return table.lookup(owners[ids], self.ticks(begin, end))

    def to_panel(
        self, cells: Array | None = None, begin: int = 0, stride: int = 1
    ) -> Panel:
        """Return a panel of these rows' observations, to be cut or fitted afresh.

        Other ``(row, time)`` cells may stand in, starting at the position ``begin``.
        """
        if cells is None:
            cells = np.where(self.observed[..., None], self.variables, np.nan)
        n_times = cells.shape[1]
        stretches = Stretches.observed(
            self.ticks(begin, begin + n_times * stride)[:, ::stride].ravel(),
            cells.reshape(len(self) * n_times, -1).T,
            np.full(len(self), n_times),
        )
        until = self.panel.drivers_until
        until = None if until is None else until[self.rows]
        return Panel(self.source, stretches, self.series, stretches.counts > 0, until)


def _copy(stretches: Stretches, rows: Array, length: int) -> Array:
    """Copy rows without gaps into Fortran order."""
    offsets = stretches.offsets[rows]
    if (np.diff(offsets) == length).all():  # side by side, so nothing to gather
        block = stretches.variables[:, offsets[0] : offsets[-1] + length]
        return np.array(
            block.reshape(-1, len(rows), length).transpose(1, 2, 0), order="F"
        )
    return stretches.variables.take(offsets + np.arange(length)[:, None], axis=1).T


def _scatter(stretches: Stretches, rows: Array, length: int) -> Array:
    """Place the observations on each row's steps, with NaN between them."""
    points = stretches.points(rows)
    places = np.arange(len(rows)).repeat(stretches.counts[rows])
    owners = rows[places]
    elapsed = stretches.ticks[points] - stretches.start[owners]
    shape = len(rows), length, len(stretches.variables)
    variables = np.full(shape, np.nan, order="F")
    variables[places, elapsed // stretches.step[owners]] = stretches.variables.T[points]
    return variables
