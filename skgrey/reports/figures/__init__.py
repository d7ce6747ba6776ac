"""Drawing typed results, for reports and for :mod:`skgrey.plotting` alike."""

from skgrey.reports.figures._canvas import SIZE, Canvas, Display
from skgrey.reports.figures._comparison import Rivals, draw_errors, draw_rivals
from skgrey.reports.figures._criteria import draw_classes, draw_ranking, size_for_rows
from skgrey.reports.figures._figure import Figure
from skgrey.reports.figures._forecasts import draw_bounds, draw_forecast
from skgrey.reports.figures._regression import draw_agreement, draw_cases
from skgrey.reports.figures._working import (
    draw_convergence,
    draw_lag_scores,
    draw_states,
    draw_transitions,
)

__all__ = [
    "SIZE",
    "Canvas",
    "Display",
    "Figure",
    "Rivals",
    "draw_agreement",
    "draw_bounds",
    "draw_cases",
    "draw_classes",
    "draw_convergence",
    "draw_errors",
    "draw_forecast",
    "draw_lag_scores",
    "draw_ranking",
    "draw_rivals",
    "draw_states",
    "draw_transitions",
    "size_for_rows",
]
