"""A user's table, checked and sorted by series and time."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel._time import (
    OFF_GRID,
    TimeAxis,
    as_text,
    is_native,
    parse_times,
    time_axis,
    unreadable_time,
)
from skgrey.panel._values import plain, read_values


@dataclass(frozen=True, eq=False)
class Table:
    """Rows grouped by id, in order of first appearance, and by time within an id."""

    #: The index without its time level, one entry per id; None for a plain index.
    ids: pd.MultiIndex | None
    #: The number of rows of each id.
    counts: Array
    ticks: Array
    #: Shape ``(column, row)``; NaN is blank and infinity is unusable.
    values: Array
    columns: pd.Index
    axis: TimeAxis
    time_name: Any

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
        codes, level = pd.factorize(ticks, sort=True)
        return pd.MultiIndex(
            levels=[*self.ids.levels, self.axis.labels(level)],
            codes=[*(id_codes[owners] for id_codes in self.ids.codes), codes],
            names=[*self.ids.names, self.time_name],
            verify_integrity=False,
        )

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            self.values.T, self.index(self.owners, self.ticks), self.columns
        )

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
        return (
            np.arange(len(self.counts))
            if other is self
            else self.ids.get_indexer(other.ids)
        )

    def lookup(self, owners: Array, ticks: Array) -> Array:
        """Return the cells at these ticks, as ``(series, column, time)``."""
        low, span, keys = self._keys
        wanted = owners[:, None] * span + (ticks - low)
        rows = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        found = (keys[rows] == wanted) & (ticks >= low) & (ticks < low + span)
        cells = self.values[:, rows]
        return np.where(found & np.isfinite(cells), cells, np.nan).swapaxes(0, 1)

    @cached_property
    def _keys(self) -> tuple[int, int, Array]:
        low = int(self.ticks.min())
        span = int(self.ticks.max()) - low + 1
        return low, span, self.owners * span + (self.ticks - low)

    def merge(self, newer: "Table", name: str) -> "Table":
        """Add rows and ids. A newer cell replaces an older one unless it is blank."""
        columns = newer.columns.get_indexer(self.columns)
        if (columns < 0).any() and (columns >= 0).sum() < len(newer.columns):
            raise ValueError(
                f"{name} has the columns {newer.columns.tolist()}, but in fit it had "
                f"{self.columns.tolist()}. Rename them to match."
            )
        if (self.ids is None) != (newer.ids is None):
            raise ValueError(
                f"{name} must have the same index levels as it had in fit."
            )
        numbers, ids = self.numbers_of(newer), self.ids
        unseen = numbers < 0
        if ids is not None and newer.ids is not None and unseen.any():
            numbers[unseen] = len(ids) + np.arange(unseen.sum())
            ids = ids.append(newer.ids[unseen])
        owners = np.concatenate([self.owners, numbers[newer.owners]])
        ticks = np.concatenate([self.ticks, newer.ticks])
        added = np.where(columns[:, None] < 0, np.nan, newer.values[columns])
        values = np.hstack([self.values, added])
        owners, ticks, values = _sort(owners, ticks, values)
        repeated = np.flatnonzero(_repeats(owners, ticks))
        old, new = values[:, repeated], values[:, repeated + 1]
        values[:, repeated + 1] = np.where(np.isnan(new), old, new)
        return replace(
            self,
            ids=ids,
            counts=np.bincount(np.delete(owners, repeated)),
            ticks=np.delete(ticks, repeated),
            values=np.delete(values, repeated, axis=1),
        )


def read_table(
    frame: pd.DataFrame, name: str, strict: bool = True, axis: TimeAxis | None = None
) -> Table:
    """Read a frame whose last index level is time, onto a known axis or its own.

    Without ``strict``, faults that concern one series make its cells infinite.
    """
    frame = _drop_padding(frame, name)
    values = read_values(frame, name, strict)
    index = frame.index
    if isinstance(index, pd.MultiIndex):
        used = np.zeros(len(index.levels[-1]), dtype=bool)
        time_codes = index.codes[-1]
        used[time_codes] = True
        times = parse_times(index.levels[-1][used], name)
    else:
        times = parse_times(index, name)
    axis = axis or time_axis(times)
    ticks = axis.ticks(times, name)
    if (ticks == OFF_GRID).any():
        raise ValueError(
            f"{name} has the time {times[ticks == OFF_GRID][0]}, which falls between "
            "the time steps of y. Correct it, or resample both to one frequency."
        )

    ids, starts = None, np.zeros(1, dtype=int)
    if isinstance(index, pd.MultiIndex):
        if np.abs(ticks).max() < 2**30:  # halves the largest array but the values
            ticks = ticks.astype(np.int32)
        ticks = ticks[np.cumsum(used) - 1][time_codes]
        ids, starts, owners = _group(index)
    else:
        owners = None
    counts = np.diff(starts, append=len(ticks))
    if owners is None:
        rising = ticks[1:] > ticks[:-1]
        rising[starts[1:] - 1] = True
        if not rising.all():
            owners = np.arange(len(starts)).repeat(counts)

    table = Table(ids, counts, ticks, values, frame.columns, axis, index.names[-1])
    return table if owners is None else _put_in_order(table, owners, name, strict)


def _drop_padding(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """Drop the blank rows, footnotes and nameless blank columns of a spreadsheet."""
    if frame.empty:
        remedy = (
            "Check the separator it was read with." if len(frame) else "Pass some data."
        )
        raise ValueError(f"{name} is empty, with shape {frame.shape}. {remedy}")
    if not frame.columns.is_unique:
        twice = frame.columns[frame.columns.duplicated()][0]
        raise ValueError(f"{name} has two columns named {twice!r}. Rename one.")
    if str(frame.columns[-1]).startswith("Unnamed: "):
        nameless = frame.columns.astype(str).str.startswith("Unnamed: ")
        frame = frame.loc[:, ~(nameless & frame.isna().all())]

    index = frame.index
    if isinstance(index, pd.MultiIndex):
        untimed = _is_untimed(index.levels[-1])
        if not untimed.any() and min(codes.min() for codes in index.codes) >= 0:
            return frame
        padding = untimed[index.codes[-1]] | (np.min(index.codes, axis=0) < 0)
    elif not (padding := _is_untimed(index)).any():
        return frame
    cells = frame[padding].replace(r"^\s*$", None, regex=True)
    stray = cells.index[cells.notna().any(axis=1)]
    if (
        len(stray)
        and pd.isna(list(stray[0]) if isinstance(stray[0], tuple) else [stray[0]]).any()
    ):
        row = np.flatnonzero(padding)[cells.notna().any(axis=1)][0]
        raise ValueError(
            f"Row {row + 1} of {name} has values but a blank time or id. Fill it in "
            "(for merged cells, use .ffill() before set_index) or drop the row."
        )
    if len(stray):
        raise unreadable_time(stray.get_level_values(-1)[0], name)
    if padding.all():
        raise ValueError(f"{name} has only blank rows. Pass some data.")
    return frame[~padding]


def _is_untimed(labels: pd.Index) -> Array:
    if is_native(labels):
        return labels.isna()
    return labels.isna() | ~np.asarray(as_text(labels).str.match(r"-?\d", na=False))


def _group(index: pd.MultiIndex) -> tuple[pd.MultiIndex, Array, Array | None]:
    """Return the ids, their first rows and, if their rows are mixed, each row's id."""
    keys = index.codes[0]
    for level, codes in zip(index.levels[1:-1], index.codes[1:-1], strict=True):
        keys = keys.astype(np.int64) * len(level) + codes
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    owners = None
    if not pd.Index(keys[starts]).is_unique:
        owners = pd.factorize(keys)[0]
        starts = np.flatnonzero(np.diff(np.maximum.accumulate(owners), prepend=-1))
    ids = pd.MultiIndex(
        levels=index.levels[:-1],
        codes=[codes[starts] for codes in index.codes[:-1]],
        names=index.names[:-1],
        verify_integrity=False,
    )
    return ids, starts, owners


def _sort(owners: Array, ticks: Array, values: Array) -> tuple[Array, Array, Array]:
    low = int(ticks.min())
    span, n = int(ticks.max()) - low + 1, len(ticks)
    if (int(owners.max()) + 1) * span * n < 2**63:
        # Sorting keys that end in their row number is far quicker than argsort.
        order = np.sort((owners * span + (ticks - low)) * n + np.arange(n)) % n
    else:
        order = np.lexsort((ticks, owners))
    return owners[order], ticks[order], values.take(order, axis=1)


def _repeats(owners: Array, ticks: Array) -> Array:
    """Mark the sorted rows that the next row repeats."""
    return np.append((ticks[1:] == ticks[:-1]) & (owners[1:] == owners[:-1]), False)


def _put_in_order(table: Table, owners: Array, name: str, strict: bool) -> Table:
    owners, ticks, values = _sort(owners, table.ticks, table.values)
    repeats = _repeats(owners, ticks)
    if repeats.any():
        rows = np.flatnonzero(repeats)
        if strict:
            label = plain(table.index(owners[rows[:1]], ticks[rows[:1]])[0])
            raise ValueError(
                f"{name} has the duplicate time {label}. "
                "Keep one row for it, or, if the "
                "rows belong to different series, index by both: set_index([id, time])."
            )
        values[:, rows + 1] = np.inf
        owners, ticks, values = owners[~repeats], ticks[~repeats], values[:, ~repeats]
    return replace(table, counts=np.bincount(owners), ticks=ticks, values=values)
