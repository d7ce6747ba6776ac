"""Figures for reports. They need matplotlib, from the ``report`` extra.

Each function draws on ``ax`` or on a new figure, returns a :class:`Display` with the
artists, and never calls ``show``.
"""

from skgrey.plotting._criteria import plot_classes, plot_ranking
from skgrey.plotting._forecasts import plot_backtest, plot_bounds, plot_forecast
from skgrey.plotting._working import (
    plot_convergence,
    plot_lag_scores,
    plot_markov_states,
    plot_transitions,
)
from skgrey.reports.figures import Display

__all__ = [
    "Display",
    "plot_backtest",
    "plot_bounds",
    "plot_classes",
    "plot_convergence",
    "plot_forecast",
    "plot_lag_scores",
    "plot_markov_states",
    "plot_ranking",
    "plot_transitions",
]
