"""The hooks that sktime's own public methods call."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from sktime.forecasting.base import BaseForecaster, ForecastingHorizon

from skgrey._typing import Array
from skgrey.forecasting.base._history import History
from skgrey.forecasting.base._horizon import horizon_ticks
from skgrey.forecasting.base._method import Method
from skgrey.forecasting.base._packing import is_long, pack, unpack
from skgrey.forecasting.base._panel_fit import PanelFit
from skgrey.forecasting.base._prediction import FORECAST, Readout
from skgrey.kernels import tabulated
from skgrey.kernels.intervals import central_levels
from skgrey.panel import Table, check_pairs

if TYPE_CHECKING:
    from skpro.distributions.base import BaseDistribution

_PANDAS_TYPES = ["pd.Series", "pd.DataFrame", "pd-multiindex", "pd_multiindex_hier"]


class HookedForecaster(Method, BaseForecaster):
    """Fits whole panels for sktime, which keeps the cutoff and the horizon."""

    _tags = {
        "authors": "skgrey developers",
        "maintainers": "skgrey developers",
        # Wrappers that take one series at a time copy this tag; see _check_X_y.
        "y_inner_mtype": _PANDAS_TYPES[:2],
        "X_inner_mtype": _PANDAS_TYPES[1:],
        "capability:multivariate": True,
        "capability:exogenous": False,
        "capability:categorical_in_X": False,
        "capability:non_contiguous_X": False,
        "capability:missing_values": True,
        "capability:insample": True,
        "capability:pred_int": True,
        "capability:pred_int:insample": False,
        "capability:update": True,
        "requires-fh-in-fit": False,
        "X-y-must-have-same-index": False,
    }

    def __init__(self, domain: Any, nonnegative: bool, errors: str) -> None:
        self.domain = domain
        self.nonnegative = nonnegative
        self.errors = errors
        super().__init__()

    def _check_X_y(self, X: Any = None, y: Any = None, **options: Any) -> Any:
        """Take panels whole, which the tag cannot say without misleading wrappers."""
        return super()._check_X_y(X, y, **options | {"y_inner_mtype": _PANDAS_TYPES})

    def _set_cutoff_from_y(self, y: pd.DataFrame) -> None:
        """Show sktime the latest row alone, which spares it grouping a whole panel."""
        if (
            isinstance(y.index, pd.MultiIndex)
            and y.index.levels[-1].is_monotonic_increasing
        ):
            y = y.iloc[[y.index.codes[-1].argmax()]]
        super()._set_cutoff_from_y(y)

    def _fit(
        self, y: pd.DataFrame, X: pd.DataFrame | None, fh: ForecastingHorizon | None
    ) -> Self:
        self._history = History.of(unpack(y, "y"), _drivers(X))
        self._panel_fit = self._fit_history()
        return self

    def _update(
        self, y: pd.DataFrame, X: pd.DataFrame | None = None, update_params: bool = True
    ) -> Self:
        n_ids = len(self._history.origins)
        self._history = self._history.updated(unpack(y, "y"), _drivers(X))
        if update_params:
            self._panel_fit = self._fit_history()
        elif len(self._history.origins) > n_ids:
            raise ValueError("y has series not seen in fit. Use update_params=True.")
        return self

    def _predict(self, fh: ForecastingHorizon, X: pd.DataFrame | None) -> pd.DataFrame:
        rows, cells = self._read_out(fh, X, FORECAST)
        forecast = replace(rows, values=cells[..., 0].T)
        return pack(forecast, is_long(forecast))

    def _predict_quantiles(
        self, fh: ForecastingHorizon, X: pd.DataFrame | None, alpha: list[float]
    ) -> pd.DataFrame:
        return _frame(*self._read_out(fh, X, Readout(np.array(alpha))), alpha)

    def _predict_interval(
        self, fh: ForecastingHorizon, X: pd.DataFrame | None, coverage: list[float]
    ) -> pd.DataFrame:
        readout = Readout(central_levels(np.array(coverage)))
        return _frame(*self._read_out(fh, X, readout), coverage, ["lower", "upper"])

    def _predict_var(
        self, fh: ForecastingHorizon, X: pd.DataFrame | None = None, cov: bool = False
    ) -> pd.DataFrame:
        readout = Readout(tabulated.LEVELS, tabulated.variance)
        return _frame(*self._read_out(fh, X, readout))

    def _predict_proba(
        self, fh: ForecastingHorizon, X: pd.DataFrame | None, marginal: bool = True
    ) -> "BaseDistribution":
        from skgrey.forecasting.base._tabulated import Tabulated  # needs skpro

        rows, cells = self._read_out(fh, X, Readout(tabulated.LEVELS))
        return Tabulated(cells, rows.index(rows.owners, rows.ticks), rows.columns)

    def _fit_history(self) -> PanelFit:
        name = type(self).__name__
        needs = self.needs()
        history = self._history
        panel = needs.panel(history.past(), history.drivers, self.errors == "raise")
        panel.require(needs.min_length, name)
        progress = name if self.get_config().get("progress") else None
        panel_fit = PanelFit.of(self, panel, progress)
        panel_fit.announce()
        return panel_fit

    def _ticks(self, fh: ForecastingHorizon) -> Array:
        return horizon_ticks(fh, self._history, self._panel_fit.any_time)

    def _later_drivers(self, newer: Table | None) -> Table | None:
        """Return all the drivers, if there are more now than in the fit."""
        if newer and (newer.numbers_of(self._history.table) < 0).all():
            raise ValueError("X has none of the ids of y. Spell them as in y.")
        drivers = self._history.drivers_with(newer)
        source = self._panel_fit.panel.source
        if drivers is None or drivers is source.drivers:
            return None
        return (
            check_pairs(drivers, "X", source.strict) if self.needs().paired else drivers
        )

    def _read_out(
        self, fh: ForecastingHorizon, X: pd.DataFrame | None, readout: Readout
    ) -> tuple[Table, Array]:
        """Return the forecast's rows, and its ``(row, column, width)`` cells."""
        table = self._history.table
        ticks = self._ticks(fh)
        by_series = np.tile(ticks, (len(table.columns), 1))
        drivers = self._later_drivers(_drivers(X))
        values = self._panel_fit.predict(by_series, drivers, readout)
        counts = np.full(len(ticks), ticks.shape[1])
        rows = replace(table, counts=counts, ticks=ticks.ravel())
        return rows, values.reshape(len(table.columns), ticks.size, -1).swapaxes(0, 1)


def _drivers(X: pd.DataFrame | None) -> Table | None:
    return None if X is None else unpack(X, "X")


def _frame(rows: Table, cells: Array, *levels: list[float] | list[str]) -> pd.DataFrame:
    """Label cells; each column of y gets further levels for its width."""
    columns = rows.columns
    if levels:
        columns = pd.MultiIndex.from_product([columns.to_flat_index(), *levels])
    index = rows.index(rows.owners, rows.ticks)
    return pd.DataFrame(cells.reshape(len(index), -1), index, columns, copy=False)
