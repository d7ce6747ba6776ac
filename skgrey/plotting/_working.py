"""Figures of each method's own working."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole, check
from skgrey.plotting._display import Display, choose
from skgrey.plotting._forecasts import time_label
from skgrey.reports import label_text


def _tables(
    forecaster: Any, series: Any, *keys: str, needs: str, count: int = 1
) -> list[pd.DataFrame]:
    chosen = choose(forecaster, series, count)[0]
    model, row = forecaster._result.locate(chosen)
    with np.errstate(all="ignore"):
        working = model.working(row)
    if not (tables := [working[key] for key in keys if key in working]):
        raise ValueError(f"This figure needs {needs}; got {forecaster!r}.")
    return tables


def plot_markov_states(
    forecaster: Any, *, series: Any = None, language: str = "en", ax: Any = None
) -> Display:
    """Draw the base model's errors over the bands of the Markov states.

    Parameters
    ----------
    forecaster : fitted GreyMarkovForecaster
    series, language, ax
        As in :func:`plot_forecast`.

    Returns
    -------
    Display

    Examples
    --------
    >>> from skgrey import GreyMarkovForecaster
    >>> from skgrey.plotting import plot_markov_states
    >>> model = GreyMarkovForecaster().fit([48.5, 47.0, 43.6, 41.3, 36.0, 36.75])
    >>> len(plot_markov_states(model).artists_["states"])
    3
    """
    keys = "markov_states", "markov_states_additive", "markov_sequence"
    states, sequence = _tables(
        forecaster, series, *keys, needs="a GreyMarkovForecaster"
    )
    display = Display(ax, language)
    ax, bands = display.ax_, []
    for state, low, high, middle in states.itertuples():
        bands.append(
            ax.axhspan(
                low, high, color="C0", alpha=0.22 if state % 2 else 0.08, linewidth=0
            )
        )
        ax.text(
            1.01,
            middle,
            f"{display._say('state')} {state}",
            transform=ax.get_yaxis_transform(),
            va="center",
        )
    (line,) = ax.plot(
        display._times(sequence.index),
        sequence["deviation_percent"],
        "o-",
        color="black",
        markersize=4,
    )
    display.artists_ |= {"states": bands, "errors": line}
    return display._finish(
        time_label(display, sequence.index), display._say("deviation_percent")
    )


def plot_transitions(
    forecaster: Any,
    steps: int = 1,
    *,
    series: Any = None,
    language: str = "en",
    ax: Any = None,
) -> Display:
    """Draw a Markov transition matrix.

    Parameters
    ----------
    forecaster : fitted GreyMarkovForecaster
    steps : int, default=1
        Which matrix, from 1 to ``n_steps``.
    series, language, ax
        As in :func:`plot_forecast`.

    Returns
    -------
    Display

    Examples
    --------
    >>> from skgrey import GreyMarkovForecaster
    >>> from skgrey.plotting import plot_transitions
    >>> model = GreyMarkovForecaster().fit([48.5, 47.0, 43.6, 41.3, 36.0, 36.75])
    >>> plot_transitions(model).artists_["image"].get_array().shape
    (3, 3)
    """
    (matrices,) = _tables(
        forecaster, series, "markov_transitions", needs="a GreyMarkovForecaster"
    )
    check("steps", steps, Whole(1, matrices.index[-1][0]))
    matrix, display = matrices.loc[steps], Display(ax, language)
    ax = display.ax_
    display.artists_["image"] = ax.imshow(matrix, cmap="Blues", vmin=0, vmax=1)
    display.artists_["labels"] = [
        ax.text(
            j,
            i,
            f"{p:.2f}",
            ha="center",
            va="center",
            color="white" if p > 0.6 else "black",
        )
        for (i, j), p in np.ndenumerate(matrix)
    ]
    ax.set_xticks(range(len(matrix)), matrix.columns)
    ax.set_yticks(range(len(matrix)), matrix.index)
    return display._finish(display._say("to_state"), display._say("from_state"))


def plot_lag_scores(
    forecaster: Any, *, series: Any = None, language: str = "en", ax: Any = None
) -> Display:
    """Draw each driver's score by lag, relative to the lag that was chosen.

    Parameters
    ----------
    forecaster : fitted GM1N, GMC1N or LagIntervalGM1N, with searched lags
    series, language, ax
        As in :func:`plot_forecast`.

    Returns
    -------
    Display

    Examples
    --------
    >>> from skgrey import GM1N
    >>> from skgrey.datasets import load_leeds_air
    >>> from skgrey.plotting import plot_lag_scores
    >>> air = load_leeds_air()
    >>> model = GM1N(lags="auto", estimation="stable").fit(air["pm10"], air["no2"])
    >>> list(plot_lag_scores(model).artists_)
    ['no2']
    """
    needs = 'a forecaster with drivers and lags="auto"'
    (scores,) = _tables(
        forecaster, series, "lag_evidence", "lag_errors", needs=needs, count=2
    )
    display, styles = Display(ax, language), cycle(["o-", "s--", "^-.", "d:"])
    for driver, table in scores.groupby(level="driver", sort=False):
        for sequence, column in table.items():
            name = label_text(driver) + (
                f" ({display._say(sequence)})" if table.shape[1] > 1 else ""
            )
            (display.artists_[name],) = display.ax_.plot(
                column.index.get_level_values("lag"),
                column - column.min(),
                next(styles),
            )
    display._whole_ticks()
    return display._finish(
        display._say("lag"), display._say("lag_score"), display.artists_
    )


def plot_convergence(
    estimator: Any, *, language: str = "en", ax: Any = None
) -> Display:
    """Draw a swarm's best fitness, or a network's loss, by iteration.

    Parameters
    ----------
    estimator : fitted PSOELMRegressor, BPCombinationRegressor or CombinationForecaster
    language, ax
        As in :func:`plot_forecast`.

    Returns
    -------
    Display

    Examples
    --------
    >>> from skgrey import PSOELMRegressor
    >>> from skgrey.plotting import plot_convergence
    >>> model = PSOELMRegressor().fit([[1], [2], [3], [4]], [2, 3, 5, 6])
    >>> len(plot_convergence(model).artists_["curve"].get_xdata())
    10
    """
    regressor = getattr(estimator, "regressor_", estimator)
    curve = getattr(
        regressor, "convergence_curve_", getattr(regressor, "loss_curve_", None)
    )
    if curve is None:
        raise ValueError(
            f"This figure needs one fitted swarm or network; got {estimator!r}."
        )
    display, evidence = (
        Display(ax, language),
        getattr(regressor, "fitness", None) == "evidence",
    )
    (display.artists_["curve"],) = display.ax_.plot(np.arange(1, len(curve) + 1), curve)
    if not evidence and len(curve) and 0 < 20 * min(curve) < max(curve):
        display.ax_.set_yscale("log")
    display._whole_ticks()
    return display._finish(
        display._say("iteration"),
        display._say("evidence" if evidence else "training_loss"),
    )
