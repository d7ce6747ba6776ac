"""Correcting a forecaster with a model of its residuals."""

from typing import Any, NamedTuple

import numpy as np

from skgrey._checks import Whole
from skgrey._typing import Array
from skgrey.forecasting.base import (
    BatchFit,
    Bounds,
    Case,
    Remark,
    document,
)
from skgrey.forecasting.compose._correction import (
    BaseCorrectionForecaster,
    CorrectionFit,
)
from skgrey.forecasting.compose._residual_models import FourierResiduals, GreyResiduals
from skgrey.kernels.arrays import NOISE, magnitude
from skgrey.panel import Table
from skgrey.results import (
    Explanation,
    ResidualCorrection,
)

#: Residuals that are modelled, however long the base's lags.
MIN_RESIDUALS = 3


class _Group(NamedTuple):
    """The rows whose residuals start at the same position."""

    rows: Array
    begin: int
    model: GreyResiduals | FourierResiduals


class ResidualFit(CorrectionFit):
    """Models the residuals after the first fitted point, where they are zero."""

    def __init__(
        self, base: BatchFit, bounds: Bounds, method: str, n_harmonics: int | None
    ) -> None:
        super().__init__(base, bounds)
        batch = self.batch
        residuals = batch.values - base.fitted()
        # Rounding noise has no pattern, and a failed base is reported as such.
        residuals = np.where(
            np.abs(residuals) > NOISE * magnitude(batch.values), residuals, 0
        )
        begins = (base.n_unfitted() + 1).clip(max=max(batch.length - MIN_RESIDUALS, 1))
        self._groups = []
        for begin in np.unique(begins).tolist():
            rows = np.flatnonzero(begins == begin)
            own = residuals[rows, begin:]
            model = (
                GreyResiduals(batch.take(rows), own, begin)
                if method == "grey"
                else FourierResiduals(own, n_harmonics)
            )
            self._groups.append(_Group(rows, begin, model))

    def _corrections(self, n_ahead: int) -> Array:
        """Return the modelled residuals over the sample and beyond."""
        corrections = np.zeros(
            (len(self.batch), self.batch.length + n_ahead), order="F"
        )
        for rows, begin, model in self._groups:
            corrections[rows, begin:] = model.path(n_ahead)
        return corrections

    def _fitted(self) -> Array:
        return self.base.fitted() + self._corrections(0)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return (
            self._base_forecast(n_steps, X) + self._corrections(n_steps)[:, -n_steps:]
        )

    def _remarks(self) -> list[Remark]:
        replaced = np.zeros(len(self.batch), dtype=bool)
        for group in self._groups:
            replaced[group.rows] = group.model.replaced
        return [
            *super()._remarks(),
            Remark("residuals_degenerate", replaced & ~self.replaced),
        ]

    def _explain(self, case: Case) -> Explanation:
        rows, begin, model = next(own for own in self._groups if case.row in own.rows)
        shown = case.row, slice(begin - 1, self.batch.length)
        base_fit = self.base.fitted()[shown]
        corrections = self._corrections(case.n_steps)
        correction = ResidualCorrection(
            times=self.batch.labels(case.row, begin - 1),
            base_fit=base_fit,
            residuals=self.batch.actual[shown] - base_fit,
            corrections=corrections[shown],
            ahead=self._corrected(case, corrections[:, -case.n_steps :]),
        )
        working = model.explain(case._replace(row=int(np.searchsorted(rows, case.row))))
        return self.base.explain(case).followed_by(working, correction)


@document
class ResidualCorrectionForecaster(BaseCorrectionForecaster):
    """A forecaster plus a model of its residuals from the second point on.

    Both methods improve the fit. They improve the forecast only if the residuals
    have a pattern that goes on, so check with ``backtest``.

    Parameters
    ----------
    forecaster : sktime forecaster, default=GM11()
        Any forecaster that gives fitted values.
    method : {"grey", "fourier"}, default="grey"
        "grey" fits GM(1,1) to the residuals, lifted by twice the most negative one.
        "fourier" fits a Fourier series of period n - 1.
    n_harmonics : int, optional
        The number of harmonics. The default, and the most, is ``(n - 1) // 2 - 1``.
    %(output)s

    Examples
    --------
    >>> from skgrey import ResidualCorrectionForecaster
    >>> y = [20, 24, 21, 26, 23, 28, 25, 30, 27, 33]
    >>> model = ResidualCorrectionForecaster(method="fourier", n_harmonics=2).fit(y)
    >>> model.predict(fh=[1]).round(1)
    array([33.3])
    """

    _rules = {"method": ("grey", "fourier"), "n_harmonics": (None, Whole(0))}

    def __init__(
        self,
        forecaster: Any = None,
        *,
        method: str = "grey",
        n_harmonics: int | None = None,
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.method = method
        self.n_harmonics = n_harmonics
        super().__init__(forecaster, domain, nonnegative, errors)

    def _correct(self, base: BatchFit, bounds: Bounds) -> BatchFit:
        return ResidualFit(base, bounds, self.method, self.n_harmonics)

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"method": "fourier", "n_harmonics": 2}]
