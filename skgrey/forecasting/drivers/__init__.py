"""Forecasters with drivers."""

from skgrey.forecasting.drivers._automatic import InfluencedFit
from skgrey.forecasting.drivers._gm1n import DGM1N, GM1N, GMC1N
from skgrey.forecasting.drivers._interval import LagIntervalGM1N
from skgrey.forecasting.drivers._plan import DriverPlan
from skgrey.forecasting.drivers._textbook import TextbookFit

__all__ = [
    "DGM1N",
    "GM1N",
    "GMC1N",
    "DriverPlan",
    "InfluencedFit",
    "LagIntervalGM1N",
    "TextbookFit",
]
