"""The exponential curve."""

from typing import Any

import numpy as np
from scipy.special import fdtrc

from skgrey._typing import Array, Coefficients
from skgrey.equations import Formula, write_formula
from skgrey.forecasting.base import (
    BasePanelForecaster,
    BatchFit,
    Bounds,
    Case,
    Needs,
    Remark,
    document,
    guard,
    of_row,
)
from skgrey.kernels.arrays import NOISE, dot, times
from skgrey.kernels.least_squares import least_squares
from skgrey.panel import Batch, Table
from skgrey.results import (
    Estimates,
    Explanation,
    Note,
)

SIGNIFICANCE = 0.05


class ExponentialCurveFit(BatchFit):
    """A line through the observed values, or through their logarithms."""

    def __init__(self, batch: Batch, bounds: Bounds) -> None:
        super().__init__(batch, bounds)
        values = batch.values
        positive = values.min(axis=1, keepdims=True) > 0
        negative = values.max(axis=1, keepdims=True) < 0
        #: Zero for a series that has no logarithms.
        self._sign = positive * 1.0 - negative
        self._target = np.where(self._sign, np.log(np.abs(values)), values)
        counted = (
            np.ones(batch.length) if batch.observed.all() else batch.observed * 1.0
        )
        columns = {"a": counted, "b": counted * np.arange(1.0, batch.length + 1)}
        self._line = least_squares(columns, counted * self._target)

    def _line_at(self, begin: int, end: int) -> Array:
        return self._line["a"] + times(self._line["b"], np.arange(begin + 1.0, end + 1))

    def _restored(self, line: Array) -> Array:
        return np.where(self._sign, self._sign * np.exp(line), line)

    def _fitted(self) -> Array:
        return self._restored(self._line_at(0, self.batch.length))

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        n = self.batch.length
        return self._restored(self._line_at(n, n + n_steps))

    def _remarks(self) -> list[Remark]:
        return [Remark("straight_line", (self._sign[:, 0] == 0) & ~self.replaced)]

    def coefficients(self) -> Coefficients:
        observed = self.batch.observed
        n = observed.sum(axis=1, keepdims=True)
        target = observed * self._target
        centre = target.sum(axis=1, keepdims=True) / n
        deviations = observed * (target - centre)
        explained = observed * (self._line_at(0, self.batch.length) - centre)
        total = dot(deviations, deviations)
        size = np.where(self._sign, 1.0, dot(target, target))
        flat = total <= NOISE**2 * size
        r2 = np.where(flat, np.nan, dot(explained, explained) / total).clip(max=1)
        return {
            "a": self._restored(self._line["a"]),
            "b": self._line["b"],
            "R2": r2,
            "F": (n - 2) * r2 / (1 - r2),
        }

    def _explain(self, case: Case) -> Explanation:
        is_curve = self._sign[case.row, 0]
        formula = "x̂(k) = {a} exp({b} k)" if is_curve else "x̂(k) = {a} + {b} k"
        numbers = of_row(self.coefficients(), case.row)
        freedom = int(self.batch.observed[case.row].sum()) - 2
        numbers["p"] = float(fdtrc(1, freedom, numbers["F"]))
        notes = [Note("symbol_position", self.batch.labels(case.row, 0, 1))]
        if not np.isnan(numbers["p"]):
            key = "significant" if numbers["p"] < SIGNIFICANCE else "not_significant"
            notes.append(Note(key, values={"freedom": freedom}))
            notes += [Note("logged_regression")] * bool(is_curve)
            notes.append(Note("independent_errors"))
        formulas = [Formula(write_formula(formula, numbers), "model_equation")]
        roles = {"R2": "determination", "F": "f_statistic", "p": "p_value"}
        return Explanation((Estimates(numbers, formulas, notes, roles),))


@document
class ExponentialCurveForecaster(BasePanelForecaster):
    """The curve ``x(k) = a exp(b k)``, k = 1..n, by least squares on logarithms.

    A series that touches or crosses zero has no logarithms. It gets the straight line
    ``a + b k``, with a warning.

    Parameters
    ----------
    %(fallback)s
    %(output)s

    Examples
    --------
    >>> from skgrey import ExponentialCurveForecaster
    >>> from skgrey.datasets import load_highway_deaths
    >>> model = ExponentialCurveForecaster().fit(load_highway_deaths().loc[:1998])
    >>> round(model.r2_, 3), round(model.f_statistic_, 1)
    (0.909, 99.4)
    """

    _rules = {"fallback": (True, False)}

    def __init__(
        self,
        *,
        fallback: bool = True,
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.fallback = fallback
        super().__init__(domain, nonnegative, errors)

    def _own_needs(self) -> Needs:
        return Needs.points(3)

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        fit = ExponentialCurveFit(batch, bounds)
        return guard(fit, "fallback=False" if self.fallback else None)

    @property
    def r2_(self) -> Any:
        """The regression's coefficient of determination; NaN for a flat series."""
        return self.panel_fit_.value(lambda fit: fit.coefficients()["R2"])

    @property
    def f_statistic_(self) -> Any:
        """The regression's F statistic, on 1 and n - 2 degrees of freedom."""
        return self.panel_fit_.value(lambda fit: fit.coefficients()["F"])

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"nonnegative": False}]
