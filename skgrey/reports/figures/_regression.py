"""Regressors' predictions beside the actual values."""

from math import ceil

import numpy as np

from skgrey._typing import Array
from skgrey.reports.figures._canvas import Canvas, Display, rival_style
from skgrey.reports.writers.cells import label_text
from skgrey.results import RegressorComparison

_MAX_TICKS = 50
_MAX_TICK_LENGTH = 14
_ACTUAL = {"color": "black", "markersize": 3.5, "linewidth": 1.2, "zorder": 3}


def draw_cases(
    result: RegressorComparison, training: Array, test: Array, canvas: Canvas
) -> Display:
    """Draw the cases at these positions, with the test cases last and shaded."""
    ax = canvas.ax
    order = np.r_[training, test]
    gap = len(training)

    def broken(values: Array) -> Array:
        return np.insert(values[order], gap, np.nan)

    (actual,) = ax.plot(broken(result.cases.actual), "o-", **_ACTUAL)
    canvas.artists["actual"] = actual
    legend = {canvas.say("actual"): actual}
    for number, model in enumerate(result.models):
        (line,) = ax.plot(broken(model.predicted), **rival_style(number))
        canvas.artists[label_text(model.name)] = line
        legend[label_text(model.name)] = line
    end = len(order) + 1
    shade = ax.axvspan(gap, end, facecolor="0.9", edgecolor="0.5", linewidth=0.5)
    legend[canvas.say("test_cases")] = shade
    ax.set_xlim(-1, end)

    every = ceil(len(order) / _MAX_TICKS)
    ticks = np.arange(0, len(order), every)
    labels = [_short(label) for label in result.cases.factors.index[order[ticks]]]
    is_crowded = len(labels) * max(map(len, labels)) > 60
    ax.set_xticks(ticks + (ticks >= gap), labels, fontsize="x-small")
    ax.tick_params(axis="x", labelrotation=90 * is_crowded)
    target = result.cases.target
    quantity = canvas.say("value") if target is None else label_text(target)
    return canvas.finish(canvas.say("case"), quantity, legend, ax.get_xticklabels())


def draw_agreement(
    result: RegressorComparison, training: Array, test: Array, canvas: Canvas
) -> Display:
    """Draw predicted against actual, hollow for training cases and solid for test."""
    ax = canvas.ax
    actual = result.cases.actual
    legend = {}
    for number, model in enumerate(result.models):
        marker = rival_style(number)["marker"]
        hollow = {"color": "0.55", "markerfacecolor": "none", "markersize": 4}
        solid = {"color": "black", "markersize": 5, "zorder": 3}
        ax.plot(actual[training], model.predicted[training], marker, **hollow)
        (dots,) = ax.plot(actual[test], model.predicted[test], marker, **solid)
        canvas.artists[label_text(model.name)] = dots
        legend[label_text(model.name)] = dots
    ends = [*ax.get_xlim(), *ax.get_ylim()]
    limits = min(ends), max(ends)
    ax.plot(limits, limits, color="black", linewidth=0.7, zorder=1)
    ax.set(xlim=limits, ylim=limits)
    return canvas.finish(canvas.say("actual"), canvas.say("case_predicted"), legend)


def _short(label: object) -> str:
    text = label_text(label).removesuffix(" 00:00:00")
    return text if len(text) <= _MAX_TICK_LENGTH else f"{text[: _MAX_TICK_LENGTH - 1]}…"
