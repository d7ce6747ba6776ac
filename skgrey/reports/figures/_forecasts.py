"""One model's fit and forecast."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from skgrey._typing import Array
from skgrey.reports.figures._canvas import Canvas, Display
from skgrey.results import Forecast, SeriesResult


def _drawn_fit(result: SeriesResult) -> Array:
    """Return the fitted values, without the times that are only history for lags."""
    is_history = np.arange(len(result.fitted)) < result.n_unfitted
    return np.where(is_history, np.nan, result.fitted)


def draw_forecast(result: SeriesResult, forecast: Forecast, canvas: Canvas) -> Display:
    ax = canvas.ax
    artists = canvas.artists
    n = len(result.times)
    times = canvas.times(result.times.append(forecast.times))

    # The fan opens from the last observation, so that a single step shows too.
    def fan(values: Array) -> Array:
        return np.append(result.actual[-1], values)

    dots = {"color": "black", "markersize": 4, "linewidth": 1, "zorder": 3}
    squares = {"color": "C3", "markersize": 4, "markevery": slice(1, None)}
    (artists["actual"],) = ax.plot(times[:n], result.actual, "o-", **dots)
    (artists["fit"],) = ax.plot(times[:n], _drawn_fit(result), "--", color="C0")
    (artists["forecast"],) = ax.plot(
        times[n - 1 :], fan(forecast.values), "s-", **squares
    )
    legend = {canvas.say(key): artist for key, artist in artists.items()}
    shares = forecast.coverage
    for i, share in reversed(list(enumerate(shares))):
        shade = 0.3 - 0.18 * i / max(len(shares) - 1, 1)
        bounds = fan(forecast.lower[:, i]), fan(forecast.upper[:, i])
        band = ax.fill_between(
            times[n - 1 :], *bounds, color="C3", alpha=shade, linewidth=0
        )
        artists[f"band_{share:g}"] = band
        legend[canvas.say("band").format(share=100 * share)] = band
    return canvas.finish(
        canvas.time_label(result.times), canvas.value_label(result.name), legend
    )


def draw_bounds(
    name: Hashable,
    sides: Sequence[SeriesResult],
    ahead: Sequence[Forecast],
    canvas: Canvas,
) -> Display:
    """Draw interval data. Both sequences hold the lower bound, then the upper."""
    lower, upper = sides
    ax = canvas.ax
    artists = canvas.artists
    n = len(lower.times)
    times = canvas.times(lower.times.append(ahead[0].times))

    def bars(at: Array, one: Array, other: Array, color: str) -> Any:
        middle = (one + other) / 2
        half = np.abs(other - one) / 2
        return ax.errorbar(at, middle, half, fmt="none", color=color, capsize=3)

    fits = _drawn_fit(lower), _drawn_fit(upper)
    artists["actual"] = bars(times[:n], lower.actual, upper.actual, "black")
    artists["fit"] = ax.fill_between(times[:n], *fits, color="C0", alpha=0.25)
    artists["forecast"] = bars(times[n:], ahead[0].values, ahead[1].values, "C3")
    legend = {canvas.say(key): artist for key, artist in artists.items()}
    return canvas.finish(
        canvas.time_label(lower.times), canvas.value_label(name), legend
    )
