"""scikit-learn's X and y, read alike from every container."""

from datetime import date

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel import (
    TimeAxis,
    columns_to_pandas,
    is_columnar,
    read_times,
    read_values,
)

_NAME = "X's first column"
_LABEL_TYPES = (str, date, pd.Period, np.datetime64)


def split_labels(X: object, with_drivers: bool) -> tuple[object, pd.Index | None]:
    """Return X as numbers that scikit-learn can check, and its times if they are not.

    Whatever is not a table is left for scikit-learn to refuse in its own words.
    """
    frame = _as_table(X)
    if frame is None or frame.empty:
        return X, None
    times = frame.iloc[:, 0].infer_objects()
    _check_not_blank(times.isna().to_numpy())
    numbers = np.zeros(frame.shape)
    if with_drivers:
        numbers[:, 1:] = read_values(frame.iloc[:, 1:], "X").T
    labels = None
    if times.dtype.kind in "fiub":
        numbers[:, 0] = times.to_numpy(dtype=float)
    else:
        labels = pd.Index(times)
    return pd.DataFrame(numbers, columns=frame.columns), labels


def count_times(
    numbers: Array, labels: pd.Index | None, axis: TimeAxis | None
) -> tuple[Array, TimeAxis]:
    """Return the times as numbers along the axis of training, or along their own."""
    if labels is None:
        _check_not_blank(np.isnan(numbers))
        whole = (numbers % 1 == 0).all() and np.abs(numbers).max() < 2**53
        if not whole:
            if axis and axis.is_calendar:
                raise axis.mismatch(pd.Index(numbers), _NAME)
            return numbers, axis or TimeAxis()
        labels = pd.Index(numbers.astype(np.int64))
    ticks, axis = read_times(labels, _NAME, axis)
    return ticks.astype(float), axis


def split_names(y: object) -> tuple[object, pd.Index | None]:
    """Return y in a kind that scikit-learn takes, and its columns' names if any."""
    if is_columnar(y):
        frame = columns_to_pandas(y)
        y = frame if hasattr(y, "columns") else frame.iloc[:, 0]
    if isinstance(y, pd.DataFrame):
        return y, y.columns
    if isinstance(y, pd.Series) and y.name is not None:
        return y, pd.Index([y.name])
    return y, None


def _as_table(X: object) -> pd.DataFrame | None:
    if isinstance(X, pd.DataFrame):
        return X
    if is_columnar(X) and hasattr(X, "columns"):
        return columns_to_pandas(X)
    if not isinstance(X, list | tuple | np.ndarray):
        return None
    cells = np.asarray(X)
    if cells.ndim != 2 or not cells.size or cells.dtype.kind not in "OUM":
        return None
    labelled = any(isinstance(cell, _LABEL_TYPES) for cell in cells[:, 0])
    return pd.DataFrame(X) if labelled else None


def _check_not_blank(blank: Array) -> None:
    if blank.any():
        raise ValueError(
            f"The time in row {blank.argmax() + 1} of X is NaN. "
            "Fill it in or drop the row."
        )
