"""Figures of each method's own working."""

from typing import Any

from skgrey._checks import Whole, check
from skgrey.plotting._choosing import choose, results_of
from skgrey.reports.figures import (
    Canvas,
    Display,
    draw_convergence,
    draw_lag_scores,
    draw_states,
    draw_transitions,
)
from skgrey.results import Convergence, Explanation, Lags, MarkovChain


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
    return draw_states(chain, Canvas(ax, language))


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
    return draw_transitions(chain.transitions[steps - 1], Canvas(ax, language))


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
    return draw_lag_scores(lags, Canvas(ax, language))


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
    found = Convergence.of(getattr(estimator, "regressor_", estimator))
    if found is None:
        raise ValueError(
            f"This figure needs one fitted swarm or network; got {estimator!r}."
        )
    return draw_convergence(found, Canvas(ax, language))
