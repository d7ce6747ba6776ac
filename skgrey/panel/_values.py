"""The cells of a table as numbers."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.exceptions import DataTypeError
from skgrey.limits import MAX_MAGNITUDE

_TIME_NAMES = {"year", "years", "yr", "date", "年", "年份", "年度", "日期"}


def as_frame(data: Any, name: str) -> pd.DataFrame:
    """Return a Series, DataFrame, list or array as a DataFrame."""
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, pd.Series):
        return data.to_frame()
    if isinstance(data, list | tuple | range | np.ndarray) and len(data):
        try:
            return pd.DataFrame(np.ma.asarray(data, dtype=float).filled(np.nan))
        except (TypeError, ValueError) as error:
            raise DataTypeError(
                f"{name} must hold one or more columns of numeric type: {error}. "
                "Correct that entry, or write None for a blank."
            ) from error
    raise DataTypeError(
        f"{name} is empty or has the unsupported type {type(data).__name__}. Pass a "
        "pandas Series or DataFrame indexed by time, or a list or array of numbers."
    )


def read_values(frame: pd.DataFrame, name: str, strict: bool = True) -> Array:
    """Return the cells as ``(column, row)``: NaN if blank, infinite if unusable.

    With ``strict``, an unusable cell is an error.
    """
    if all(dtype.kind in "fiub" for dtype in set(frame.dtypes.to_numpy())):
        values = frame.to_numpy(dtype=float, na_value=np.nan, copy=True).T
    else:
        values = np.array([_parse_numbers(column) for _, column in frame.items()])
    extremes = (
        np.fmin.reduce(values, None, initial=0),
        np.fmax.reduce(values, None, initial=0),
    )
    if max(map(abs, extremes)) <= MAX_MAGNITUDE:
        return values
    unusable = np.abs(values) > MAX_MAGNITUDE
    if not strict:
        return np.where(unusable, np.inf, values)
    column, row = np.argwhere(unusable)[0]
    cell = frame.iat[row, column]
    place = f"at {plain(frame.index[row])} in column {plain(frame.columns[column])!r}"
    if isinstance(cell, float | int | np.floating | np.integer):
        raise ValueError(
            f"{name} holds {cell} {place}. Values must be finite and within "
            f"±{MAX_MAGNITUDE:g}: correct it, change the unit, or leave it blank (NaN)."
        )
    if isinstance(cell, pd.Interval):
        raise DataTypeError(
            f"{name} holds an interval {place}. Split "
            f"it with rolling_bounds({name}, window=1)."
        )
    raise DataTypeError(
        f"{name} holds {cell!r} {place}, and text or categorical values are not "
        "numbers. Correct the cell, or read the file with na_values=[...], "
        "thousands=',' or decimal=','. Move ids "
        "and times into the index with set_index."
    )


def plain(label: Any) -> Any:
    """Strip NumPy's types from a label, so that it prints as the user wrote it."""
    if isinstance(label, tuple):
        return tuple(map(plain, label))
    return label.item() if isinstance(label, np.generic) else label


def _parse_numbers(column: pd.Series) -> Array:
    if column.dtype.kind in "fiub":
        return column.to_numpy(dtype=float, na_value=np.nan)
    text = column.astype(str).str.normalize("NFKC").str.strip().str.replace("−", "-")
    numbers = pd.to_numeric(text, errors="coerce").to_numpy(
        dtype=float, na_value=np.nan
    )
    filled = (column.notna() & (text != "")).to_numpy()
    return np.where(filled & np.isnan(numbers), np.inf, numbers)


def check_time_is_in_index(frame: pd.DataFrame) -> None:
    """Refuse a target whose years would be forecast as if they were data."""
    if frame.shape[1] == 1:
        return
    unlabelled = (
        frame.index.name is None
        and frame.index.dtype.kind == "i"
        and frame.index.max() < 1000
    )
    if (
        unlabelled
        and _are_years(frame.columns[-3:].astype(str).str.rstrip("年"))
        and 0 not in frame.columns
    ):
        raise ValueError(
            "y has years as columns, such as "
            f"{plain(frame.columns[-1])!r}. Time runs down "
            "the rows: move the series' names into the index and transpose with .T."
        )
    # A very wide table is searched by exact name, and in full only at its edges.
    edges = *range(min(10, frame.shape[1])), -1
    named = frame.columns.to_flat_index().isin(_TIME_NAMES)
    for position in (*np.flatnonzero(named), *edges):
        label = plain(frame.columns[position])
        if str(label).strip().lower() in _TIME_NAMES or (
            unlabelled and _are_years(frame.iloc[:, position])
        ):
            raise ValueError(
                f"The column {label!r} of y holds times, which would be forecast as "
                f"data. Move it into the index with y.set_index({label!r})."
            )


def _are_years(labels: pd.Index | pd.Series) -> bool:
    years = np.asarray(pd.to_numeric(labels, errors="coerce"), dtype=float)
    steps = set(np.diff(years))
    return bool(((years >= 1900) & (years <= 2100)).all()) and steps in ({1}, {-1})
