"""Figures of forecasts and of their accuracy."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import check, probabilities
from skgrey._typing import Array
from skgrey.bounds import Pairs
from skgrey.kernels.intervals import central_levels
from skgrey.plotting._display import Display, choose
from skgrey.reports import label_text


def _trace(
    forecaster: Any, series: int, fh: Any, X: Any, levels: Array
) -> tuple[pd.Index, Array, Array, Array]:
    """Return all times, the history, its fit, and ``(time, level)`` quantiles."""
    _, ticks, positions = forecaster._locate(fh, future=True)
    result = forecaster._result
    model, row = result.locate(series)
    batch = model.batch
    ahead = replace(result, models=[model]).predict(
        positions, forecaster._drivers(X), levels, quiet=True
    )[series]
    if np.isnan(ahead).any():
        forecaster._result.predict(positions, forecaster._drivers(X))  # says why
    table = result.panel.table
    times = table.axis.labels(
        np.append(batch.ticks(0, batch.length)[row], ticks[series])
    )
    with np.errstate(all="ignore"):
        fit = np.where(
            np.arange(batch.length) < model.warmup()[row], np.nan, model.fitted()[row]
        )
    return times.rename(table.time_name), batch.values[row], fit, ahead


def time_label(display: Display, times: pd.Index) -> str:
    return display._say("time" if times.name is None else times.name)


def _name(label: Any, display: Display) -> str:
    return display._say("value") if label == 0 else label_text(label)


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
    (chosen,) = choose(forecaster, series)
    shares = np.sort(probabilities("coverage", coverage) if np.size(coverage) else [])
    levels = np.append(0.5, central_levels(shares))
    labels, actual, fit, ahead = _trace(forecaster, chosen, fh, X, levels)
    display, n = Display(ax, language), len(actual)
    times, ax, artists = display._times(labels), display.ax_, display.artists_
    # The fan opens from the last observation, so that a single step shows too.
    fan = np.vstack([np.full(len(levels), actual[-1]), ahead])
    (artists["actual"],) = ax.plot(
        times[:n], actual, "o-", color="black", markersize=4, linewidth=1, zorder=3
    )
    (artists["fit"],) = ax.plot(times[:n], fit, "--", color="C0")
    (artists["forecast"],) = ax.plot(
        times[n - 1 :],
        fan[:, 0],
        "s-",
        color="C3",
        markersize=4,
        markevery=slice(1, None),
    )
    legend = {display._say(key): artist for key, artist in artists.items()}
    for i, share in reversed(list(enumerate(shares))):
        shade = 0.3 - 0.18 * i / max(len(shares) - 1, 1)
        band = ax.fill_between(
            times[n - 1 :],
            fan[:, 2 * i + 1],
            fan[:, 2 * i + 2],
            color="C3",
            alpha=shade,
            linewidth=0,
        )
        artists[f"band_{share:g}"] = legend[
            display._say("band").format(share=100 * share)
        ] = band
    return display._finish(
        time_label(display, labels),
        _name(forecaster._panel.key(chosen), display),
        legend,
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
    chosen = choose(forecaster, series, count=2)
    panel = forecaster._panel
    names = Pairs.among(panel.table.columns[chosen // panel.n_ids].tolist()).names
    if len(names) > 1:
        raise ValueError(
            f"{names} are not the two bounds of one variable. Choose one with series."
        )
    lower, upper = (
        _trace(forecaster, k, fh, X, np.array([0.5])) for k in chosen[[0, -1]]
    )
    display, n = Display(ax, language), len(lower[1])
    times, ax, artists = display._times(lower[0]), display.ax_, display.artists_

    def bars(at: Any, one: Array, other: Array, color: str) -> Any:
        return ax.errorbar(
            at,
            (one + other) / 2,
            np.abs(other - one) / 2,
            fmt="none",
            color=color,
            capsize=3,
        )

    artists["actual"] = bars(times[:n], lower[1], upper[1], "black")
    artists["fit"] = ax.fill_between(
        times[:n], lower[2], upper[2], color="C0", alpha=0.25
    )
    artists["forecast"] = bars(times[n:], lower[3][:, 0], upper[3][:, 0], "C3")
    legend = {display._say(key): artist for key, artist in artists.items()}
    return display._finish(
        time_label(display, lower[0]), _name(names[0], display), legend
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
    means = (
        scores.groupby("forecaster", sort=False)[metric]
        .mean()
        .sort_values(ascending=False)
    )
    display, baseline = Display(ax, language), means.index.isin(["naive", "drift"])
    ax, names = (
        display.ax_,
        [
            display._say(n) if b else label_text(n)
            for n, b in zip(means.index, baseline, strict=True)
        ],
    )
    bars = display.artists_["bars"] = ax.barh(
        range(len(means)), means, height=0.6, color=np.where(baseline, "0.7", "C0")
    )
    ax.set_yticks(range(len(means)), names)
    ax.bar_label(bars, fmt="%#.3g" if means.max() < 100 else "%.0f", padding=3)
    ax.margins(x=0.1)
    return display._finish(display._say(metric), "", names=ax.get_yticklabels())
