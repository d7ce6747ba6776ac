"""Getting the results that a figure draws."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base import BasePanelForecaster
from skgrey.results import Forecast, ResultSource


def results_of(forecaster: object, fh: Any = 1, X: Any = None) -> ResultSource:
    if not isinstance(forecaster, BasePanelForecaster):
        raise TypeError(f"Expected a fitted skgrey forecaster; got {forecaster!r}.")
    return forecaster.results(fh, X)


def choose(results: ResultSource, label: Hashable | None, most: int = 1) -> Array:
    """Return the numbers of the series to draw."""
    chosen = results.find(label)
    if len(chosen) > most:
        raise ValueError(
            f"There are {len(chosen):,} series. Choose one, as in "
            f"series={results.name(chosen[0])!r}."
        )
    return chosen


def whole_forecast(results: ResultSource, coverage: Array, series: int) -> Forecast:
    """Return a forecast without blanks, or raise the reason for them."""
    forecast = results.forecast(coverage, series)
    if np.isnan(forecast.values).any():
        results.check_forecast()
    return forecast
