"""What a fitted forecaster hands to reports and figures, as plain typed data."""

from skgrey.results._criteria import Clustering, Criteria, Ranking
from skgrey.results._series import (
    Explanation,
    Forecast,
    Formula,
    HeldOut,
    Note,
    PanelNote,
    PanelResult,
    SeriesResult,
)
from skgrey.results._source import ResultSource
from skgrey.results._working import (
    Buffered,
    Convergence,
    DriverEffects,
    GreyNumbers,
    Lags,
    Laws,
    MarkovChain,
    Members,
    ResidualCorrection,
    Seasons,
    Working,
)

__all__ = [
    "Buffered",
    "Clustering",
    "Convergence",
    "Criteria",
    "DriverEffects",
    "Explanation",
    "Forecast",
    "Formula",
    "GreyNumbers",
    "HeldOut",
    "Lags",
    "Laws",
    "MarkovChain",
    "Members",
    "Note",
    "PanelNote",
    "PanelResult",
    "Ranking",
    "ResidualCorrection",
    "ResultSource",
    "Seasons",
    "SeriesResult",
    "Working",
]
