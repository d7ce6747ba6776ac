"""The fit, the forecast and the held-out error of one series, or of a panel."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

import pandas as pd

from skgrey._typing import Array
from skgrey.results._working import Working

W = TypeVar("W", bound=Working)


@dataclass(frozen=True, eq=False)
class Note:
    """Something that was done to a series and that its user must be told."""

    #: The sentence's key in the phrase table.
    key: str
    times: pd.Index | None = None
    #: The setting that gives the raw numbers instead.
    setting: str | None = None


@dataclass(frozen=True, eq=False)
class PanelNote:
    """A note that concerns several series, as it reads for the first of them."""

    note: Note
    n_series: int
    first: Hashable


class Formula(NamedTuple):
    """An equation in the notation of ``skgrey.reports.writers.notation``."""

    #: It never holds users' text.
    text: str
    #: Plain text that introduces it.
    label: str = ""


@dataclass(frozen=True, eq=False)
class Explanation:
    """How a forecast comes about."""

    coefficients: dict[str, float] = field(default_factory=dict)
    equations: list[str] = field(default_factory=list)
    #: The settings in force that differ from the textbook's.
    settings: dict[str, float] = field(default_factory=dict)
    working: tuple[Working, ...] = ()
    #: Whether the equations are in accumulations and background values.
    is_grey: bool = False

    def followed_by(self, working: Working) -> "Explanation":
        return replace(self, working=(*self.working, working))

    def find(self, kind: type[W]) -> W | None:
        """Return the last working of a kind."""
        found = (own for own in reversed(self.working) if isinstance(own, kind))
        return next(found, None)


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
