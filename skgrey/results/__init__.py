"""What a fitted forecaster hands to reports and figures, as plain typed data."""

from skgrey.equations import Formula
from skgrey.results._comparison import Comparison, Entrant, Observations, Run
from skgrey.results._criteria import Clustering, Criteria, Ranking
from skgrey.results._explanation import (
    Estimates,
    Explanation,
    LevelRatios,
    Part,
    Sequences,
    Working,
)
from skgrey.results._model import Model
from skgrey.results._notes import Note, PanelNote
from skgrey.results._series import (
    Forecast,
    HeldOut,
    PanelResult,
    SeriesResult,
)
from skgrey.results._source import ResultSource
from skgrey.results._working import (
    Buffered,
    Convergence,
    Corrected,
    DriverEffects,
    GreyNumbers,
    Harmonics,
    Lags,
    Laws,
    MarkovChain,
    Members,
    ResidualCorrection,
    Seasons,
)

__all__ = [
    "Buffered",
    "Clustering",
    "Comparison",
    "Convergence",
    "Corrected",
    "Criteria",
    "DriverEffects",
    "Entrant",
    "Estimates",
    "Explanation",
    "Forecast",
    "Formula",
    "GreyNumbers",
    "Harmonics",
    "HeldOut",
    "Lags",
    "Laws",
    "LevelRatios",
    "MarkovChain",
    "Members",
    "Model",
    "Note",
    "Observations",
    "PanelNote",
    "PanelResult",
    "Part",
    "Ranking",
    "ResidualCorrection",
    "ResultSource",
    "Run",
    "Seasons",
    "Sequences",
    "SeriesResult",
    "Working",
]
