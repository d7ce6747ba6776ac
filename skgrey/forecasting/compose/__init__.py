"""Forecasters that build on other forecasters."""

from skgrey.forecasting.compose._combination import CombinationForecaster
from skgrey.forecasting.compose._markov import GreyMarkovForecaster
from skgrey.forecasting.compose._residual import ResidualCorrectionForecaster
from skgrey.forecasting.compose._seasonal import SeasonalForecaster

__all__ = [
    "CombinationForecaster",
    "GreyMarkovForecaster",
    "ResidualCorrectionForecaster",
    "SeasonalForecaster",
]
