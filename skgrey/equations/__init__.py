"""Grey equations: each owns its regression and its response."""

from skgrey.equations._base import Equation, FirstOrder
from skgrey.equations._curve import Curve, fit_curve, is_degenerate
from skgrey.equations._drivers import Convolved, Driven
from skgrey.equations._family import (
    Bernoulli,
    Discrete,
    DiscreteWithTrend,
    Exponential,
    ExponentialWithTrend,
    Saturating,
    SecondOrder,
)
from skgrey.equations._lagged import MIN_ROWS, Lagged
from skgrey.equations._search import search
from skgrey.equations._stable import LogScale, Stable

__all__ = [
    "MIN_ROWS",
    "Bernoulli",
    "Convolved",
    "Curve",
    "Discrete",
    "DiscreteWithTrend",
    "Driven",
    "Equation",
    "Exponential",
    "ExponentialWithTrend",
    "FirstOrder",
    "Lagged",
    "LogScale",
    "Saturating",
    "SecondOrder",
    "Stable",
    "fit_curve",
    "is_degenerate",
    "search",
]
