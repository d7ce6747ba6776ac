"""The construction paper's other two members: an exponential curve and Brown's."""

from typing import Any

import numpy as np

from skgrey._checks import Number, Whole
from skgrey._typing import Array
from skgrey.forecasting._base import BasePanelForecaster
from skgrey.forecasting._docs import document
from skgrey.forecasting._model import Model, fill_in
from skgrey.kernels.arrays import NOISE, dot, mean, times
from skgrey.kernels.least_squares import least_squares
from skgrey.kernels.smoothing import best_alpha, brown, one_step_fit
from skgrey.panel import Batch, Table


class CurveModel(Model):
    def __init__(self, batch: Batch, nonnegative: bool) -> None:
        super().__init__(batch, nonnegative)
        values, n = batch.values, batch.length
        self.sign = (values.min(axis=1, keepdims=True) > 0) * 1.0 - (
            values.max(axis=1, keepdims=True) < 0
        )
        self.target = np.where(self.sign, np.log(np.abs(values)), values)
        self.line = least_squares(
            {"a": np.ones(n), "b": np.arange(1.0, n + 1)}, self.target
        )

    def _at(self, begin: int, end: int) -> Array:
        line = self.line["a"] + times(self.line["b"], np.arange(begin + 1.0, end + 1))
        return np.where(self.sign, self.sign * np.exp(line), line)

    def _fitted(self) -> Array:
        return self._at(0, self.batch.length)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._at(self.batch.length, self.batch.length + n_steps)

    def notes(self) -> dict[str, Array]:
        return {"straight_line": self.sign[:, 0] == 0}

    @np.errstate(all="ignore")
    def coefficients(self) -> dict[str, Array]:
        a, b, n = self.line["a"], self.line["b"], self.batch.length
        deviations = self.target - mean(self.target)
        total = dot(deviations, deviations)
        flat = total <= NOISE**2 * (
            dot(self.target, self.target) * (self.sign == 0) + np.abs(self.sign)
        )
        r2 = np.where(flat, np.nan, b**2 * n * (n**2 - 1) / 12 / total).clip(max=1)
        return {
            "a": np.where(self.sign, self.sign * np.exp(a), a),
            "b": b,
            "R2": r2,
            "F": (n - 2) * r2 / (1 - r2),
        }

    def equations(self, row: int) -> list[str]:
        formula = "x(k) = {a} exp({b} k)" if self.sign[row, 0] else "x(k) = {a} + {b} k"
        return [fill_in(formula, self.coefficients(), row)]


@document
class ExponentialCurveForecaster(BasePanelForecaster):
    """The curve ``x(k) = a exp(b k)``, k = 1..n, by least squares on logarithms.

    A series that touches or crosses zero has no logarithms. It gets the straight line
    ``a + b k``, with a warning.

    Parameters
    ----------
    %(output)s

    Examples
    --------
    >>> from skgrey import ExponentialCurveForecaster
    >>> from skgrey.datasets import load_highway_deaths
    >>> model = ExponentialCurveForecaster().fit(load_highway_deaths().loc[:1998])
    >>> round(model.r2_, 3), round(model.f_statistic_, 1)
    (0.909, 99.4)
    """

    def __init__(self, *, nonnegative: bool = True, errors: str = "raise") -> None:
        self.nonnegative, self.errors = nonnegative, errors
        super().__init__()

    def _min_length(self) -> int:
        return 3

    def _fit_model(self, batch: Batch) -> Model:
        return CurveModel(batch, self.nonnegative)

    @property
    def r2_(self) -> Any:
        """The regression's coefficient of determination; NaN for a flat series."""
        return self._fitted.value(lambda model: model.coefficients()["R2"])

    @property
    def f_statistic_(self) -> Any:
        """The regression's F statistic, on 1 and n - 2 degrees of freedom."""
        return self._fitted.value(lambda model: model.coefficients()["F"])

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"nonnegative": False}]


class BrownModel(Model):
    def __init__(
        self, batch: Batch, alpha: float | str, degree: int, nonnegative: bool
    ) -> None:
        super().__init__(batch, nonnegative)
        values, self.degree = batch.values, degree
        self.alpha = (
            best_alpha(values, degree)
            if alpha == "auto"
            else np.full((len(values), 1), alpha)
        )
        self.terms = [term[:, -1:].copy() for term in brown(values, self.alpha, degree)]

    def _fitted(self) -> Array:
        return one_step_fit(
            self.batch.values, brown(self.batch.values, self.alpha, self.degree)
        )

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        steps = np.arange(1.0, n_steps + 1)
        return np.sum(
            [times(term, steps**power) for power, term in enumerate(self.terms)], axis=0
        )

    def coefficients(self) -> dict[str, Array]:
        return {"alpha": self.alpha} | dict(zip("abc", self.terms, strict=False))

    def equations(self, row: int) -> list[str]:
        formula = "x(n+h) = " + " + ".join(["{a}", "{b} h", "{c} h^2"][: self.degree])
        return [fill_in(formula, self.coefficients(), row)]


@document
class BrownForecaster(BasePanelForecaster):
    """Brown's single, double or cubic exponential smoothing, from the first value.

    The forecast is ``a + b h + c h^2``. Fitted values are one-step predictions.

    Parameters
    ----------
    alpha : float or "auto", default="auto"
        The smoothing constant. "auto" minimises each series' squared one-step errors.
    degree : {1, 2, 3}, default=3
        How many times the series is smoothed: for a level, a line or a parabola.
    %(output)s

    Examples
    --------
    >>> from skgrey import BrownForecaster
    >>> BrownForecaster(alpha=0.5, degree=1).fit([8, 12, 14]).predict(fh=[1])
    array([12.])
    """

    _rules = {"alpha": (Number(0.001, 0.999), "auto"), "degree": (Whole(1, 3),)}

    def __init__(
        self,
        alpha: float | str = "auto",
        degree: int = 3,
        *,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.alpha, self.degree = alpha, degree
        self.nonnegative, self.errors = nonnegative, errors
        super().__init__()

    def _min_length(self) -> int:
        return 3

    def _footprint(self) -> int:
        return 4 if self.alpha == "auto" else 1

    def _fit_model(self, batch: Batch) -> Model:
        return BrownModel(batch, self.alpha, self.degree, self.nonnegative)

    @property
    def alpha_(self) -> Any:
        """The smoothing constant in use; in a panel, a Series with one per series."""
        return self._fitted.value(lambda model: model.alpha)

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"alpha": 0.3, "degree": 2}]
