"""The sktime forecasters."""

from skgrey.forecasting.compose import (
    CombinationForecaster,
    GreyMarkovForecaster,
    ResidualCorrectionForecaster,
)
from skgrey.forecasting.drivers import GM1N, GMC1N, LagIntervalGM1N
from skgrey.forecasting.grey import (
    DGM11,
    DGM21,
    GM11,
    GM21,
    NDGM11,
    NGBM11,
    NGM11,
    GreyForecaster,
    GreyVerhulst,
)
from skgrey.forecasting.statistical import (
    AutoGreyForecaster,
    BrownForecaster,
    ExponentialCurveForecaster,
)

__all__ = [
    "DGM11",
    "DGM21",
    "GM1N",
    "GM11",
    "GM21",
    "GMC1N",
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
]
