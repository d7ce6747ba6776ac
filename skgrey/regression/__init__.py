"""The scikit-learn regressors."""

from skgrey.regression._combination import (
    BPCombinationRegressor,
    LinearCombinationRegressor,
)
from skgrey.regression._elm import ELMRegressor
from skgrey.regression._pso_elm import PSOELMRegressor

__all__ = [
    "BPCombinationRegressor",
    "ELMRegressor",
    "LinearCombinationRegressor",
    "PSOELMRegressor",
]
