"""Stretches of equal length from the series of a panel."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel._table import Table

if TYPE_CHECKING:
    from skgrey.panel._panel import Panel


@dataclass(frozen=True, eq=False)
class Batch:
    """What a forecaster fits at once. Positions count from each row's first value."""

    panel: "Panel"
    #: The series that each row comes from, and the row's first position in it.
    series: Array
    first: Array
    #: Shape ``(row, time)``.
    values: Array

    @property
    def length(self) -> int:
        return self.values.shape[-1]

    def head(self, length: int) -> "Batch":
        return replace(self, values=self.values[:, :length])

    def row(self, row: int) -> "Batch":
        one = slice(row, row + 1)
        return Batch(self.panel, self.series[one], self.first[one], self.values[one])

    def ticks(self, begin: int, end: int) -> Array:
        positions = self.first[:, None] + np.arange(begin, end)
        return self.panel.ticks(positions, self.series)

    def labels(self, row: int, begin: int, end: int) -> pd.Index:
        table = self.panel.table
        return table.axis.labels(self.row(row).ticks(begin, end)[0]).rename(
            table.time_name
        )

    def lookup(self, table: Table, begin: int, end: int) -> Array:
        """Align another table by id and time, as ``(row, column, time)``."""
        owners = self.panel.numbers_in(table)[self.series % self.panel.n_ids]
        return table.lookup(owners, self.ticks(begin, end))

    def name(self, row: int) -> str:
        return self.panel.name(self.series[row])
