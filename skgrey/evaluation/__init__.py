"""Comparing forecasters on data that they have not seen."""

from skgrey.evaluation._backtest import backtest

__all__ = ["backtest"]
