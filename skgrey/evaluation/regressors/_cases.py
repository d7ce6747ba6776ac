"""The user's factors and target as cases, and which of them are held out."""

from collections.abc import Hashable
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Number, Whole
from skgrey._typing import Array
from skgrey.exceptions import DataTypeError
from skgrey.kernels.restated import restates
from skgrey.panel import (
    check_distinct_columns,
    check_no_row_counter,
    columns_to_pandas,
    is_columnar,
    plain,
    read_values,
)
from skgrey.results import Cases

MIN_TRAINING = 2
DEFAULT_TEST_SHARE = 0.2


def has_headings(data: object) -> bool:
    return isinstance(data, pd.DataFrame | pd.Series) or is_columnar(data)


def read_cases(X: Any, y: Any) -> Cases:
    """Read the target as numbers, and leave the factors for the models to judge."""
    factors = _as_table(X, "X")
    if not has_headings(X):
        factors = factors.rename(columns=lambda position: f"x{position + 1}")
    check_distinct_columns(factors, "X")
    check_no_row_counter(factors, "X")

    reordered = False
    if isinstance(y, str | int):
        factors, target = _take_target(factors, y)
    else:
        target = _as_table(y, "y")
        _check_shape(target, len(factors))
        if not _has_index(y):
            target = target.set_axis(factors.index)
        elif not _has_index(X):
            factors = factors.set_axis(target.index)
        elif not target.index.equals(factors.index):
            target = _matched(target, factors.index)
            reordered = True

    actual = _read_target(target)
    name = None if target.columns[0] == 0 else target.columns[0]
    _check_factors(factors, actual)
    return Cases(factors, actual, name, reordered)


def last_rows(n_rows: int, test_size: Any) -> Array:
    """Mark a number or a share of the rows, counted from the end."""
    size = DEFAULT_TEST_SHARE if test_size is None else test_size
    if Whole(1).accepts(size):
        n_test = int(size)
    elif Number().accepts(size) and 0 < size < 1:
        n_test = max(ceil(round(size * n_rows, 9)), 1)  # 0.28 * 25 is just over 7
    else:
        raise ValueError(
            "test_size must be a whole number of at least 1, or a share between 0 and "
            f"1; got {test_size!r}."
        )
    _check_enough(n_rows, n_test, f"test_size={size}", "Lower test_size")
    return np.arange(n_rows) >= n_rows - n_test


def named_rows(labels: pd.Index, test: Any) -> Array:
    """Mark the rows that bear the given labels."""
    is_one = isinstance(test, tuple) and labels.nlevels > 1
    wanted = [test] if is_one or not pd.api.types.is_list_like(test) else list(test)
    if not wanted or any(isinstance(label, bool | np.bool_) for label in wanted):
        raise ValueError(
            "test must list the labels of one or more cases. For a mask, pass "
            "X.index[mask]."
        )
    flat = labels.to_flat_index()
    is_test = np.zeros(len(labels), dtype=bool)
    for label in wanted:
        if not isinstance(label, Hashable) or label not in flat:
            raise ValueError(
                f"test names the case {plain(label)!r}, which is not in the index of "
                f"X. Its labels run from {plain(flat[0])!r} to {plain(flat[-1])!r}. "
                "Correct the label, or move the cases' names there with set_index."
            )
        is_test[flat.get_loc(label)] = True
    _check_enough(len(labels), is_test.sum(), "test", "Name fewer cases")
    return is_test


def _check_enough(n_rows: int, n_test: int, source: str, remedy: str) -> None:
    if n_rows - n_test < MIN_TRAINING:
        raise ValueError(
            f"{source} holds out {n_test:,} of {n_rows:,} cases, but at least "
            f"{MIN_TRAINING} must be left to train on. {remedy}, or add cases."
        )


def _has_index(data: object) -> bool:
    return isinstance(data, pd.DataFrame | pd.Series)


def _as_table(data: Any, name: str) -> pd.DataFrame:
    if _has_index(data):
        table = pd.DataFrame(data)
    elif is_columnar(data):
        table = columns_to_pandas(data)
    elif np.ndim(data) in (1, 2) and isinstance(data, list | tuple | np.ndarray):
        table = pd.DataFrame(data if isinstance(data, np.ndarray) else list(data))
    else:
        raise DataTypeError(
            f"{name} is a {type(data).__name__} that is no table. Pass a pandas or "
            "polars table, or a dense array with a row for each case."
        )
    if table.empty:
        raise ValueError(f"{name} is empty. Pass a row for each case.")
    return table


def _take_target(
    table: pd.DataFrame, name: str | int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    if name not in table.columns:
        raise ValueError(
            f"y names the column {name!r}, but X has {table.columns.tolist()}. Name "
            "one of these, or pass the target's values."
        )
    return table.drop(columns=name), table[[name]]


def _check_shape(target: pd.DataFrame, n_rows: int) -> None:
    if target.shape[1] > 1:
        raise ValueError(
            f"y has {target.shape[1]:,} columns. Compare on one target at a time."
        )
    if len(target) != n_rows:
        raise ValueError(
            f"X has {n_rows:,} rows and y has {len(target):,}. Drop the same cases "
            "from both, or keep the target in X and pass its name as y."
        )


def _matched(target: pd.DataFrame, labels: pd.Index) -> pd.DataFrame:
    """Put the target in the order of the factors' labels."""
    remedy = "Give both the same index, or pass y.to_numpy() to match them by position."
    if labels.has_duplicates or target.index.has_duplicates:
        raise ValueError(
            f"The indexes of X and y differ, and their labels repeat. {remedy}"
        )
    positions = target.index.to_flat_index().get_indexer(labels.to_flat_index())
    if (positions < 0).any():
        label = plain(labels[positions.argmin()])
        raise ValueError(f"The case {label!r} of X is not in the index of y. {remedy}")
    return target.iloc[positions]


def _read_target(target: pd.DataFrame) -> Array:
    (actual,) = read_values(target, "y")
    blank = np.isnan(actual)
    if blank.any():
        raise ValueError(
            f"y is blank (NaN) for the case {plain(target.index[blank.argmax()])!r}. "
            "Fill it in, or drop such rows from X and y."
        )
    return actual


def _check_factors(factors: pd.DataFrame, actual: Array) -> None:
    if factors.empty:
        raise ValueError("X has no column but the target. Add the factors.")
    numbers = factors.select_dtypes("number")
    cells = numbers.to_numpy(float, na_value=np.nan).T
    copies = numbers.columns[restates(cells, actual)]
    if len(copies):
        label = plain(copies[0])
        raise ValueError(
            f"The target is also the column {label!r} of X, or is so but for a "
            "logarithm, and the models would be told the answer. Drop it from X."
        )
