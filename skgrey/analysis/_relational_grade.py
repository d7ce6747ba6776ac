"""How closely some series follow another."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Number, check
from skgrey._typing import Array
from skgrey.analysis._totals import check_no_totals
from skgrey.kernels import grades
from skgrey.kernels.arrays import magnitude, ratio
from skgrey.panel import (
    Container,
    as_frame,
    check_row_order,
    read_table,
    read_values,
)


def grey_relational_grade(
    X: Any, y: Any, *, method: str = "deng", normalise: str = "mean", rho: float = 0.5
) -> Any:
    """Score how closely each column of X follows y, from 0 to 1.

    It can be the score function of scikit-learn's ``SelectKBest``.

    Parameters
    ----------
    X : table or array of shape (n_times, n_drivers)
    y : series or array of shape (n_times,)
        X and y are matched by label if both have labels, and else by position. A row
        of totals is an error.
    method : {"deng", "absolute"}, default="deng"
        Deng's grade, or Liu's absolute degree, which uses the raw values in time
        order and so depends on their unit.
    normalise : {"mean", "first", "minmax", "none"}, default="mean"
        For Deng's grade: divide each series by its mean absolute value or by its
        first value, scale it to [0, 1], or leave it as it is.
    rho : float, default=0.5
        The distinguishing coefficient of Deng's grade.

    Returns
    -------
    Series if X is a pandas, polars or Arrow table, else array

    Examples
    --------
    >>> from skgrey import grey_relational_grade
    >>> from skgrey.datasets import load_china_fires
    >>> fires = load_china_fires()
    >>> X, y = fires.drop(columns="loss"), fires["loss"]
    >>> grey_relational_grade(X, y).round(2).to_dict()
    {'fires': 0.64, 'deaths': 0.78, 'injuries': 0.58}
    """
    check("method", method, "deng", "absolute")
    check("normalise", normalise, "mean", "first", "minmax", "none")
    check("rho", rho, Number(1e-6, 1))
    drivers = as_frame(X, "X")
    target = as_frame(y, "y")
    kind = Container(X)
    if kind.labelled and Container(y).labelled:
        ordered = method == "absolute" or normalise == "first"
        drivers, target = _match_by_label(drivers, target, ordered)
    series = _read_series(drivers, target)
    if method == "absolute":
        scores = grades.absolute_degrees(series[0], series[1:])
    else:
        series = _normalise(series, normalise)
        scores = grades.deng_grades(series[0], series[1:], rho)
    is_table = kind.names_columns and not kind.flat
    return pd.Series(scores, drivers.columns) if is_table else scores


def _match_by_label(
    drivers: pd.DataFrame, target: pd.DataFrame, ordered: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Give X the rows of y, in the order of time if the grade depends on it."""
    if ordered:
        check_row_order(target.index, "y")
        target = read_table(target, "y").to_frame()
        drivers = read_table(drivers, "X").to_frame()
    if not drivers.index.equals(target.index):
        drivers = drivers.reindex(target.index)
    return drivers, target


def _read_series(drivers: pd.DataFrame, target: pd.DataFrame) -> Array:
    """Return y above the columns of X, without the rows that are wholly blank."""
    if target.shape[1] > 1 or len(target) != len(drivers):
        raise ValueError(
            f"y must be one series with a value per row of X; got the shapes "
            f"{target.shape} and {drivers.shape}. Series run down the columns of X."
        )
    series = np.vstack([read_values(target, "y"), read_values(drivers, "X")])
    blank = np.isnan(series)
    kept = ~blank.all(axis=0)
    incomplete = blank.any(axis=0) & kept
    if incomplete.any() or not kept.any():
        where = target.index[incomplete.argmax()]
        raise ValueError(f"X or y has no value at {where}. Fill or drop that row.")
    series = series[:, kept]
    check_no_totals(series, drivers.index[kept], "X")
    check_no_totals(series, target.index[kept], "y")
    return series


def _normalise(series: Array, how: str) -> Array:
    if how == "mean":
        return series / magnitude(series)
    if how == "minmax":
        above_lowest = series - series.min(axis=1, keepdims=True)
        return ratio(above_lowest, np.ptp(series, axis=1, keepdims=True))
    if how == "none":
        return series
    if (series[:, 0] == 0).any():
        raise ValueError(
            'A series starts at 0 and cannot be divided by that. Use normalise="mean".'
        )
    return series / series[:, :1]
