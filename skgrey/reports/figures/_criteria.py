"""Rows that were ranked or clustered on several criteria."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._optional import require
from skgrey._typing import Array
from skgrey.reports.figures._canvas import SIZE, Canvas, Display
from skgrey.reports.writers.cells import label_text
from skgrey.results import Clustering, Ranking

_INCHES_PER_ROW = 0.22
_INCHES_AROUND = 1.2


def size_for_rows(n_rows: int) -> tuple[float, float]:
    """Return the size of a figure with a bar for each row."""
    return SIZE[0], _INCHES_AROUND + _INCHES_PER_ROW * n_rows


def draw_ranking(result: Ranking, max_rows: int, canvas: Canvas) -> Display:
    order = np.argsort(result.ranks.to_numpy(), kind="stable")[:max_rows]
    grades = result.grades.to_numpy()[order]
    bars = canvas.ax.barh(range(len(order)), grades, color="C0")
    canvas.artists["grades"] = bars
    canvas.artists["labels"] = canvas.ax.bar_label(
        bars, fmt="%.3f", padding=3, fontsize="small"
    )
    canvas.ax.set_xlim(0, 1)
    return _finish(canvas, "relational_grade", result.grades.index, order)


def draw_classes(
    result: Clustering, names: pd.Index, max_rows: int, canvas: Canvas
) -> Display:
    coefficients = result.coefficients.to_numpy()
    n_rows, n_classes = coefficients.shape
    best_first = np.lexsort([-coefficients @ np.arange(n_classes), -result.labels])
    order = best_first[np.linspace(0, n_rows - 1, min(n_rows, max_rows), dtype=int)]
    widths = coefficients[order]
    starts = widths.cumsum(axis=1) - widths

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
    legend = dict(zip(map(label_text, names), bars, strict=True))
    rows = result.coefficients.index
    return _finish(canvas, "clustering_coefficient", rows, order, legend)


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
