"""Forecasters as scikit-learn regressors."""

from skgrey.adapter._regressor import ForecasterRegressor

__all__ = ["ForecasterRegressor"]
