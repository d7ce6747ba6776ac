"""A table with a row for each alternative and a column for each criterion."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import check_array

from skgrey._typing import Array
from skgrey.analysis._labels import (
    check_labels,
    check_rows_are_named,
    counts_rows,
    label_columns,
    row_labels,
)
from skgrey.analysis._totals import check_no_named_totals, check_no_printed_totals
from skgrey.exceptions import DataTypeError, warn
from skgrey.panel import (
    check_distinct_columns,
    columns_to_pandas,
    is_columnar,
    plain,
    read_values,
)

#: A shorter run of 1, 2, 3 is as likely to be a score.
_SHORTEST_COUNT = 5


@dataclass(frozen=True, eq=False)
class Sheet:
    #: The cells, as ``(criterion, row)``.
    values: Array
    criteria: pd.Index
    rows: pd.Index
    #: The headings of the columns that were read as labels.
    labels: list[Hashable]

    @cached_property
    def positions(self) -> dict[Hashable, int]:
        return {name: position for position, name in enumerate(self.criteria)}

    def frame(self, values: Array) -> pd.DataFrame:
        """Label an array of the sheet's own shape."""
        return pd.DataFrame(values.T, self.rows, self.criteria)

    def criterion(self, marked: Array) -> str:
        """Name the first of the marked criteria."""
        return repr(plain(self.criteria[marked.argmax()]))

    def place(self, marked: Array) -> str:
        """Say where the first of the marked cells is."""
        in_column = np.asarray(marked.any(axis=1))
        row = plain(self.rows[marked[in_column.argmax()].argmax()])
        return f"in row {row!r}, column {self.criterion(in_column)}"


def is_table(X: object) -> bool:
    """Tell whether the data has headings of its own."""
    return isinstance(X, pd.DataFrame) or is_columnar(X)


def read_sheet(X: Any, criteria: list[Hashable]) -> Sheet:
    """Read a table to fit. ``criteria`` are scored even if they look like labels."""
    cells, labels = _split(X, criteria, [])
    check_no_named_totals(labels.index, "X")
    for _, column in labels.items():
        check_no_named_totals(pd.Index(column), "X")
    check_rows_are_named(labels)
    sheet = _as_sheet(cells, labels)
    check_no_printed_totals(sheet.values, sheet.rows, "X")
    check_labels(labels)
    if is_table(X) and cells.columns[0] not in criteria:
        _warn_of_count(cells.iloc[:, 0])
    return sheet


def read_new_rows(X: Any, fitted: Sheet) -> Sheet:
    """Read rows to score. They set no scale, so a row of averages may be among them."""
    criteria = fitted.criteria
    cells, labels = _split(X, list(criteria), fitted.labels)
    if set(cells.columns) == set(criteria):
        cells = cells[criteria]
    return _as_sheet(cells, labels)


def _split(
    X: Any, criteria: list[Hashable], labels: list[Hashable]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the columns to score, and those that label the rows.

    ``criteria`` and ``labels`` are the headings that are known to be either.
    """
    frame = _as_frame(X)
    check_distinct_columns(frame, "X")
    if not len(frame):
        raise ValueError("X has no rows. Pass a row for each alternative.")
    is_label = frame.columns.isin(labels + label_columns(frame, criteria))
    if is_label.all():
        raise ValueError(
            f"X has no column of numbers to score among {frame.columns.tolist()}. "
            "Pass a column for each criterion, and skip titles and units with skiprows."
        )
    return frame.loc[:, ~is_label], frame.loc[:, is_label]


def _as_frame(X: Any) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame):
        return X
    if is_columnar(X):
        return columns_to_pandas(X)
    # A sparse dok_array is a kind of dict, and scikit-learn words its refusal.
    if type(X) is dict or hasattr(X, "collect"):
        raise DataTypeError(
            f"X is a {type(X).__name__}. Make it a table first, with pd.DataFrame(X) "
            "or X.collect()."
        )
    if np.ma.isMaskedArray(X):
        X = np.ma.filled(X.astype(float), np.nan)
    try:
        cells = check_array(X, dtype=float, ensure_all_finite=False)
    except ValueError:
        # Text may be a column of names. Any other fault is raised again.
        cells = check_array(X, dtype=None, ensure_all_finite=False)
    return pd.DataFrame(cells, copy=False)


def _as_sheet(cells: pd.DataFrame, labels: pd.DataFrame) -> Sheet:
    rows = row_labels(labels)
    values = read_values(cells.set_axis(rows), "X")
    sheet = Sheet(values, cells.columns, rows, labels.columns.tolist())
    blank = np.isnan(values)
    if blank.any():
        raise ValueError(
            f"X is blank (NaN) {sheet.place(blank)}. Fill the cell, drop its row or "
            "column, or put a SimpleImputer first in a pipeline."
        )
    return sheet


def _warn_of_count(cells: pd.Series) -> None:
    if len(cells) >= _SHORTEST_COUNT and counts_rows(cells):
        warn(
            f"The first numeric column of X, {plain(cells.name)!r}, counts the rows, "
            "and is scored. If it is an id, drop it or rename it to 'id'."
        )
