"""Forecasters without a grey equation."""

from skgrey.forecasting.statistical._auto import AutoGreyForecaster
from skgrey.forecasting.statistical._brown import BrownForecaster
from skgrey.forecasting.statistical._curve import ExponentialCurveForecaster

__all__ = ["AutoGreyForecaster", "BrownForecaster", "ExponentialCurveForecaster"]
