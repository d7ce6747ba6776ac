"""Several models on one series, told apart without colour."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.grades import percent_errors
from skgrey.reports.figures._canvas import Canvas, Display, rival_style

#: A longer line has markers on some of its points only.
_MOST_MARKERS = 40
#: The axis shows at most this many of the data's ranges on either side of it.
_MOST_RANGES = 3


@dataclass(frozen=True, eq=False)
class Rivals:
    """One series, and each model's values for it under the model's printed name."""

    name: str
    times: pd.Index
    actual: Array
    n_fitted: int
    predictions: dict[str, Array]
    future: pd.Index
    forecasts: dict[str, Array]


def draw_rivals(rivals: Rivals, canvas: Canvas) -> Display:
    ax = canvas.ax
    n = len(rivals.times)
    times = canvas.times(rivals.times.append(rivals.future))
    every = _marker_step(len(times))
    dots = {"color": "black", "markersize": 4, "linewidth": 1.6, "zorder": 3}
    (actual,) = ax.plot(times[:n], rivals.actual, "o-", markevery=every, **dots)
    legend = {canvas.say("actual"): actual}
    for number, (name, values) in enumerate(rivals.predictions.items()):
        style = rival_style(number) | {"markevery": (number % every, every)}
        (legend[name],) = ax.plot(times[:n], values, **style)
        if name in rivals.forecasts:  # these come from a refit, and so start afresh
            ax.plot(times[n:], rivals.forecasts[name], **style)
    canvas.artists |= legend
    _limit(canvas, rivals)
    _mark_stages(canvas, times, rivals.n_fitted, n)
    return canvas.finish(canvas.time_label(rivals.times), rivals.name, legend)


def draw_errors(rivals: Rivals, canvas: Canvas) -> Display:
    ax = canvas.ax
    times = canvas.times(rivals.times)
    every = _marker_step(len(times))
    for number, (name, values) in enumerate(rivals.predictions.items()):
        errors = percent_errors(rivals.actual, values)
        style = rival_style(number) | {"markevery": (number % every, every)}
        (canvas.artists[name],) = ax.plot(times, errors, clip_on=False, **style)
    ax.set_ylim(bottom=0)
    _mark_stages(canvas, times, rivals.n_fitted, len(times))
    label = canvas.say("error_percent")
    return canvas.finish(canvas.time_label(rivals.times), label, canvas.artists)


def _marker_step(n_points: int) -> int:
    return -(-n_points // _MOST_MARKERS)


def _limit(canvas: Canvas, rivals: Rivals) -> None:
    """Let a curve that runs away leave the figure, so that the rest can be read."""
    reach = _MOST_RANGES * max(np.ptp(rivals.actual), np.abs(rivals.actual).mean() / 4)
    low, high = canvas.ax.get_ylim()
    lowest = rivals.actual.min() - reach
    highest = rivals.actual.max() + reach
    drawn = np.concatenate([*rivals.predictions.values(), *rivals.forecasts.values()])
    if reach and (low < lowest or high > highest):
        shown = np.append(rivals.actual, drawn[(lowest < drawn) & (drawn < highest)])
        margin = np.ptp(shown) / 10 or reach
        canvas.ax.set_ylim(shown.min() - margin, shown.max() + margin)


def _mark_stages(canvas: Canvas, times: Array, n_fitted: int, n_observed: int) -> None:
    """Shade the held-out times, between the fit and the forecast."""
    ax = canvas.ax
    if n_fitted == n_observed:
        return
    last = n_observed - 1
    following = times[n_observed] if n_observed < len(times) else None
    half_step = (times[last] - times[last - 1]) / 2
    begin = times[n_fitted - 1] + (times[n_fitted] - times[n_fitted - 1]) / 2
    end = times[last] + (
        half_step if following is None else (following - times[last]) / 2
    )
    ax.axvspan(begin, end, color="0.9", linewidth=0, zorder=0)
