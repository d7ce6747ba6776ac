"""Figures of forecasts and of their accuracy."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import check, probabilities
from skgrey.plotting._choosing import choose, results_of, whole_forecast
from skgrey.reports import label_text
from skgrey.reports.figures import Canvas, Display, draw_bounds, draw_forecast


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
    return draw_forecast(result, forecast, Canvas(ax, language))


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
    fits = [results.series(side) for side in sides]
    ahead = [whole_forecast(results, np.empty(0), side) for side in sides]
    return draw_bounds(name, fits, ahead, Canvas(ax, language))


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
    if not (isinstance(scores, pd.DataFrame) and {"forecaster", metric} <= set(scores)):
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
