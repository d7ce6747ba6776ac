"""How closely some series follow another."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Number, check
from skgrey._typing import Array
from skgrey.analysis._labels import holds_times
from skgrey.analysis._totals import check_no_totals
from skgrey.kernels import grades
from skgrey.kernels.arrays import magnitude, mean, ratio
from skgrey.panel import (
    Container,
    as_frame,
    check_no_row_counter,
    check_row_order,
    plain,
    read_table,
    read_values,
)


def grey_relational_grade(
    X: Any,
    y: Any,
    *,
    method: str = "deng",
    normalise: str = "mean",
    rho: float = 0.5,
    theta: float = 0.5,
    return_coefficients: bool = False,
) -> Any:
    """Score how closely each column of X follows y, from 0 to 1.

    This compares shapes, so a series at half the level of y scores 1. To rank
    alternatives such as suppliers, use :class:`GreyRelationalAnalysis`.

    It can be the score function of scikit-learn's ``SelectKBest``.

    Parameters
    ----------
    X : table or array of shape (n_times, n_drivers)
    y : series or array of shape (n_times,)
        X and y are matched by label if both have labels, and else by position. A row
        of totals is an error.
    method : {"deng", "absolute", "relative", "synthetic"}, default="deng"
        Deng's grade, or one of Liu's degrees, which compare areas in time order. The
        absolute degree uses the raw values and so depends on their unit, the relative
        degree divides each series by its first value, and the synthetic degree is a
        weighted mean of the two.
    normalise : {"mean", "first", "max", "minmax", "zscore", "none"}, default="mean"
        For Deng's grade only: divide each series by its mean absolute value, its first
        value or its largest absolute value, scale it to [0, 1], standardise it, or
        leave it as it is.
    rho : float, default=0.5
        The distinguishing coefficient of Deng's grade.
    theta : float, default=0.5
        The weight of the absolute degree in the synthetic degree.
    return_coefficients : bool, default=False
        Also return the coefficients whose means are Deng's grades.

    Returns
    -------
    grades : Series if X is a pandas, polars or Arrow table, else array
    coefficients : DataFrame or array of shape (n_times, n_drivers)
        Only with ``return_coefficients=True``. Wholly blank rows are left out.

    See Also
    --------
    GreyRelationalAnalysis : Ranks rows on benefit, cost and target criteria.

    Examples
    --------
    >>> from skgrey import grey_relational_grade
    >>> from skgrey.datasets import load_china_fires
    >>> fires = load_china_fires()
    >>> X, y = fires.drop(columns="loss"), fires["loss"]
    >>> grey_relational_grade(X, y).round(2).to_dict()
    {'fires': 0.64, 'deaths': 0.78, 'injuries': 0.58}
    """
    check("method", method, "deng", "absolute", "relative", "synthetic")
    check("normalise", normalise, "mean", "first", "max", "minmax", "zscore", "none")
    check("rho", rho, Number(1e-6, 1))
    check("theta", theta, Number(0, 1))
    check("return_coefficients", return_coefficients, True, False)
    if return_coefficients and method != "deng":
        raise ValueError(
            f"The {method} degree compares areas and has no coefficients. "
            'Use method="deng".'
        )
    drivers = as_frame(X, "X")
    target = as_frame(y, "y")
    _check_no_time_column(drivers)
    check_no_row_counter(drivers, "X")
    kind = Container(X)
    if kind.labelled and Container(y).labelled:
        ordered = method != "deng" or normalise == "first"
        drivers, target = _match_by_label(drivers, target, ordered)
    series, times = _read_series(drivers, target)
    if method in ("relative", "synthetic") or (method, normalise) == ("deng", "first"):
        _check_starts(series, drivers.columns)

    if method == "deng":
        series = _normalise(series, normalise)
        coefficients = grades.deng_coefficients(series[0], series[1:], rho).T
        scores = coefficients.mean(axis=0)
    else:
        scores = _degrees(series, method, theta)

    is_table = kind.names_columns and not kind.flat
    result = pd.Series(scores, drivers.columns) if is_table else scores
    if not return_coefficients:
        return result
    table = pd.DataFrame(coefficients, times, drivers.columns)
    return result, table if is_table else coefficients


def _check_no_time_column(drivers: pd.DataFrame) -> None:
    for heading, cells in drivers.items():
        if holds_times(cells):
            raise ValueError(
                f"The column {plain(heading)!r} of X holds times, which would be "
                f"scored as a series. Use set_index({plain(heading)!r}) first."
            )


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


def _read_series(drivers: pd.DataFrame, target: pd.DataFrame) -> tuple[Array, pd.Index]:
    """Return y above the columns of X, and their times, without wholly blank rows."""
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
    return series, drivers.index[kept]


def _check_starts(series: Array, columns: pd.Index) -> None:
    at_zero = series[:, 0] == 0
    if at_zero.any():
        names = ["y", *(f"The column {plain(name)!r} of X" for name in columns)]
        raise ValueError(
            f"{names[at_zero.argmax()]} starts at 0 and cannot be divided by that. "
            'Start later, or use method="deng" with normalise="mean".'
        )


def _degrees(series: Array, method: str, theta: float) -> Array:
    absolute = grades.absolute_degrees(series[0], series[1:])
    if method == "absolute":
        return absolute
    growth = _normalise(series, "first")
    relative = grades.absolute_degrees(growth[0], growth[1:])
    if method == "relative":
        return relative
    return theta * absolute + (1 - theta) * relative


def _normalise(series: Array, how: str) -> Array:
    if how == "mean":
        return series / magnitude(series)
    if how == "first":
        return series / series[:, :1]
    if how == "max":
        return ratio(series, np.abs(series).max(axis=1, keepdims=True))
    if how == "none":
        return series
    above_lowest = series - series.min(axis=1, keepdims=True)
    if how == "minmax":
        return ratio(above_lowest, np.ptp(series, axis=1, keepdims=True))
    deviations = above_lowest - mean(above_lowest)
    return ratio(deviations, deviations.std(axis=1, keepdims=True))
