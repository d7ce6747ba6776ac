"""From a DataFrame to a Table."""

from dataclasses import replace

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel._table import Table, plain, repeats, sort_rows
from skgrey.panel.reading._levels import join_time_levels
from skgrey.panel.reading._padding import drop_padding
from skgrey.panel.reading._values import read_values
from skgrey.panel.times._axes import TimeAxis
from skgrey.panel.times._times import read_times


def read_table(
    frame: pd.DataFrame, name: str, strict: bool = True, axis: TimeAxis | None = None
) -> Table:
    """Read a frame whose last index level is time.

    Parameters
    ----------
    frame : DataFrame
    name : str
        What to call the data in an error.
    strict : bool, default=True
        If False, a fault that concerns one series makes its cells infinite.
    axis : TimeAxis, optional
        The axis of a table that this one must line up with.

    Returns
    -------
    Table

    Examples
    --------
    >>> import pandas as pd
    >>> frame = pd.DataFrame({"v": [2, 1, None]}, ["2014年", "2013年", "注：示例"])
    >>> read_table(frame, "y").to_frame()
            v
    2013  1.0
    2014  2.0
    """
    frame = drop_padding(join_time_levels(frame), name)
    values = read_values(frame, name, strict)
    index = frame.index
    if isinstance(index, pd.MultiIndex):
        ticks, axis = _read_time_level(index, name, axis)
        ids, starts, owners = _group(index)
    else:
        ticks, axis = read_times(index, name, axis)
        ids = None
        starts = np.zeros(1, dtype=int)
        owners = None
    counts = np.diff(starts, append=len(ticks))
    table = Table(ids, counts, ticks, values, frame.columns, axis, index.names[-1])
    if owners is not None:
        return _put_in_order(table, owners, name, strict)
    if not _rise_within_ids(ticks, starts):
        return _put_in_order(table, table.owners, name, strict)
    return table


def _read_time_level(
    index: pd.MultiIndex, name: str, axis: TimeAxis | None
) -> tuple[Array, TimeAxis]:
    """Read each distinct time once, and return the tick of every row."""
    codes = index.codes[-1]
    used = np.zeros(len(index.levels[-1]), dtype=bool)
    used[codes] = True
    ticks, axis = read_times(index.levels[-1][used], name, axis)
    if np.abs(ticks).max() < 2**30:  # halves the largest array but the values
        ticks = ticks.astype(np.int32)
    return ticks[np.cumsum(used) - 1][codes], axis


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


def _rise_within_ids(ticks: Array, starts: Array) -> bool:
    rising = ticks[1:] > ticks[:-1]
    rising[starts[1:] - 1] = True
    return bool(rising.all())


def _put_in_order(table: Table, owners: Array, name: str, strict: bool) -> Table:
    owners, ticks, values = sort_rows(owners, table.ticks, table.values)
    repeated = repeats(owners, ticks)
    if repeated.any():
        rows = np.flatnonzero(repeated)
        if strict:
            label = plain(table.index(owners[rows[:1]], ticks[rows[:1]])[0])
            raise ValueError(
                f"{name} has the duplicate time {label}. Keep one row for it, or, if "
                "the rows belong to different series, index by both: set_index([id, "
                "time]). In polars or Arrow, cast the id column to text."
            )
        values[:, rows + 1] = np.inf
        owners = owners[~repeated]
        ticks = ticks[~repeated]
        values = values[:, ~repeated]
    return replace(table, counts=np.bincount(owners), ticks=ticks, values=values)
