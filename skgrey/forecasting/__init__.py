"""The sktime estimators."""

from skgrey.forecasting._auto import AutoGreyForecaster
from skgrey.forecasting._buffer import BufferOperator
from skgrey.forecasting._classical import BrownForecaster, ExponentialCurveForecaster
from skgrey.forecasting._combination import CombinationForecaster
from skgrey.forecasting._family import (
    DGM11,
    DGM21,
    GM11,
    GM21,
    NDGM11,
    NGBM11,
    NGM11,
    GreyVerhulst,
)
from skgrey.forecasting._gm1n import GM1N, GMC1N
from skgrey.forecasting._interval import LagIntervalGM1N
from skgrey.forecasting._markov import GreyMarkovForecaster
from skgrey.forecasting._residual import ResidualCorrectionForecaster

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
    "BufferOperator",
    "CombinationForecaster",
    "ExponentialCurveForecaster",
    "GreyMarkovForecaster",
    "GreyVerhulst",
    "LagIntervalGM1N",
    "ResidualCorrectionForecaster",
]
