"""Other sktime forecasters as parts of ours. These are fitted series by series."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd
from sktime.forecasting.base import BaseForecaster, ForecastingHorizon

from skgrey._typing import Array
from skgrey.forecasting.base._batch_fit import BatchFit
from skgrey.forecasting.base._bounds import Bounds
from skgrey.forecasting.base._distribution import Spread
from skgrey.forecasting.base._driver_values import DriverValues
from skgrey.forecasting.base._forecaster import BasePanelForecaster
from skgrey.forecasting.base._needs import Needs
from skgrey.kernels.intervals import widen
from skgrey.panel import Batch, Table
from skgrey.results import Model


@dataclass(frozen=True, eq=False)
class ForeignSpread:
    """A forecaster's own quantiles, around its own forecast or another."""

    centre: Array
    own_quantiles: Callable[[Array], Array]

    def quantiles(self, forecast: Array, levels: Array) -> Array:
        reach = self.own_quantiles(levels) - self.centre[..., None]
        distance = (forecast - self.centre)[..., None]
        side = np.where(reach, np.sign(reach), np.sign(levels - 0.5))
        return forecast[..., None] + side * widen(reach, distance, levels)


class ForeignFit(BatchFit):
    def __init__(
        self, batch: Batch, bounds: Bounds, forecaster: BaseForecaster
    ) -> None:
        super().__init__(batch, bounds)
        self._forecaster = forecaster
        self._drivers = None
        if batch.source.drivers and forecaster.get_tag("capability:exogenous"):
            self._drivers = DriverValues(batch)
        self._fits = None
        if not forecaster.get_tag("requires-fh-in-fit"):
            self._fits = [self._fit(row, None) for row in range(len(batch))]

    def _fitted(self) -> Array:
        if not self._forecaster.get_tag("capability:insample"):
            raise ValueError(
                f"{type(self._forecaster).__name__} gives no fitted values, which are "
                "needed here. Use a forecaster with the tag capability:insample."
            )
        # Many have no fit for the first points; as in a grey model, those are given.
        starting = np.arange(self.batch.length) < _n_differenced(self._forecaster)
        return np.where(
            np.isnan(self._own_fit) | starting, self.batch.values, self._own_fit
        )

    @cached_property
    def _own_fit(self) -> Array:
        return self._ask("predict", 0, self.batch.length, None)[..., 0]

    def n_unfitted(self) -> Array:
        # Some return the first values as their own fits. The last point that is given
        # is left out of errors as any first point is.
        given = self._fitted() == self.batch.values
        return (given.argmin(axis=1) - 1).clip(0)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        n = self.batch.length
        return self._ask("predict", n, n + n_steps, X)[..., 0]

    def why_blank(self, row: int, n_steps: int, X: Table | None) -> str | None:
        if self._drivers and np.isnan(self._drivers.extended(n_steps, X)[row]).any():
            return "is missing driver values for the times to forecast. Pass them in X."
        return None

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        if not self._forecaster.get_tag("capability:pred_int"):
            return super().spread(n_steps, X)
        quantiles = partial(self._quantiles, n_steps, X)
        return ForeignSpread(self._forecast(n_steps, X), quantiles)

    def _quantiles(self, n_steps: int, X: Table | None, levels: Array) -> Array:
        # Many forecasters want their levels distinct and in order.
        distinct, order = np.unique(levels, return_inverse=True)
        n = self.batch.length
        found = self._ask(
            "predict_quantiles", n, n + n_steps, X, alpha=distinct.tolist()
        )
        return found[..., order]

    def _ask(
        self, method: str, begin: int, end: int, X: Table | None, **options: list[float]
    ) -> Array:
        """Return a predicting method's ``(row, time, column)`` answer."""
        n = self.batch.length
        drivers = self._drivers.extended(end - n, X) if self._drivers else None
        is_fold = self.batch.panel.drivers_until is not None
        if is_fold and _forecasts_drivers(self._forecaster):
            drivers = None
        answers = []
        for row in range(len(self.batch)):
            fh = ForecastingHorizon(np.arange(begin, end) + 1 - n)
            fit = self._fits[row] if self._fits else self._fit(row, fh)
            own = self._frame(drivers, row, begin, end)
            if own is not None and own.isna().any(axis=None):
                answers.append(
                    np.full((end - begin, len(options.get("alpha", [0]))), np.nan)
                )
                continue
            answer = getattr(fit, method)(fh, X=own, **options)
            answers.append(answer.to_numpy(float).reshape(end - begin, -1))
        return np.array(answers)

    def _fit(self, row: int, fh: ForecastingHorizon | None) -> BaseForecaster:
        n = self.batch.length
        y = pd.Series(self.batch.values[row], self._index(row, 0, n))
        X = self._frame(self._drivers.history if self._drivers else None, row, 0, n)
        return self._forecaster.clone().fit(y, X=X, fh=fh)

    def _frame(
        self, drivers: Array | None, row: int, begin: int, end: int
    ) -> pd.DataFrame | None:
        if drivers is None or self._drivers is None:
            return None
        index = self._index(row, begin, end)
        return pd.DataFrame(drivers[row, :, begin:end].T, index, self._drivers.columns)

    def _index(self, row: int, begin: int, end: int) -> pd.Index:
        # Starting one early keeps the frequency of a single date.
        labels = self.batch.labels(row, begin - 1, end)[1:]
        step = self.batch.panel.stretches.step[self.batch.rows[row]]
        if step == 1 or isinstance(labels, pd.DatetimeIndex):
            return labels
        # sktime takes integers and periods to be one step apart.
        return pd.RangeIndex(begin, end)


class ForeignForecaster(BasePanelForecaster):
    """Gives any sktime forecaster the interface of ours."""

    def __init__(self, forecaster: BaseForecaster, errors: str = "raise") -> None:
        self.forecaster = forecaster
        super().__init__(domain=None, nonnegative=False, errors=errors)
        self.clone_tags(forecaster, ["capability:exogenous", "capability:insample"])

    def is_floored(self) -> bool:
        """Leave the choice to the forecaster that this one is part of."""
        return True

    def describe(self) -> Model:
        return Model.of(self.forecaster)

    def _bounds_rule(self) -> Callable[[Batch], Bounds]:
        return lambda batch: Bounds.open(len(batch))

    def _own_needs(self) -> Needs:
        known = takes_drivers(self.forecaster) and not _forecasts_drivers(
            self.forecaster
        )
        return Needs.points(3, known_drivers=known)

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        return ForeignFit(batch, bounds, self.forecaster.clone())


def native(forecaster: object) -> BasePanelForecaster:
    """Return one of our forecasters as it is, and wrap any other."""
    if isinstance(forecaster, BasePanelForecaster):
        return forecaster
    if not isinstance(forecaster, BaseForecaster):
        raise TypeError(
            f"Expected a forecaster instance, such as GM11(); got {forecaster!r}."
        )
    return ForeignForecaster(forecaster)


def takes_drivers(*forecasters: object) -> bool:
    """Tell whether any part uses X. Invalid parts are left for fit to refuse."""
    return any(
        isinstance(part, BaseForecaster) and part.get_tag("capability:exogenous")
        for part in forecasters
    )


def _n_differenced(forecaster: BaseForecaster) -> int:
    """Count the points that an ARIMA model's differences use up before it has a fit."""
    params = {k.rpartition("__")[2]: v for k, v in forecaster.get_params().items()}
    n_points = 0
    match params.get("order"):
        case [_, int(n_differences), _]:
            n_points += n_differences
    match params.get("seasonal_order"):
        case [_, int(n_differences), _, int(period)]:
            n_points += n_differences * period
    return n_points


def _forecasts_drivers(forecaster: BaseForecaster) -> bool:
    """Tell whether one of ours, inside a wrapper, has a ``driver_forecaster``."""
    params = forecaster.get_params().items()
    return any(k.endswith("__driver_forecaster") and v is not None for k, v in params)
