"""The textbook tests and grades of grey-system theory."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Number, check
from skgrey._typing import Array
from skgrey.exceptions import warn
from skgrey.kernels import grades
from skgrey.kernels.arrays import NOISE, magnitude, ratio
from skgrey.kernels.level_ratio import ratio_limit, ratio_shift
from skgrey.panel import Panel, as_frame, read_table, read_values


@dataclass(frozen=True, eq=False)
class LevelRatioTest:
    """The result of :func:`level_ratio_test`."""

    #: Whether every ratio is within the bounds.
    passed: bool
    #: ``x(k-1) / x(k)``, labelled with the time of k.
    ratios: pd.Series
    lower: float
    upper: float
    #: The smallest constant that, added to the series, makes it pass.
    shift: float


@dataclass(frozen=True)
class AccuracyGrade:
    """The result of :func:`accuracy_grade`. Undefined measures are NaN."""

    mean_relative_error: float
    C: float
    P: float
    #: The worst of the three grades: 1 (best) to 4, or 5 for a fit below them all.
    grade: int
    #: The grade of each measure, or None where it is undefined.
    grades: dict[str, int | None]


def _one_series(y: Any, name: str) -> pd.DataFrame:
    frame = as_frame(y, name)
    if frame.shape[1] > 1 or frame.index.nlevels > 1:
        raise ValueError(f"{name} must be one series. Select a column or an id first.")
    return frame


def level_ratio_test(y: Any) -> LevelRatioTest:
    """Test whether neighbouring values are close enough for GM(1,1).

    Each ratio ``x(k-1) / x(k)`` must lie within ``exp(±2 / (n + 1))``.

    Parameters
    ----------
    y : Series, list or array
        One series.

    Returns
    -------
    LevelRatioTest

    Examples
    --------
    >>> from skgrey import level_ratio_test
    >>> test = level_ratio_test([12, 30, 18, 45, 26, 60])
    >>> test.passed, round(test.shift, 2)
    (False, 76.81)
    """
    panel = Panel(read_table(_one_series(y, "y"), "y"))
    panel.reject(panel.n_observed < 2, lambda _: "needs at least 2 values.")
    if len(gaps := panel.gaps(0)):
        warn(
            f"y has no value for {panel.table.axis.text(gaps)}, which was interpolated."
        )
    (batch,) = panel.batches()
    return ratio_test(batch.values[0], batch.labels(0, 0, batch.length))


@np.errstate(all="ignore")
def ratio_test(values: Array, labels: pd.Index) -> LevelRatioTest:
    """Apply the level-ratio test to clean values."""
    limit, ratios = ratio_limit(len(values)), values[:-1] / values[1:]
    passed = bool(passes_ratio_test(values))
    shift = 0.0 if passed else float(ratio_shift(values)[0])
    return LevelRatioTest(
        passed, pd.Series(ratios, labels[1:]), 1 / limit, limit, shift
    )


@np.errstate(all="ignore")
def passes_ratio_test(values: Array) -> Array:
    """Apply the level-ratio test to a batch."""
    sizes = np.abs(np.log(values[..., :-1] / values[..., 1:]))
    return (sizes <= np.log(ratio_limit(values.shape[-1])) + NOISE).all(axis=-1)


def accuracy_grade(y: Any, fitted: Any) -> AccuracyGrade:
    """Grade a fit by its mean relative error, variance ratio C and probability P.

    This grades fit, not forecast skill; for that, use ``backtest``. Books differ on
    the conventions. Here the mean relative error leaves out the first point and zero
    values. ``C = sd(e) / sd(y)``, and P is the share of ``|e - mean(e)|`` below
    ``0.6745 sd(y)``, both with population deviations over all points.

    Parameters
    ----------
    y, fitted : Series, list or array
        Two Series are matched by time; anything else by position.

    Returns
    -------
    AccuracyGrade

    Examples
    --------
    >>> from skgrey import GM11, accuracy_grade
    >>> y = [48.5, 47.0, 43.6, 41.3, 36.0, 36.75]
    >>> result = accuracy_grade(y, GM11().fit(y).fitted_values_)
    >>> round(result.C, 3), result.P, result.grade
    (0.213, 1.0, 2)
    """
    frames = _one_series(y, "y"), _one_series(fitted, "fitted")
    if all(isinstance(data, pd.Series | pd.DataFrame) for data in (y, fitted)):
        table = read_table(frames[0], "y")
        fits = read_table(frames[1], "fitted", axis=table.axis)
        actual, fit = (
            table.values[0],
            fits.lookup(np.zeros(1, int), table.ticks[None])[0, 0],
        )
    else:
        actual, fit = (
            read_values(frames[0], "y")[0],
            read_values(frames[1], "fitted")[0],
        )
    known = ~np.isnan(actual)
    if len(actual) != len(fit) or known.sum() < 2 or np.isnan(fit[known]).any():
        raise ValueError(
            "fitted needs a value for each of at least 2 times in y. Pass the model's "
            "fitted_values_, and cut y to the same times."
        )
    measures = grades.fit_measures(actual[known], fit[known])
    each = [None if np.isnan(g) else int(g) for g in grades.grades(*measures)]
    error, c, p = map(float, measures)
    worst = max(filter(None, each), default=1 if (fit == actual)[known].all() else 5)
    return AccuracyGrade(
        error,
        c,
        p,
        worst,
        dict(zip(("mean_relative_error", "C", "P"), each, strict=True)),
    )


def grey_relational_grade(
    X: Any, y: Any, *, method: str = "deng", normalise: str = "mean", rho: float = 0.5
) -> Any:
    """Score how closely each column of X follows y, from 0 to 1.

    It can be the score function of scikit-learn's ``SelectKBest``.

    Parameters
    ----------
    X : DataFrame or array of shape (n_times, n_drivers)
    y : Series or array of shape (n_times,)
        Two pandas objects are matched by label; anything else by position.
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
    Series if X is a DataFrame, else array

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
    drivers, target = as_frame(X, "X"), as_frame(y, "y")
    labelled = all(isinstance(data, pd.Series | pd.DataFrame) for data in (X, y))
    if labelled and (method == "absolute" or normalise == "first"):  # order matters
        drivers, target = (
            read_table(drivers, "X").to_frame(),
            read_table(target, "y").to_frame(),
        )
    if labelled and not drivers.index.equals(target.index):
        drivers = drivers.reindex(target.index)
    if target.shape[1] > 1 or len(target) != len(drivers):
        raise ValueError(
            f"y must be one series with a value per row of X; got the shapes "
            f"{target.shape} and {drivers.shape}. Series run down the columns of X."
        )
    series = np.vstack([read_values(target, "y"), read_values(drivers, "X")])
    kept = ~np.isnan(series).all(axis=0)
    if (
        len(blank := np.flatnonzero(np.isnan(series).any(axis=0) & kept))
        or not kept.any()
    ):
        where = target.index[blank[0] if len(blank) else 0]
        raise ValueError(f"X or y has no value at {where}. Fill or drop that row.")
    series = series[:, kept]
    if method == "absolute":
        scores = grades.absolute_degrees(series[0], series[1:])
    else:
        series = _normalise(series, normalise)
        scores = grades.deng_grades(series[0], series[1:], rho)
    return pd.Series(scores, X.columns) if isinstance(X, pd.DataFrame) else scores


def _normalise(series: Array, how: str) -> Array:
    if how == "mean":
        return series / magnitude(series)
    if how == "minmax":
        return ratio(
            series - series.min(axis=1, keepdims=True),
            np.ptp(series, axis=1, keepdims=True),
        )
    if how == "first" and (series[:, 0] == 0).any():
        raise ValueError(
            'A series starts at 0 and cannot be divided by that. Use normalise="mean".'
        )
    return series / series[:, :1] if how == "first" else series
