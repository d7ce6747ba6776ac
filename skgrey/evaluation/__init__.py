"""Comparing forecasters on data that they have not seen."""

from skgrey.evaluation._backtest import backtest
from skgrey.evaluation._compare import compare

__all__ = ["backtest", "compare"]
