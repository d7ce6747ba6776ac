"""The user's tables, as every panel cut from them shares them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skgrey._typing import Array
from skgrey.panel._pairs import BoundOrder, Pairs
from skgrey.panel._series import series_name
from skgrey.panel._table import Table


@dataclass(frozen=True, eq=False)
class Source:
    """The target, its drivers, and what is found out about them just once."""

    table: Table
    drivers: Table | None
    #: Whether a faulty series is an error.
    strict: bool

    @property
    def n_ids(self) -> int:
        return len(self.table.counts)

    @property
    def n_series(self) -> int:
        return self.n_ids * len(self.table.columns)

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs.among(self.table.columns)

    @cached_property
    def bound_order(self) -> BoundOrder | None:
        return BoundOrder.of(self.table, self.pairs)

    @cached_property
    def driver_owners(self) -> Array:
        """The number that each id of the target has among the drivers, or -1."""
        return (self.drivers or self.table).numbers_of(self.table)

    @cached_property
    def drivers_may_have_gaps(self) -> bool:
        if self.drivers is None:
            return False
        skips = (np.diff(self.drivers.ticks) > 1).any()
        return bool(skips or np.isnan(self.drivers.values).any())

    def with_partner(self, series: int) -> tuple[int, int]:
        """Return a series and its other bound, which is itself if it has none."""
        column, owner = divmod(series, self.n_ids)
        return series, self.pairs.partner[column] * self.n_ids + owner

    def fault(self, series: int, message: str, n_more: int = 0) -> ValueError:
        """Word an error about one series."""
        text = f"{series_name(self.table, series)} {message}"
        if n_more:
            text += f" So it is with {n_more:,} more series."
        if self.n_series > 1:
            text += ' With errors="nan" the other series are forecast all the same.'
        return ValueError(text)
