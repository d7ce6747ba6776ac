"""Refusing tables whose time is in the wrong place.

These checks look at names and at the edges of a table, so large panels stay cheap.
"""

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel._table import plain
from skgrey.panel.reading import _names as names
from skgrey.panel.reading._row_numbers import are_row_numbers, check_row_order
from skgrey.panel.times._calendar import (
    FIRST_YEAR,
    LAST_YEAR,
    are_years,
    read_decimal_years,
)
from skgrey.panel.times._labels import are_integers, is_native, is_untimed, parse_times

_EDGE_COLUMNS = 10
_EDGE_LABELS = 3
#: Numbered columns beyond this many are ids, even if the last ones look like years.
_MOST_YEARS = 2 * (LAST_YEAR - FIRST_YEAR)


def check_layout(frame: pd.DataFrame, name: str) -> None:
    """Refuse a table whose rows would not be read in the order of their times."""
    if frame.empty:
        return  # reading it names the cause
    _check_time_level_is_last(frame.index, name)
    _check_time_runs_down(frame, name)
    _check_no_time_column(frame, name)
    check_no_row_counter(frame, name)
    check_row_order(frame.index, name)


def check_distinct_columns(frame: pd.DataFrame, name: str) -> None:
    """Refuse a table in which a heading would not say which column is meant."""
    if frame.columns.has_duplicates:
        repeated = plain(frame.columns[frame.columns.duplicated()][0])
        raise ValueError(
            f"{name} has two columns named {repeated!r}. Rename or drop one."
        )


def check_no_row_counter(frame: pd.DataFrame, name: str) -> None:
    """Refuse a column of row numbers among others, which would pass for data."""
    for position, label in enumerate(frame.columns[:_EDGE_COLUMNS]):
        if frame.shape[1] == 1 or not names.counts_rows(label):
            continue
        numbers = _numbers(frame.iloc[:, position])
        if len(numbers) and not (numbers % 1).any():
            raise ValueError(
                f"The column {label!r} of {name} numbers the rows, and would be taken "
                f"for data. Leave it out with {name}.drop(columns={label!r})."
            )


def check_not_swapped(y: pd.DataFrame, like_sklearn: bool) -> None:
    """Refuse years in the place of y when X is given too.

    ``like_sklearn`` says that a table came first and a single series second.
    """
    if y.empty or not (like_sklearn or are_row_numbers(y.index)):
        return
    step = _year_step(_numbers(y.iloc[:, 0]))
    if 0 < step <= 1 or (step and like_sklearn):
        raise ValueError(
            "y holds years, which would be forecast as data. A forecaster takes the "
            "values first, as in fit(pd.Series(values, index=years)). For "
            "scikit-learn's fit(X, y), use ForecasterRegressor."
        )


def holds_times(column: pd.Series) -> bool:
    """Tell whether numbers are years, coded periods or a count of steps."""
    numbers = _numbers(column)
    if read_decimal_years(numbers) is not None:
        return True
    if not len(numbers) or (numbers % 1 != 0).any() or np.abs(numbers).max() > 2**53:
        return False
    return _step(numbers) == 1 or _are_times(pd.Index(numbers.astype(np.int64)))


def _check_time_level_is_last(index: pd.Index, name: str) -> None:
    if index.nlevels == 1 or names.counts_time(index.names[-1]):
        return
    last = index.levels[-1]
    if is_native(last) and not are_integers(last):
        return
    for position, level in enumerate(index.levels[:-1]):
        if level.name is not None and not names.is_time(level.name):
            continue
        if not (_are_times(level) or names.is_calendar(level.name)):
            continue
        # Codes may look like years, so a name outweighs the labels.
        if _are_times(last) and (level.name is None or last.name is None):
            continue
        raise ValueError(
            f"The index level {level.name or position!r} of {name} holds times such as "
            f"{level[0]}, but time must be the last level. Reorder with .swaplevel(), "
            "or name the last level 'time', 'quarter' or 'month' if it is that."
        )


def _check_time_runs_down(frame: pd.DataFrame, name: str) -> None:
    columns = frame.columns
    if len(columns) == 1 or columns.nlevels > 1:
        return
    if are_integers(columns) and len(columns) > _MOST_YEARS:
        return
    across = _parsed(columns[-_EDGE_LABELS:])
    if len(across) < 2:
        return
    if are_integers(across) and not _year_step(across.to_numpy()):
        return
    index = frame.index
    down = index.levels[-1] if index.nlevels > 1 else index
    if names.counts_time(down.name) or _are_times(down):
        return
    kind = "years" if are_integers(across) else "times"
    raise ValueError(
        f"{name} has {kind} as columns, such as {across[-1]}, and rows such as "
        f"{plain(down[0])!r}. Time runs down the rows: move the series' names into the "
        "index and transpose with .T. If the rows are times, name the index 'time'."
    )


def _check_no_time_column(frame: pd.DataFrame, name: str) -> None:
    columns = frame.columns
    if len(columns) == 1:
        # Alone, it was chosen on purpose, unless both its name and cells say time.
        alone = names.is_calendar(columns[0]) and are_years(_numbers(frame.iloc[:, 0]))
        found = [0] if alone else []
    else:
        unlabelled = are_row_numbers(frame.index)
        found = [
            position
            for position in _suspects(columns)
            if _is_time_column(frame, position, unlabelled)
        ]
    if found:
        label = plain(columns[found[0]])
        raise ValueError(
            f"The column {label!r} of {name} holds times, which would be forecast as "
            f"data. Drop it, rename it if it is data, or make it the index with "
            f"{name}.set_index({label!r}). In polars or Arrow, keep one such column "
            "and name it 'time'."
        )


def _suspects(columns: pd.Index) -> list[int]:
    """Search a very wide table by exact name, and in full only at its edges."""
    edges = [*range(min(_EDGE_COLUMNS, len(columns) - 1)), len(columns) - 1]
    if are_integers(columns):
        return edges
    named = columns.to_flat_index().isin(names.TIME_NAMES)
    return [*np.flatnonzero(named), *edges]


def _is_time_column(frame: pd.DataFrame, position: int, unlabelled: bool) -> bool:
    label = frame.columns[position]
    if names.is_calendar(label):
        return True
    if names.is_time(label):
        return holds_times(frame.iloc[:, position])
    return unlabelled and _year_step(_numbers(frame.iloc[:, position])) == 1


def _are_times(labels: pd.Index) -> bool:
    """Tell from their edges whether labels are dates, periods or recent years."""
    if len(labels) > 2 * _EDGE_LABELS:
        labels = labels[np.r_[:_EDGE_LABELS, -_EDGE_LABELS:0]]
    times = _parsed(labels)
    return are_years(times.to_numpy()) if are_integers(times) else len(times) > 0


def _parsed(labels: pd.Index) -> pd.Index:
    """Return those of the labels that are times, if they are of one kind."""
    timed = labels[~is_untimed(labels)]
    try:
        return parse_times(timed, "") if len(timed) else timed
    except ValueError:
        return timed[:0]


def _numbers(column: pd.Series) -> Array:
    """Return the cells that are numbers."""
    if column.dtype.kind not in "fiu":
        column = pd.to_numeric(column.astype(object), errors="coerce")
    numbers = column.to_numpy(dtype=float, na_value=np.nan)
    return numbers[np.isfinite(numbers)]


def _step(numbers: Array) -> float:
    """Return the size of the step between evenly spaced numbers, or else 0."""
    steps = np.unique(np.diff(numbers).round(6))
    return abs(steps[0]) if len(steps) == 1 else 0


def _year_step(numbers: Array) -> float:
    return _step(numbers) if are_years(numbers // 1) else 0
