"""The textbook grade of a fit."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from skgrey._typing import Array
from skgrey.kernels import grades
from skgrey.panel import Container, as_frame, read_series, read_table, read_values

_MEASURES = ("mean_relative_error", "C", "P")
_BEST_GRADE = 1
_FAILED_GRADE = 5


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


def accuracy_grade(y: Any, fitted: Any) -> AccuracyGrade:
    """Grade a fit by its mean relative error, variance ratio C and probability P.

    This grades fit, not forecast skill; for that, use ``backtest``. Books differ on
    the conventions. Here the mean relative error leaves out the first point and zero
    values. ``C = sd(e) / sd(y)``, and P is the share of ``|e - mean(e)|`` below
    ``0.6745 sd(y)``, both with population deviations over all points.

    Parameters
    ----------
    y, fitted : series, table, list or array
        They are matched by time if both have times, and else by position.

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
    actual, fit = _observed_pairs(y, fitted)
    measures = grades.fit_measures(actual, fit)
    each = [None if np.isnan(g) else int(g) for g in grades.grades(*measures)]
    without_measures = _BEST_GRADE if (fit == actual).all() else _FAILED_GRADE
    worst = max(filter(None, each), default=without_measures)
    error, variance_ratio, probability = map(float, measures)
    by_measure = dict(zip(_MEASURES, each, strict=True))
    return AccuracyGrade(error, variance_ratio, probability, worst, by_measure)


def _observed_pairs(y: object, fitted: object) -> tuple[Array, Array]:
    if Container(y).labelled and Container(fitted).labelled:
        actual, fit = _match_by_time(y, fitted)
    else:
        actual = _one_column(y, "y")
        fit = _one_column(fitted, "fitted")
    known = ~np.isnan(actual)
    if len(actual) != len(fit) or known.sum() < 2 or np.isnan(fit[known]).any():
        raise ValueError(
            "fitted needs a value for each of at least 2 times in y. Pass the model's "
            "fitted_values_, and cut y to the same times."
        )
    return actual[known], fit[known]


def _match_by_time(y: object, fitted: object) -> tuple[Array, Array]:
    table = read_series(y, "y")
    fits = read_table(as_frame(fitted, "fitted"), "fitted", axis=table.axis)
    if len(fits.columns) > 1 or fits.ids is not None:
        raise _not_one_series("fitted")
    only_id = np.zeros(1, dtype=int)
    return table.values[0], fits.lookup(only_id, table.ticks[None])[0, 0]


def _one_column(data: object, name: str) -> Array:
    frame = as_frame(data, name)
    if frame.shape[1] > 1 or frame.index.nlevels > 1:
        raise _not_one_series(name)
    return read_values(frame, name)[0]


def _not_one_series(name: str) -> ValueError:
    return ValueError(f"{name} must be one series. Select a column or an id first.")
