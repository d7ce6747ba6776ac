"""Brown's exponential smoothing."""

from typing import Any

import numpy as np

from skgrey._checks import Number, Whole
from skgrey._typing import Array, Coefficients
from skgrey.equations import Formula, write_formula
from skgrey.forecasting.base import (
    BasePanelForecaster,
    BatchFit,
    Bounds,
    Case,
    Needs,
    document,
    guard,
    of_row,
)
from skgrey.kernels.arrays import times
from skgrey.kernels.smoothing import best_alpha, brown, one_step_fit
from skgrey.panel import Batch, Table
from skgrey.results import (
    Estimates,
    Explanation,
    Note,
    Sequences,
)

_TERMS = "{a}", "{b} h", "{c} h^2"
_SYMBOLS = "a(k)", "b(k)", "c(k)"


class BrownFit(BatchFit):
    def __init__(self, batch: Batch, bounds: Bounds, alpha: Array, degree: int) -> None:
        super().__init__(batch, bounds)
        self._alpha = alpha
        self._degree = degree
        self._latest = [
            term[:, -1:].copy() for term in brown(batch.values, alpha, degree)
        ]

    def _fitted(self) -> Array:
        values = self.batch.values
        return one_step_fit(values, brown(values, self._alpha, self._degree))

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        steps = np.arange(1.0, n_steps + 1)
        first, *others = (times(term, steps**i) for i, term in enumerate(self._latest))
        return sum(others, first)

    def coefficients(self) -> Coefficients:
        return {"alpha": self._alpha} | dict(zip("abc", self._latest, strict=False))

    def _explain(self, case: Case) -> Explanation:
        values = self.batch.values[case.row]
        terms = brown(values, self._alpha[case.row], self._degree)
        columns = {"x(k)": values} | dict(zip(_SYMBOLS, terms, strict=False))
        fit = Formula("x̂(k+1) = " + " + ".join(_SYMBOLS[: self._degree]))
        times = self.batch.labels(case.row)
        smoothed = Sequences(times, columns, [fit], [Note("brown_note")], "smoothing")

        numbers = of_row(self.coefficients(), case.row)
        forecast = write_formula(
            "x̂(n+h) = " + " + ".join(_TERMS[: self._degree]), numbers
        )
        formulas = [Formula(forecast, "forecast_equation")]
        roles = {"alpha": "smoothing_constant"}
        return Explanation(
            (smoothed, Estimates(numbers, formulas, [Note("symbol_steps")], roles))
        )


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
    %(fallback)s
    %(output)s

    Examples
    --------
    >>> from skgrey import BrownForecaster
    >>> BrownForecaster(alpha=0.5, degree=1).fit([8, 12, 14]).predict(fh=[1])
    array([12.])
    """

    _rules = {
        "alpha": (Number(0.001, 0.999), "auto"),
        "degree": (Whole(1, 3),),
        "fallback": (True, False),
    }

    def __init__(
        self,
        alpha: float | str = "auto",
        degree: int = 3,
        *,
        fallback: bool = True,
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.alpha = alpha
        self.degree = degree
        self.fallback = fallback
        super().__init__(domain, nonnegative, errors)

    def _own_needs(self) -> Needs:
        return Needs.points(3, footprint=4 if self.alpha == "auto" else 1)

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        if self.alpha == "auto":
            alpha = best_alpha(batch.values, self.degree)
        else:
            alpha = np.full((len(batch), 1), self.alpha)
        fit = BrownFit(batch, bounds, alpha, self.degree)
        return guard(fit, "fallback=False" if self.fallback else None)

    @property
    def alpha_(self) -> Any:
        """The smoothing constant in use; in a panel, a Series with one per series."""
        return self.panel_fit_.value(lambda fit: fit.coefficients()["alpha"])

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"alpha": 0.3, "degree": 2}]
