"""Grey-system estimators for very little data, for scikit-learn and sktime."""

from skgrey import datasets, equations, plotting
from skgrey.adapter import ForecasterRegressor
from skgrey.analysis import (
    GreyClustering,
    GreyRelationalAnalysis,
    grey_relational_grade,
)
from skgrey.diagnostics import accuracy_grade, level_ratio_test
from skgrey.evaluation import backtest, compare, compare_regressors
from skgrey.exceptions import GreyWarning
from skgrey.forecasting import (
    DGM1N,
    DGM11,
    DGM21,
    GM1N,
    GM11,
    GM21,
    GMC1N,
    GPM11,
    MGM,
    NDGM11,
    NGBM11,
    NGM11,
    AutoGreyForecaster,
    BrownForecaster,
    CombinationForecaster,
    ExponentialCurveForecaster,
    GreyForecaster,
    GreyMarkovForecaster,
    GreyVerhulst,
    LagIntervalGM1N,
    ResidualCorrectionForecaster,
    SeasonalForecaster,
    TimePowerGM11,
)
from skgrey.regression import (
    BPCombinationRegressor,
    ELMRegressor,
    LinearCombinationRegressor,
    PSOELMRegressor,
)
from skgrey.transformations import BufferOperator, rolling_bounds

__version__ = "0.2.0"

__all__ = [
    "DGM1N",
    "DGM11",
    "DGM21",
    "GM1N",
    "GM11",
    "GM21",
    "GMC1N",
    "GPM11",
    "MGM",
    "NDGM11",
    "NGBM11",
    "NGM11",
    "AutoGreyForecaster",
    "BPCombinationRegressor",
    "BrownForecaster",
    "BufferOperator",
    "CombinationForecaster",
    "ELMRegressor",
    "ExponentialCurveForecaster",
    "ForecasterRegressor",
    "GreyClustering",
    "GreyForecaster",
    "GreyMarkovForecaster",
    "GreyRelationalAnalysis",
    "GreyVerhulst",
    "GreyWarning",
    "LagIntervalGM1N",
    "LinearCombinationRegressor",
    "PSOELMRegressor",
    "ResidualCorrectionForecaster",
    "SeasonalForecaster",
    "TimePowerGM11",
    "accuracy_grade",
    "backtest",
    "compare",
    "compare_regressors",
    "datasets",
    "equations",
    "grey_relational_grade",
    "level_ratio_test",
    "plotting",
    "rolling_bounds",
]
