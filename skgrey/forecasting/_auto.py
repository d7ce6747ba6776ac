"""The recommended forecaster."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole
from skgrey._typing import Array
from skgrey.forecasting._base import BasePanelForecaster
from skgrey.forecasting._docs import document
from skgrey.forecasting._model import Model
from skgrey.kernels.growth import fit_growth, one_step_path
from skgrey.kernels.seasons import seasonal_indices
from skgrey.limits import MAX_LENGTH
from skgrey.panel import Batch, Table


class GrowthModel(Model):
    def __init__(self, batch: Batch, nonnegative: bool) -> None:
        super().__init__(batch, nonnegative)
        self.growth = fit_growth(batch.values)

    def _fitted(self) -> Array:
        return one_step_path(self.batch.values)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self.growth.forecast(n_steps)

    def coefficients(self) -> dict[str, Array]:
        growth = self.growth
        return {
            "growth_rate": growth.blend("rate"),
            "damping": growth.blend("damping"),
            "momentum": growth.blend("momentum"),
            "noise": growth.blend("noise"),
            "exponential_weight": growth.weight,
            "linear_weight": 1 - growth.weight,
        }

    def equations(self, row: int) -> list[str]:
        growth = self.growth
        last, level, weight = (
            a[row, 0] for a in (growth.last, growth.level, growth.weight)
        )
        return [
            f"x(n+h) = {weight:.4g} × {last:.6g} exp(E(h)) + "
            f"{1 - weight:.4g} × ({last:.6g} + {level:.6g} L(h))",
            "E(h), L(h) = g (d + d^2 + ... + d^h) + m (2 - 2^(1-h))",
        ]

    def working(self, row: int) -> dict[str, pd.DataFrame]:
        laws = {"E": self.growth.exponential, "L": self.growth.linear}
        rows = [
            [a[row, 0] for a in (law.raw_rate, law.rate, law.damping, law.momentum)]
            for law in laws.values()
        ]
        columns = ["raw_rate", "rate_g", "damping_d", "momentum_m"]
        return {"laws": pd.DataFrame(rows, pd.Index(list(laws), name="law"), columns)}


class SeasonalModel(Model):
    """Damped growth on seasonally adjusted values: by factors if all are positive."""

    def __init__(self, batch: Batch, period: int, nonnegative: bool) -> None:
        super().__init__(batch, nonnegative)
        values = batch.values
        self.positive = values.min(axis=1, keepdims=True) > 0
        self.indices = seasonal_indices(
            np.where(self.positive, np.log(values), values), period
        )
        adjusted = self._season(values, 0, sign=-1)
        self.adjusted = GrowthModel(replace(batch, values=adjusted), nonnegative=False)
        self.parts = [self.adjusted]

    def _season(self, values: Array, first: int, sign: int = 1) -> Array:
        seasons = (first + np.arange(values.shape[-1])) % self.indices.shape[1]
        indices = sign * self.indices[:, seasons]
        return np.where(self.positive, values * np.exp(indices), values + indices)

    def _fitted(self) -> Array:
        return self._season(self.adjusted.fitted(), 0)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._season(self.adjusted.forecast(n_steps, X), self.batch.length)

    def quantiles(self, n_steps: int, X: Table | None, levels: Array) -> Array:
        adjusted = np.moveaxis(self.adjusted.quantiles(n_steps, X, levels), -1, 0)
        return np.moveaxis(
            np.maximum(self._season(adjusted, self.batch.length), self.floor), 0, -1
        )

    def coefficients(self) -> dict[str, Array]:
        return self.adjusted.coefficients()

    def working(self, row: int) -> dict[str, pd.DataFrame]:
        indices = self.indices[row]
        column = (
            {"factor": np.exp(indices)}
            if self.positive[row, 0]
            else {"offset": indices}
        )
        seasons = pd.DataFrame(column, self.batch.labels(row, 0, len(indices)))
        return super().working(row) | {"seasons": seasons}


@document
class AutoGreyForecaster(BasePanelForecaster):
    """The recommended forecaster for short series, from 3 points.

    It starts at the newest value and follows recent growth, shrunk by its own noise
    and damped, plus part of the latest surprise if the series is smooth. A flat
    series stays flat and a clean trend is followed. The exponential law and the
    priority of new information come from grey theory. The shrinkage, the damping and
    the blend with a straight line are statistical, and no textbook prints their
    numbers. Fitted values are one-step predictions.

    Parameters
    ----------
    sp : int, default=1
        The seasonal period, such as 4 or 12. It needs two whole cycles.
    %(output)s

    Examples
    --------
    >>> from skgrey import AutoGreyForecaster
    >>> model = AutoGreyForecaster().fit([100, 110, 121, 133.1])
    >>> model.predict(fh=[1, 2]).round(2)
    array([146.41, 161.05])
    >>> round(model.growth_rate_, 3), round(model.damping_, 3)
    (0.095, 1.0)
    """

    _rules = {"sp": (None, Whole(1, MAX_LENGTH // 2))}

    def __init__(
        self, sp: int | None = 1, *, nonnegative: bool = True, errors: str = "raise"
    ) -> None:
        self.sp, self.nonnegative, self.errors = sp, nonnegative, errors
        super().__init__()

    def _min_length(self) -> int:
        return max(3, 2 * (self.sp or 1))

    def _fit_model(self, batch: Batch) -> Model:
        if self.sp and self.sp > 1:
            return SeasonalModel(batch, self.sp, self.nonnegative)
        return GrowthModel(batch, self.nonnegative)

    @property
    def growth_rate_(self) -> Any:
        """The continuous growth per step after shrinking, over both laws."""
        return self._fitted.value(lambda model: model.coefficients()["growth_rate"])

    @property
    def damping_(self) -> Any:
        """The share of the growth rate that is kept at each step."""
        return self._fitted.value(lambda model: model.coefficients()["damping"])

    @property
    def weights_(self) -> pd.Series | pd.DataFrame:
        """The weights of the exponential and the linear law."""
        laws = ("exponential", "linear")
        return self._fitted.table(
            lambda m: {law: m.coefficients()[f"{law}_weight"] for law in laws}
        )

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"sp": 2}]
