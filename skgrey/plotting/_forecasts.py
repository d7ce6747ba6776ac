"""Figures of forecasts and of their accuracy."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import check, probabilities
from skgrey._typing import Array
from skgrey.plotting._choosing import choose, results_of, whole_forecast
from skgrey.plotting._display import Canvas, Display
from skgrey.reports import label_text
from skgrey.results import SeriesResult


def _drawn_fit(result: SeriesResult) -> Array:
    """Return the fitted values, without the times that are only history for lags."""
    is_history = np.arange(len(result.fitted)) < result.n_unfitted
    return np.where(is_history, np.nan, result.fitted)


def plot_forecast(
    forecaster: Any,
    fh: Any = 1,
    X: Any = None,
    *,
    coverage: Any = (0.8, 0.95),
    series: Any = None,
    language: str = "en",
    ax: Any = None,
) -> Display:
    """Draw the history, the fit, and the forecast with prediction intervals.

    Parameters
    ----------
    forecaster : fitted skgrey forecaster
    fh, X
        As in ``predict``.
    coverage : float or sequence of float, default=(0.8, 0.95)
    series : label, optional
        Which series of a panel.
    language : {"en", "zh"}, default="en"
    ax : matplotlib Axes, optional

    Returns
    -------
    Display

    Examples
    --------
    >>> from skgrey import GM11
    >>> from skgrey.plotting import plot_forecast
    >>> sorted(plot_forecast(GM11().fit([10, 12, 14, 16, 18, 20]), fh=3).artists_)
    ['actual', 'band_0.8', 'band_0.95', 'fit', 'forecast']
    """
    results = results_of(forecaster, fh, X)
    (chosen,) = choose(results, series)
    shares = np.sort(probabilities("coverage", coverage) if np.size(coverage) else [])
    result = results.series(chosen)
    forecast = whole_forecast(results, shares, chosen)
    canvas = Canvas(ax, language)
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


def plot_bounds(
    forecaster: Any,
    fh: Any = 1,
    X: Any = None,
    *,
    series: Any = None,
    language: str = "en",
    ax: Any = None,
) -> Display:
    """Draw interval data as bars, with the fitted and the forecast bounds.

    Parameters
    ----------
    forecaster : fitted LagIntervalGM1N
    fh, X, series, language, ax
        As in :func:`plot_forecast`.

    Returns
    -------
    Display

    Examples
    --------
    >>> from skgrey import LagIntervalGM1N, rolling_bounds
    >>> from skgrey.datasets import load_leeds_air
    >>> from skgrey.plotting import plot_bounds
    >>> pm10, no2 = (rolling_bounds(c) for _, c in load_leeds_air().items())
    >>> sorted(plot_bounds(LagIntervalGM1N().fit(pm10[:14], no2), fh=4).artists_)
    ['actual', 'fit', 'forecast']
    """
    results = results_of(forecaster, fh, X)
    chosen = choose(results, series, most=2)
    name = results.variable(chosen)
    if name is None:
        names = [results.name(own) for own in chosen]
        raise ValueError(
            f"{names} are not the two bounds of one variable. Choose one with series."
        )
    sides = chosen[[0, -1]]
    lower, upper = (results.series(side) for side in sides)
    ahead = [whole_forecast(results, np.empty(0), side) for side in sides]
    canvas = Canvas(ax, language)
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


def plot_backtest(
    scores: pd.DataFrame,
    metric: str = "relative_mae",
    *,
    language: str = "en",
    ax: Any = None,
) -> Display:
    """Rank the forecasters of a backtest, with the baselines in grey.

    Parameters
    ----------
    scores : DataFrame
        Scores from :func:`skgrey.backtest`. Each forecaster's rows are averaged.
    metric : {"relative_mae", "mae", "rmse", "mape", "smape"}, default="relative_mae"
    language, ax
        As in :func:`plot_forecast`.

    Returns
    -------
    Display

    Examples
    --------
    >>> from skgrey import GM11, backtest
    >>> from skgrey.plotting import plot_backtest
    >>> scores = backtest({"GM(1,1)": GM11()}, [10, 12, 14, 16, 18, 20])
    >>> len(plot_backtest(scores).artists_["bars"])
    3
    """
    check("metric", metric, "relative_mae", "mae", "rmse", "mape", "smape")
    if metric not in scores:
        raise ValueError(
            'scores must come from backtest with detail="overall" or "series".'
        )
    means = scores.groupby("forecaster", sort=False)[metric].mean()
    means = means.sort_values(ascending=False)
    is_baseline = means.index.isin(["naive", "seasonal_naive", "drift"])
    canvas = Canvas(ax, language)
    ax = canvas.ax
    names = [
        canvas.say(name) if baseline else label_text(name)
        for name, baseline in zip(means.index, is_baseline, strict=True)
    ]
    colors = np.where(is_baseline, "0.7", "C0")
    bars = ax.barh(range(len(means)), means, height=0.6, color=colors)
    canvas.artists["bars"] = bars
    ax.set_yticks(range(len(means)), names)
    ax.bar_label(bars, fmt="%#.3g" if means.max() < 100 else "%.0f", padding=3)
    ax.margins(x=0.1)
    label = canvas.say(_metric_key(scores, metric))
    return canvas.finish(label, "", names=ax.get_yticklabels())


def _metric_key(scores: pd.DataFrame, metric: str) -> str:
    """Return the phrase for a metric, which for a ratio names its divisor."""
    baselines = set(scores.get("baseline", ["naive"]))
    if metric != "relative_mae" or baselines == {"naive"}:
        return metric
    return f"relative_to_{baselines.pop() if len(baselines) == 1 else 'mixed'}"
