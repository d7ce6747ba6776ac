"""Other sktime forecasters as parts of ours. These are fitted series by series."""

from typing import Any

import numpy as np
import pandas as pd
from sktime.forecasting.base import BaseForecaster, ForecastingHorizon

from skgrey._typing import Array
from skgrey.forecasting._base import BasePanelForecaster
from skgrey.forecasting._model import Model
from skgrey.panel import Batch, Table


class ForeignModel(Model):
    def __init__(self, batch: Batch, forecaster: BaseForecaster) -> None:
        super().__init__(batch, nonnegative=False)
        self.forecaster = forecaster
        self.fits = None
        if not forecaster.get_tag("requires-fh-in-fit"):
            self.fits = [self._fit(row, None) for row in range(len(batch.values))]

    def _index(self, row: int, begin: int, end: int) -> pd.Index:
        # sktime takes integers and periods to be one step apart; dates carry their
        # step.
        labels = self.batch.labels(row, -1, max(end, 1))[1 + begin : 1 + end]
        step = self.batch.panel.step[self.batch.series[row]]
        if step == 1 or isinstance(labels, pd.DatetimeIndex):
            return labels
        return pd.RangeIndex(begin, end)

    def _drivers(
        self, X: Table | None, row: int, begin: int, end: int
    ) -> pd.DataFrame | None:
        if X is None or not self.forecaster.get_tag("capability:exogenous"):
            return None
        cells = self.batch.row(row).lookup(X, begin, end)[0]
        return pd.DataFrame(cells.T, self._index(row, begin, end), X.columns)

    def _fit(self, row: int, fh: Any) -> BaseForecaster:
        n = self.batch.length
        y = pd.Series(self.batch.values[row], self._index(row, 0, n))
        X = self._drivers(self.batch.panel.drivers, row, 0, n)
        return self.forecaster.clone().fit(y, X=X, fh=fh)

    def _predict(self, X: Table | None, begin: int, end: int) -> Array:
        values = np.full((len(self.batch.values), end - begin), np.nan)
        for row in range(len(values)):
            fh = ForecastingHorizon(np.arange(begin, end) + 1 - self.batch.length)
            fit = self.fits[row] if self.fits else self._fit(row, fh)
            values[row] = fit.predict(fh, X=self._drivers(X, row, begin, end))
        return values

    def _fitted(self) -> Array:
        if not self.forecaster.get_tag("capability:insample"):
            raise ValueError(
                f"{type(self.forecaster).__name__} gives no fitted values, which are "
                "needed here. Use a forecaster with the tag capability:insample."
            )
        fitted = self._predict(self.batch.panel.drivers, 0, self.batch.length)
        # Many have no fit for the first points; as in a grey model, those are given.
        return np.where(np.isnan(fitted), self.batch.values, fitted)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._predict(X, self.batch.length, self.batch.length + n_steps)


class ForeignForecaster(BasePanelForecaster):
    """Gives any sktime forecaster the interface of ours."""

    def __init__(self, forecaster: BaseForecaster, errors: str = "raise") -> None:
        self.forecaster, self.errors = forecaster, errors
        super().__init__()

    def _uses_drivers(self) -> bool:
        return bool(self.forecaster.get_tag("capability:exogenous"))

    def _min_length(self) -> int:
        return 3

    def _fit_model(self, batch: Batch) -> Model:
        return ForeignModel(batch, self.forecaster.clone())


def native(forecaster: Any) -> BasePanelForecaster:
    """Return one of our forecasters as it is, and wrap any other."""
    if isinstance(forecaster, BasePanelForecaster):
        return forecaster
    if not isinstance(forecaster, BaseForecaster):
        raise TypeError(
            f"Expected a forecaster instance, such as GM11(); got {forecaster!r}."
        )
    return ForeignForecaster(forecaster)


def takes_drivers(*forecasters: Any) -> bool:
    """Tell whether any part uses X. Invalid parts are left for fit to refuse."""
    return any(
        isinstance(part, BaseForecaster) and part.get_tag("capability:exogenous")
        for part in forecasters
    )
