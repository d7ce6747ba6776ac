"""The sktime forecasters."""

from skgrey.forecasting.compose import (
    CombinationForecaster,
    GreyMarkovForecaster,
    ResidualCorrectionForecaster,
    SeasonalForecaster,
)
from skgrey.forecasting.drivers import DGM1N, GM1N, GMC1N, LagIntervalGM1N
from skgrey.forecasting.grey import (
    DGM11,
    DGM21,
    GM11,
    GM21,
    GPM11,
    MGM,
    NDGM11,
    NGBM11,
    NGM11,
    GreyForecaster,
    GreyVerhulst,
    TimePowerGM11,
)
from skgrey.forecasting.statistical import (
    AutoGreyForecaster,
    BrownForecaster,
    ExponentialCurveForecaster,
)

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
    "BrownForecaster",
    "CombinationForecaster",
    "ExponentialCurveForecaster",
    "GreyForecaster",
    "GreyMarkovForecaster",
    "GreyVerhulst",
    "LagIntervalGM1N",
    "ResidualCorrectionForecaster",
    "SeasonalForecaster",
    "TimePowerGM11",
]
