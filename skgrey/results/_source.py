"""Where reports and figures get their results."""

from collections.abc import Hashable
from typing import Protocol

from skgrey._typing import Array
from skgrey.results._series import Forecast, HeldOut, PanelResult, SeriesResult


class ResultSource(Protocol):
    """Works results out as they are asked for. Series are known by their numbers."""

    def find(self, label: Hashable | None = None) -> Array:
        """Return the series under a label, or all of them."""

    def name(self, series: int) -> Hashable:
        """Return a series' label."""

    def variable(self, series: Array) -> Hashable | None:
        """Name the variable, if these are one series or the two bounds of one."""

    def bounds_of(self, series: int) -> Array:
        """Return a series, or both bounds of the interval that it belongs to."""

    def series(self, series: int) -> SeriesResult:
        """Describe the fit of one series."""

    def panel(self) -> PanelResult:
        """Describe the fit of every series in brief."""

    def forecast(self, coverage: Array, series: int | None = None) -> Forecast:
        """Forecast one series or all of them, with NaN where drivers are missing."""

    def check_forecast(self) -> None:
        """Raise the error that ``predict`` would give for a missing forecast."""

    def held_out(self, series: int | None = None) -> HeldOut:
        """Predict the latest observations, each from those before it."""
