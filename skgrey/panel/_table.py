"""A user's table, checked and sorted by series and time."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel.times._axes import TimeAxis


@dataclass(frozen=True, eq=False)
class Table:
    """Rows grouped by id, in order of first appearance, and by time within an id.

    Examples
    --------
    >>> import pandas as pd
    >>> from skgrey.panel import read_table
    >>> table = read_table(pd.DataFrame({"v": [3, 2, 1]}, [2020, 2010, 2005]), "y")
    >>> table.values, table.ends, table.steps
    (array([[1., 2., 3.]]), array([2020]), array([5]))
    """

    #: The index without its time level, one entry per id; None for a plain index.
    ids: pd.MultiIndex | None
    #: The number of rows of each id.
    counts: Array
    ticks: Array
    #: Shape ``(column, row)``; NaN is blank and infinity is unusable.
    values: Array
    columns: pd.Index
    axis: TimeAxis
    time_name: Hashable

    @property
    def owners(self) -> Array:
        """The number of each row's id."""
        return np.arange(len(self.counts)).repeat(self.counts)

    @cached_property
    def ends(self) -> Array:
        """The tick of each id's last row, blank or not."""
        return self.ticks[self.counts.cumsum() - 1].astype(np.int64)

    @cached_property
    def steps(self) -> Array:
        """The ticks per step of each id: the greatest common divisor of its gaps."""
        offsets = self.counts.cumsum() - self.counts
        if (self.ends - self.ticks[offsets] == self.counts - 1).all():
            return np.ones_like(self.ends)
        gaps = np.diff(self.ticks, append=0)
        gaps[offsets + self.counts - 1] = 0
        return np.gcd.reduceat(gaps, offsets, dtype=np.int64).clip(1)

    def index(self, owners: Array, ticks: Array) -> pd.Index:
        """Label rows the way the user's own are labelled."""
        if self.ids is None:
            return self.axis.labels(ticks).rename(self.time_name)
        codes, level = _number(ticks)
        return pd.MultiIndex(
            levels=[*self.ids.levels, self.axis.labels(level)],
            codes=[*(id_codes[owners] for id_codes in self.ids.codes), codes],
            names=[*self.ids.names, self.time_name],
            verify_integrity=False,
        )

    def to_frame(self) -> pd.DataFrame:
        """Return the rows in order, under their parsed labels."""
        index = self.index(self.owners, self.ticks)
        return pd.DataFrame(self.values.T, index, self.columns)

    def numbers_of(self, other: "Table") -> Array:
        """Return this table's number for each id of the other, or -1.

        A table without ids serves all of them.
        """
        if self.ids is None:
            return np.zeros(len(other.counts), dtype=int)
        if other.ids is None or other.ids.nlevels != self.ids.nlevels:
            raise ValueError(
                f"The index levels {self.ids.names} do not match those of y. Use the "
                "same id levels in both, or a plain time index to share the table."
            )
        if other is self:
            return np.arange(len(self.counts))
        return self.ids.get_indexer(other.ids)

    def lookup(self, owners: Array, ticks: Array) -> Array:
        """Return the cells at these ticks, as ``(series, column, time)``."""
        low, span, keys = self._keys
        wanted = owners[:, None] * span + (ticks - low)
        rows = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        found = (keys[rows] == wanted) & (ticks >= low) & (ticks < low + span)
        cells = self.values[:, rows]
        return np.where(found & np.isfinite(cells), cells, np.nan).swapaxes(0, 1)

    def merge(self, newer: "Table", name: str) -> "Table":
        """Add rows and ids. A newer cell replaces an older one unless it is blank."""
        added = self._in_own_columns(newer, name)
        ids, numbers = self._with_ids_of(newer, name)
        owners, ticks, values = sort_rows(
            np.concatenate([self.owners, numbers[newer.owners]]),
            np.concatenate([self.ticks, newer.ticks]),
            np.hstack([self.values, added]),
        )
        repeated = np.flatnonzero(repeats(owners, ticks))
        old = values[:, repeated]
        new = values[:, repeated + 1]
        values[:, repeated + 1] = np.where(np.isnan(new), old, new)
        return replace(
            self,
            ids=ids,
            counts=np.bincount(np.delete(owners, repeated)),
            ticks=np.delete(ticks, repeated),
            values=np.delete(values, repeated, axis=1),
        )

    @cached_property
    def _keys(self) -> tuple[int, int, Array]:
        """The lowest tick, the span of all ticks, and one rising number per row."""
        low = int(self.ticks.min())
        span = int(self.ticks.max()) - low + 1
        return low, span, self.owners * span + (self.ticks - low)

    def _in_own_columns(self, newer: "Table", name: str) -> Array:
        """Arrange the newer cells like these; columns that it lacks are blank."""
        positions = newer.columns.get_indexer(self.columns)
        missing = positions < 0
        if missing.any() and (~missing).sum() < len(newer.columns):
            raise ValueError(
                f"{name} has the columns {newer.columns.tolist()}, but in fit it had "
                f"{self.columns.tolist()}. Rename them to match."
            )
        return np.where(missing[:, None], np.nan, newer.values[positions])

    def _with_ids_of(
        self, newer: "Table", name: str
    ) -> tuple[pd.MultiIndex | None, Array]:
        """Return the ids of both tables, and the numbers of the newer among them."""
        if (self.ids is None) != (newer.ids is None):
            raise ValueError(
                f"{name} must have the same index levels as it had in fit."
            )
        numbers = self.numbers_of(newer)
        unseen = numbers < 0
        if self.ids is None or newer.ids is None or not unseen.any():
            return self.ids, numbers
        numbers[unseen] = len(self.ids) + np.arange(unseen.sum())
        return self.ids.append(newer.ids[unseen]), numbers


def _number(ticks: Array) -> tuple[Array, Array]:
    """Return each tick's rank among the distinct ones, and those."""
    low = int(ticks.min())
    span = int(ticks.max()) - low + 1
    if span > len(ticks):
        return pd.factorize(ticks, sort=True)
    # Marking a short range is several times quicker than hashing.
    elapsed = ticks - low
    used = np.zeros(span, dtype=bool)
    used[elapsed] = True
    codes = elapsed if used.all() else (used.cumsum() - 1)[elapsed]
    return codes, np.flatnonzero(used) + low


def sort_rows(owners: Array, ticks: Array, values: Array) -> tuple[Array, Array, Array]:
    """Sort by id and then by time, keeping the order of equal rows."""
    low = int(ticks.min())
    span = int(ticks.max()) - low + 1
    n_rows = len(ticks)
    if (int(owners.max()) + 1) * span * n_rows < 2**63:
        # Sorting keys that end in their row number is far quicker than argsort.
        keys = (owners * span + (ticks - low)) * n_rows + np.arange(n_rows)
        order = np.sort(keys) % n_rows
    else:
        order = np.lexsort((ticks, owners))
    return owners[order], ticks[order], values.take(order, axis=1)


def repeats(owners: Array, ticks: Array) -> Array:
    """Mark the sorted rows that the next row repeats."""
    return np.append((ticks[1:] == ticks[:-1]) & (owners[1:] == owners[:-1]), False)


def plain(label: Hashable) -> Hashable:
    """Strip NumPy's types from a label, so that it prints as the user wrote it.

    Examples
    --------
    >>> import numpy as np
    >>> plain(("north", np.int64(2013)))
    ('north', 2013)
    """
    if isinstance(label, tuple):
        return tuple(map(plain, label))
    return label.item() if isinstance(label, np.generic) else label
