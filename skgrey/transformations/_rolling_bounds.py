"""Intervals from the recent values of a series."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole, check
from skgrey._typing import Array
from skgrey.limits import MAX_LENGTH
from skgrey.panel import Container, Table, as_frame, check_row_order, read_table


def rolling_bounds(data: Any, window: int = 3) -> Any:
    """Turn each column into the minimum and maximum of its last few values.

    Parameters
    ----------
    data : series or table
        Indexed by time, or by id and time, in any order. A column of pandas intervals
        contributes its left ends to the minimum and its right ends to the maximum.
    window : int, default=3
        The number of time steps. Use 1 to split interval columns and nothing more.

    Returns
    -------
    DataFrame
        The same index, with ``<name>_lower`` and ``<name>_upper`` for each column.
        A row is blank unless its whole window was observed. polars and Arrow data
        comes back in its own kind, with its columns of ids and time.

    Examples
    --------
    >>> import pandas as pd
    >>> from skgrey import rolling_bounds
    >>> rolling_bounds(pd.Series([34, 29, 33, 101], name="pm10"), window=3)
       pm10_lower  pm10_upper
    0         NaN         NaN
    1         NaN         NaN
    2        29.0        34.0
    3        29.0       101.0
    """
    check("window", window, Whole(1, MAX_LENGTH))
    frame = as_frame(data, "data")
    check_row_order(frame.index, "data")
    table = read_table(_numbered(_split_ends(frame)), "data")
    rows = table.values[0]
    bounds = _extremes(table.values[1:], window)
    kept = _ends_whole_window(table, window) & ~np.isnan(rows)
    cells = np.full((len(frame), bounds.shape[1]), np.nan)
    cells[rows[kept].astype(int)] = bounds[kept]
    result = pd.DataFrame(cells, frame.index, table.columns[1:])
    columnar = Container(data).columnar
    return columnar.restore(result) if columnar else result


def _split_ends(frame: pd.DataFrame) -> pd.DataFrame:
    """Give each column a lower and an upper end, which differ only for intervals."""
    ends = {}
    for name, column in frame.items():
        cells = pd.array(column.to_numpy()) if column.dtype == object else column.array
        intervals = isinstance(cells.dtype, pd.IntervalDtype)
        ends[f"{name}_lower"] = np.asarray(cells.left if intervals else cells)
        ends[f"{name}_upper"] = np.asarray(cells.right if intervals else cells)
    return pd.DataFrame(ends, frame.index)


def _numbered(ends: pd.DataFrame) -> pd.DataFrame:
    """Put the rows' numbers first, to restore their order. Blank rows stay blank."""
    rows = np.where(ends.notna().any(axis=1), np.arange(len(ends)), np.nan)
    return ends.assign(row=rows)[["row", *ends.columns]]


def _extremes(ends: Array, window: int) -> Array:
    """Return the rolling minima of the lower ends and maxima of the upper ones."""
    rolling = pd.DataFrame(ends.T).rolling(window)
    is_upper = np.arange(len(ends)) % 2 == 1
    return np.where(is_upper, rolling.max(), rolling.min())


def _ends_whole_window(table: Table, window: int) -> Array:
    """Mark the rows whose window lies within one series and skips no time."""
    owners = table.owners
    first = (np.arange(len(owners)) - window + 1).clip(0)
    span = table.ticks - table.ticks[first]
    return (owners == owners[first]) & (span == (window - 1) * table.steps[owners])
