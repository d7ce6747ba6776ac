"""Comparing models on data that they have not seen."""

from skgrey.evaluation._backtest import backtest
from skgrey.evaluation._compare import compare
from skgrey.evaluation.regressors._compare import compare_regressors

__all__ = ["backtest", "compare", "compare_regressors"]
