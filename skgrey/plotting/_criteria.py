"""Figures of rows that were ranked or clustered on several criteria."""

from typing import Any

from skgrey._checks import Whole, check
from skgrey.analysis import GreyClustering, GreyRelationalAnalysis
from skgrey.reports.figures import (
    Canvas,
    Display,
    draw_classes,
    draw_ranking,
    size_for_rows,
)
from skgrey.reports.sections import Wording, class_names


def plot_ranking(
    model: Any, *, max_rows: int = 40, language: str = "en", ax: Any = None
) -> Display:
    """Draw each row's grade, with the best at the top.

    Parameters
    ----------
    model : fitted GreyRelationalAnalysis
    max_rows : int, default=40
        Of a longer table, only so many of the best rows are drawn.
    language, ax
        As in :func:`plot_forecast`.

    Returns
    -------
    Display

    Examples
    --------
    >>> from skgrey import GreyRelationalAnalysis
    >>> from skgrey.plotting import plot_ranking
    >>> model = GreyRelationalAnalysis(cost=[0]).fit([[9, 90], [7, 85], [8, 70]])
    >>> plot_ranking(model).artists_["grades"].datavalues.round(2)
    array([0.83, 0.67, 0.42])
    """
    _check_arguments(model, GreyRelationalAnalysis, max_rows)
    result = model.results()
    canvas = _canvas(ax, language, min(len(result.grades), max_rows))
    return draw_ranking(result, max_rows, canvas)


def plot_classes(
    model: Any, *, max_rows: int = 40, language: str = "en", ax: Any = None
) -> Display:
    """Draw each row's clustering coefficients, with the best class at the top.

    A dot marks the class that the row joins.

    Parameters
    ----------
    model : fitted GreyClustering
    max_rows : int, default=40
        Of a longer table, so many rows are drawn, evenly spaced from best to worst.
    language, ax
        As in :func:`plot_forecast`.

    Returns
    -------
    Display

    Examples
    --------
    >>> from skgrey import GreyClustering
    >>> from skgrey.plotting import plot_classes
    >>> model = GreyClustering(cost=[1]).fit([[21, 9], [35, 6], [52, 3], [48, 4]])
    >>> len(plot_classes(model).artists_["classes"])
    3
    """
    _check_arguments(model, GreyClustering, max_rows)
    result = model.results()
    canvas = _canvas(ax, language, min(len(result.labels), max_rows))
    return draw_classes(
        result, class_names(Wording(language), result), max_rows, canvas
    )


def _check_arguments(model: object, expected: type, max_rows: int) -> None:
    if not isinstance(model, expected):
        raise TypeError(
            f"Expected a fitted {expected.__name__}; got {model!r}. Of a pipeline, "
            "pass the last step."
        )
    check("max_rows", max_rows, Whole(1, 1_000))


def _canvas(ax: Any, language: str, n_rows: int) -> Canvas:
    canvas = Canvas(ax, language)
    if ax is None:
        canvas.ax.figure.set_size_inches(size_for_rows(n_rows))
    return canvas
