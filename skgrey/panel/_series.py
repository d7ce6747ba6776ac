"""Naming the series of a table, which are numbered column by column."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel._table import Table, plain


def series_keys(table: Table) -> pd.Index:
    """Label the series by id, by column, or by both."""
    ids = table.ids
    if ids is None:
        return table.columns
    if len(table.columns) == 1:
        return ids if ids.nlevels > 1 else ids.get_level_values(0)
    owners = np.tile(np.arange(len(ids)), len(table.columns))
    levels = [ids.get_level_values(i)[owners] for i in range(ids.nlevels)]
    variables = table.columns.to_flat_index().repeat(len(ids)).rename("variable")
    return pd.MultiIndex.from_arrays([*levels, variables])


def series_key(table: Table, series: int) -> Hashable:
    return plain(series_keys(table)[series])


def series_name(table: Table, series: int) -> str:
    """Return the words with which a message about a series begins."""
    if len(table.counts) * len(table.columns) == 1:
        return "y"
    return f"Series {series_key(table, series)!r}"


def find_series(table: Table, label: Hashable) -> Array:
    """Return the numbers of the series under a label, which may be partial."""
    keys = series_keys(table)
    if isinstance(keys, pd.MultiIndex):
        parts = label if isinstance(label, tuple) else (label,)
        found = np.ones(len(keys), dtype=bool)
        for level, part in enumerate(parts[: keys.nlevels]):
            found &= keys.get_level_values(level) == part
    else:
        found = keys.isin([label])
    if not found.any():
        first = series_key(table, 0)
        raise ValueError(f"y has no series {label!r}. Its first is {first!r}.")
    return np.flatnonzero(found)


def label_points(
    table: Table, series: Array, ticks: Array, values: Array
) -> pd.DataFrame:
    """Label single points like the table, with blanks where a column has none."""
    columns, owners = np.divmod(series, len(table.counts))
    codes, times = pd.factorize(ticks, sort=True)
    rows, keys = pd.factorize(owners * len(times) + codes, sort=True)
    cells = np.full((len(keys), len(table.columns)), np.nan)
    cells[rows, columns] = values
    index = table.index(keys // len(times), times[keys % len(times)])
    return pd.DataFrame(cells, index, table.columns, copy=False)
