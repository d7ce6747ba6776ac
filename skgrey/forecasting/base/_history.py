"""All the data that a forecaster has been given, and where it stands in time."""

from dataclasses import dataclass, replace

import numpy as np

from skgrey._typing import Array
from skgrey.panel import Table


@dataclass(frozen=True, eq=False)
class History:
    table: Table
    drivers: Table | None
    #: For each id, the last tick of the latest data: sktime's cutoff.
    cutoffs: Array
    #: The same, except that a revision of older values does not move it back.
    origins: Array

    @classmethod
    def of(cls, table: Table, drivers: Table | None) -> "History":
        return cls(table, drivers, table.ends, table.ends)

    def drivers_with(self, newer: Table | None) -> Table | None:
        if self.drivers is None or newer is None:
            return self.drivers
        return self.drivers.merge(newer, "X")

    def updated(self, newer: Table, drivers: Table | None) -> "History":
        """Add data. If it only repeats what is known, go back to its end.

        That is how sktime's wrappers rewind a forecaster.
        """
        table = self.table.merge(newer, "y")
        ids = table.numbers_of(newer)
        n_added = len(table.counts) - len(self.origins)
        cutoffs = np.append(self.cutoffs, table.ends[len(table.ends) - n_added :])
        origins = np.append(self.origins, cutoffs[len(self.origins) :])
        cutoffs[ids] = newer.ends
        ends_earlier = (newer.ends < origins[ids]).any()
        if ends_earlier and self._is_same(table):
            origins[ids] = newer.ends
        else:
            origins[ids] = np.maximum(origins[ids], newer.ends)
        return History(table, self.drivers_with(drivers), cutoffs, origins)

    def past(self) -> Table:
        """Return the table without what follows the origins."""
        table = self.table
        if (self.origins == table.ends).all():
            return table
        return _keep(table, table.ticks <= self.origins[table.owners])

    def last_rows(self) -> Table:
        """Return the row at each origin: an update that changes nothing."""
        return _keep(self.table, self.table.ticks == self.origins[self.table.owners])

    def _is_same(self, table: Table) -> bool:
        known = self.table.values
        same_size = known.shape == table.values.shape
        return same_size and np.allclose(known, table.values, 1e-12, 0, equal_nan=True)


def _keep(table: Table, rows: Array) -> Table:
    counts = np.bincount(table.owners[rows])
    values = table.values[:, rows]
    return replace(table, counts=counts, ticks=table.ticks[rows], values=values)
