"""Figures of rows that were ranked or clustered on several criteria."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole, check
from skgrey._optional import require
from skgrey._typing import Array
from skgrey.analysis import GreyClustering, GreyRelationalAnalysis
from skgrey.plotting._display import Canvas, Display
from skgrey.reports import label_text
from skgrey.reports.sections import Wording, class_names

_INCHES_PER_ROW = 0.22
_INCHES_AROUND = 1.2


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
    order = np.argsort(result.ranks.to_numpy(), kind="stable")[:max_rows]
    grades = result.grades.to_numpy()[order]
    canvas = _canvas(ax, language, len(order))
    bars = canvas.ax.barh(range(len(order)), grades, color="C0")
    canvas.artists["grades"] = bars
    canvas.artists["labels"] = canvas.ax.bar_label(
        bars, fmt="%.3f", padding=3, fontsize="small"
    )
    canvas.ax.set_xlim(0, 1)
    return _finish(canvas, "relational_grade", result.grades.index, order)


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
    coefficients = result.coefficients.to_numpy()
    n_rows, n_classes = coefficients.shape
    best_first = np.lexsort([-coefficients @ np.arange(n_classes), -result.labels])
    order = best_first[np.linspace(0, n_rows - 1, min(n_rows, max_rows), dtype=int)]
    widths = coefficients[order]
    starts = widths.cumsum(axis=1) - widths

    canvas = _canvas(ax, language, len(order))
    colours = require("matplotlib").colormaps["Blues"](np.linspace(0.2, 0.9, n_classes))
    bars = [
        canvas.ax.barh(range(len(order)), width, left=start, color=colour)
        for width, start, colour in zip(widths.T, starts.T, colours, strict=True)
    ]
    labels = result.labels[order]
    (placed,) = np.nonzero(labels >= 0)
    middles = (starts + widths / 2)[placed, labels[placed]]
    (dots,) = canvas.ax.plot(middles, placed, "o", color="white", mec="black", ms=4)
    canvas.artists |= {"classes": bars, "chosen": dots}
    names = map(label_text, class_names(Wording(language), result))
    legend = dict(zip(names, bars, strict=True))
    rows = result.coefficients.index
    return _finish(canvas, "clustering_coefficient", rows, order, legend)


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
        canvas.ax.figure.set_figheight(_INCHES_AROUND + _INCHES_PER_ROW * n_rows)
    return canvas


def _finish(
    canvas: Canvas,
    quantity: str,
    rows: pd.Index,
    order: Array,
    legend: dict[str, Any] | None = None,
) -> Display:
    """Name the rows that are drawn, and say if there are more."""
    ax = canvas.ax
    ax.set_yticks(range(len(order)), [label_text(row) for row in rows[order]])
    ax.set_ylim(len(order) - 0.5, -0.5)
    label = canvas.say(quantity)
    if len(order) < len(rows):
        label = canvas.say("rows_shown").format(
            label=label, n=len(order), total=len(rows)
        )
    return canvas.finish(label, "", legend, ax.get_yticklabels())
