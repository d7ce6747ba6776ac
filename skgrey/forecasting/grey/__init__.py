"""Forecasters that solve one grey equation."""

from skgrey.forecasting.grey._bernoulli import NGBM11, GreyVerhulst
from skgrey.forecasting.grey._curve import CurveMethod
from skgrey.forecasting.grey._first_order import DGM11, GM11, NDGM11, NGM11
from skgrey.forecasting.grey._generic import GreyForecaster
from skgrey.forecasting.grey._second_order import DGM21, GM21
from skgrey.forecasting.grey._system import MGM
from skgrey.forecasting.grey._time_power import GPM11, TimePowerGM11

__all__ = [
    "DGM11",
    "DGM21",
    "GM11",
    "GM21",
    "GPM11",
    "MGM",
    "NDGM11",
    "NGBM11",
    "NGM11",
    "CurveMethod",
    "GreyForecaster",
    "GreyVerhulst",
    "TimePowerGM11",
]
