"""What the forecasters with drivers share."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base import BasePanelForecaster, Needs
from skgrey.forecasting.drivers._fit import DrivenFit
from skgrey.forecasting.drivers._plan import DriverPlan
from skgrey.panel import series_keys


class BaseDrivenForecaster(BasePanelForecaster):
    _tags = {"capability:exogenous": True}

    def __init__(
        self,
        lags: Any,
        max_lag: int,
        driver_forecaster: Any,
        estimation: str,
        domain: Any,
        nonnegative: bool,
        errors: str,
    ) -> None:
        self.lags = lags
        self.max_lag = max_lag
        self.driver_forecaster = driver_forecaster
        self.estimation = estimation
        super().__init__(domain, nonnegative, errors)

    @property
    def _plan(self) -> DriverPlan:
        return DriverPlan(self.lags, self.max_lag, self.driver_forecaster)

    def check_params(self) -> None:
        super().check_params()
        self._plan.check()

    def _own_needs(self) -> Needs:
        return self._plan.needs()

    def _lags_of(self, sequence: str) -> pd.Series | pd.DataFrame:
        def lags(fit: DrivenFit) -> Coefficients:
            found = fit.sequences[sequence].lags
            return {name: found[:, [i]] for i, name in enumerate(fit.names)}  # type: ignore[misc]

        return self.panel_fit_.named(lags, int, self._target_columns())

    def _target_columns(self) -> Array:
        """Return the positions of the columns of y that have a model of their own."""
        return np.arange(len(self.panel_fit_.table.columns))

    @property
    def lag_scores_(self) -> pd.DataFrame:
        """Each lag's score, lower being better, with the other drivers at their best.

        It is the mean relative error under least squares, and minus the log evidence
        otherwise. Rows are ``([series,] driver, lag)``.
        """
        panel_fit = self.panel_fit_
        first: DrivenFit = panel_fit.fits[0]  # type: ignore[assignment]
        columns = panel_fit.panel.series // panel_fit.panel.source.n_ids
        kept = np.isin(columns, self._target_columns())
        scores = panel_fit.stack(lambda fit: np.stack([*fit.lag_scores().values()], -1))
        levels = {
            "series": series_keys(panel_fit.table).to_flat_index()[kept],
            "driver": pd.Index(first.names, tupleize_cols=False),
            "lag": range(scores.shape[2]),
        }
        index = pd.MultiIndex.from_product(levels.values(), names=list(levels))
        cells = scores[kept].reshape(len(index), len(first.sequences))
        table = pd.DataFrame(cells, index, list(first.sequences)).dropna(how="all")
        return table.droplevel("series") if kept.sum() == 1 else table
