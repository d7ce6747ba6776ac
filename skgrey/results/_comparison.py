"""Several forecasters on one split of the data."""

from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from skgrey._typing import Array
from skgrey.results._model import Model
from skgrey.results._notes import PanelNote
from skgrey.results._series import Forecast
from skgrey.results._source import ResultSource


@dataclass(frozen=True, eq=False)
class Observations:
    """Every observed value, by series and then by time."""

    series: Array
    times: pd.Index
    actual: Array
    held_out: Array


@dataclass(frozen=True, eq=False)
class Run:
    """One fit of a forecaster, and what was done to its series."""

    results: ResultSource
    notes: list[PanelNote]


@dataclass(frozen=True, eq=False)
class Entrant:
    model: Model
    #: Fitted without the held-out times.
    trial: Run
    #: Fitted to everything, and its forecast; None if none was asked for.
    final: Run | None
    forecast: Forecast | None
    drivers_known: bool
    #: Whether its times were uneven, and taken as they are.
    uneven: bool
    #: Whether it is another package's, and whether it then has intervals of its own.
    foreign: bool
    own_intervals: bool


@dataclass(frozen=True, eq=False)
class Comparison:
    #: The label of each series.
    names: pd.Index
    observations: Observations
    entrants: dict[Hashable, Entrant]
    #: The fit or test forecast of each observation, by entrant and then by baseline.
    predictions: dict[Hashable, Array]
    baselines: list[str]
    #: By series number and name.
    scores_by_series: pd.DataFrame
    scores: pd.DataFrame
    #: How many series every model forecast, and so are in those overall scores.
    n_scored: int
