"""The cells of a table as numbers."""

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.exceptions import DataTypeError
from skgrey.limits import MAX_MAGNITUDE
from skgrey.panel._table import plain

_NUMERIC_KINDS = "fiub"


def read_values(frame: pd.DataFrame, name: str, strict: bool = True) -> Array:
    """Read the cells of a table as numbers.

    Parameters
    ----------
    frame : DataFrame
    name : str
        What to call the data in an error.
    strict : bool, default=True
        Whether an unusable cell is an error.

    Returns
    -------
    array of shape (n_columns, n_rows)
        NaN where a cell is blank, and infinite where it is unusable.

    Examples
    --------
    >>> import pandas as pd
    >>> read_values(pd.DataFrame({"v": ["１２", " ", "n/a"]}), "y", strict=False)
    array([[12., nan, inf]])
    """
    if all(dtype.kind in _NUMERIC_KINDS for dtype in set(frame.dtypes.to_numpy())):
        values = frame.to_numpy(dtype=float, na_value=np.nan, copy=True).T
    else:
        values = np.array([_parse_numbers(column) for _, column in frame.items()])
    lowest = np.fmin.reduce(values, None, initial=0)
    highest = np.fmax.reduce(values, None, initial=0)
    if max(-lowest, highest) <= MAX_MAGNITUDE:
        return values
    unusable = np.abs(values) > MAX_MAGNITUDE
    if strict:
        column, row = np.argwhere(unusable)[0]
        raise _unusable_cell(frame, row, column, name)
    return np.where(unusable, np.inf, values)


def _parse_numbers(column: pd.Series) -> Array:
    if column.dtype.kind in _NUMERIC_KINDS:
        return column.to_numpy(dtype=float, na_value=np.nan)
    text = column.astype(str).str.normalize("NFKC").str.strip().str.replace("−", "-")
    parsed = pd.to_numeric(text, errors="coerce")
    numbers = parsed.to_numpy(dtype=float, na_value=np.nan)
    filled = (column.notna() & (text != "")).to_numpy()
    return np.where(filled & np.isnan(numbers), np.inf, numbers)


def _unusable_cell(frame: pd.DataFrame, row: int, column: int, name: str) -> ValueError:
    cell = frame.iat[row, column]
    place = f"at {plain(frame.index[row])} in column {plain(frame.columns[column])!r}"
    if isinstance(cell, float | int | np.floating | np.integer):
        return ValueError(
            f"{name} holds {cell} {place}. Values must be finite and within "
            f"±{MAX_MAGNITUDE:g}: correct it, change the unit, or leave it blank (NaN)."
        )
    if isinstance(cell, pd.Interval):
        return DataTypeError(
            f"{name} holds an interval {place}. "
            f"Split it with rolling_bounds({name}, window=1)."
        )
    return DataTypeError(
        f"{name} holds {cell!r} {place}, and text or categorical values are not "
        "numbers. Correct the cell, or read the file with na_values=[...], "
        "thousands=',', decimal=',' or another separator. Move ids and times into the "
        "index with set_index."
    )
