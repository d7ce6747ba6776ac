"""The fit, the forecast and the held-out error of one series, or of a panel."""

from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from skgrey._typing import Array
from skgrey.results._explanation import Explanation
from skgrey.results._notes import Note, PanelNote


@dataclass(frozen=True, eq=False)
class SeriesResult:
    name: Hashable
    times: pd.Index
    #: NaN where a value was not observed.
    actual: Array
    fitted: Array
    #: The leading times that serve only as history for lags.
    n_unfitted: int
    explanation: Explanation
    notes: list[Note]
    #: Whether it was fitted at its actual, uneven times.
    uneven: bool


@dataclass(frozen=True, eq=False)
class Forecast:
    """Its arrays are ``([series,] time[, coverage])``."""

    times: pd.Index
    values: Array
    coverage: Array
    lower: Array
    upper: Array
    #: The steps from the last observation to the furthest time.
    reach: float
    notes: list[Note]


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Forecasts one step ahead, each from a refit on the times before it."""

    series: Array
    actual: Array
    forecast: Array
    naive: Array
    #: The seasonal naive forecast where ``seasonal``, and otherwise the naive one.
    baseline: Array
    seasonal: Array
    #: How many of each series' latest times were tried.
    max_origins: int
    drivers_known: bool


@dataclass(frozen=True, eq=False)
class PanelResult:
    names: pd.Index
    n_observed: Array
    #: Shape ``(series, 3)``: the mean relative error, C and P.
    measures: Array
    notes: list[PanelNote]
