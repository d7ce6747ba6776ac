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
from skgrey.results._regression import (
    TRAINING_MEAN,
    CaseIntervals,
    Cases,
    ComponentInput,
    Components,
    FittedRegressor,
    RegressorComparison,
    Step,
)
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
    "TRAINING_MEAN",
    "Buffered",
    "CaseIntervals",
    "Cases",
    "Clustering",
    "Comparison",
    "ComponentInput",
    "Components",
    "Convergence",
    "Corrected",
    "Criteria",
    "DriverEffects",
    "Entrant",
    "Estimates",
    "Explanation",
    "FittedRegressor",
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
    "RegressorComparison",
    "ResidualCorrection",
    "ResultSource",
    "Run",
    "Seasons",
    "Sequences",
    "SeriesResult",
    "Step",
    "Working",
]
