"""Figures of each method's own working."""

from itertools import cycle, pairwise
from typing import Any

import numpy as np

from skgrey._checks import Whole, check
from skgrey.plotting._choosing import choose, results_of
from skgrey.plotting._display import Canvas, Display
from skgrey.reports import label_text
from skgrey.results import Explanation, Lags, MarkovChain


def _explanation(forecaster: object, series: Any, most: int = 1) -> Explanation:
    results = results_of(forecaster)
    return results.series(choose(results, series, most)[0]).explanation


def _chain(forecaster: object, series: Any) -> MarkovChain:
    chain = _explanation(forecaster, series).find(MarkovChain)
    if chain is None:
        raise ValueError(
            "This figure needs a GreyMarkovForecaster whose curve is not degenerate; "
            f"got {forecaster!r}."
        )
    return chain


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
    chain = _chain(forecaster, series)
    canvas = Canvas(ax, language)
    ax = canvas.ax
    bands = []
    for state, (low, high) in enumerate(pairwise(100 * chain.edges), 1):
        shade = 0.22 if state % 2 else 0.08
        bands.append(ax.axhspan(low, high, color="C0", alpha=shade, linewidth=0))
        label = f"{canvas.say('state')} {state}"
        ax.text(
            1.01,
            (low + high) / 2,
            label,
            transform=ax.get_yaxis_transform(),
            va="center",
        )
    times = canvas.times(chain.times)
    (line,) = ax.plot(times, 100 * chain.errors, "o-", color="black", markersize=4)
    canvas.artists |= {"states": bands, "errors": line}
    return canvas.finish(
        canvas.time_label(chain.times), canvas.say("deviation_percent")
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
    chain = _chain(forecaster, series)
    check("steps", steps, Whole(1, len(chain.transitions)))
    matrix = chain.transitions[steps - 1]
    canvas = Canvas(ax, language)
    ax = canvas.ax
    canvas.artists["image"] = ax.imshow(matrix, cmap="Blues", vmin=0, vmax=1)
    centred = {"ha": "center", "va": "center"}
    canvas.artists["labels"] = [
        ax.text(j, i, f"{p:.2f}", color="white" if p > 0.6 else "black", **centred)
        for (i, j), p in np.ndenumerate(matrix)
    ]
    positions = np.arange(len(matrix))
    ax.set_xticks(positions, positions + 1)
    ax.set_yticks(positions, positions + 1)
    return canvas.finish(canvas.say("to_state"), canvas.say("from_state"))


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
    lags = _explanation(forecaster, series, most=2).find(Lags)
    if lags is None or not lags.scores:
        raise ValueError(
            'This figure needs a forecaster with drivers and lags="auto"; '
            f"got {forecaster!r}."
        )
    canvas = Canvas(ax, language)
    styles = cycle(["o-", "s--", "^-.", "d:"])
    for i, driver in enumerate(lags.drivers):
        for sequence, scores in lags.scores.items():
            suffix = f" ({canvas.say(sequence)})" if len(lags.scores) > 1 else ""
            tried = np.flatnonzero(np.isfinite(scores[i]))
            excess = scores[i, tried] - scores[i, tried].min(initial=np.inf)
            (line,) = canvas.ax.plot(tried, excess, next(styles))
            canvas.artists[label_text(driver) + suffix] = line
    canvas.whole_ticks()
    return canvas.finish(canvas.say("lag"), canvas.say("lag_score"), canvas.artists)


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
    loss_curve = getattr(regressor, "loss_curve_", None)
    curve = getattr(regressor, "convergence_curve_", loss_curve)
    if curve is None:
        raise ValueError(
            f"This figure needs one fitted swarm or network; got {estimator!r}."
        )
    by_evidence = getattr(regressor, "fitness", None) == "evidence"
    canvas = Canvas(ax, language)
    (canvas.artists["curve"],) = canvas.ax.plot(np.arange(1, len(curve) + 1), curve)
    if not by_evidence and len(curve) and 0 < 20 * min(curve) < max(curve):
        canvas.ax.set_yscale("log")
    canvas.whole_ticks()
    ylabel = canvas.say("evidence" if by_evidence else "training_loss")
    return canvas.finish(canvas.say("iteration"), ylabel)
