"""Grey equations: each owns its settings, regression, response and formula."""

from skgrey._checks import Number
from skgrey.equations._accumulation import Accumulation, Binomial
from skgrey.equations._bernoulli import Bernoulli
from skgrey.equations._check import check_equation
from skgrey.equations._continuous import Continuous
from skgrey.equations._derivation import Derivation, digits_needed
from skgrey.equations._discrete import Concurrent, Discrete
from skgrey.equations._equation import Curve, Equation, Regression
from skgrey.equations._first_order import FirstOrder
from skgrey.equations._forcing import Constant, Drivers, Forcing, Time
from skgrey.equations._formula import Formula, name_coefficients, write_formula
from skgrey.equations._lagged import MIN_ROWS, LaggedCurve, LagSearch
from skgrey.equations._log_scale import LogScale
from skgrey.equations._sample import Sample
from skgrey.equations._search import search
from skgrey.equations._second_order import Saturating, SecondOrder
from skgrey.equations._settings import Search, setting
from skgrey.equations._solutions import Solved
from skgrey.equations._stable import Stable

__all__ = [
    "MIN_ROWS",
    "Accumulation",
    "Bernoulli",
    "Binomial",
    "Concurrent",
    "Constant",
    "Continuous",
    "Curve",
    "Derivation",
    "Discrete",
    "Drivers",
    "Equation",
    "FirstOrder",
    "Forcing",
    "Formula",
    "LagSearch",
    "LaggedCurve",
    "LogScale",
    "Number",
    "Regression",
    "Sample",
    "Saturating",
    "Search",
    "SecondOrder",
    "Solved",
    "Stable",
    "Time",
    "check_equation",
    "digits_needed",
    "name_coefficients",
    "search",
    "setting",
    "write_formula",
]
