"""Correcting a forecaster with a model of its residuals."""

from abc import abstractmethod
from typing import Any

import numpy as np

from skgrey._checks import Whole
from skgrey._typing import Array
from skgrey.equations import Continuous
from skgrey.forecasting.base import BatchFit, Bounds, Remark, document
from skgrey.forecasting.compose._correction import (
    BaseCorrectionForecaster,
    CorrectionFit,
)
from skgrey.forecasting.grey import CurveMethod
from skgrey.kernels.arrays import NOISE, join, magnitude
from skgrey.panel import Table
from skgrey.results import Explanation, ResidualCorrection


class ResidualFit(CorrectionFit):
    """Models the residuals from the second point on; the first is zero by design."""

    def __init__(self, base: BatchFit, bounds: Bounds) -> None:
        super().__init__(base, bounds)
        values = self.batch.values
        residuals = (values - base.fitted())[:, 1:]
        # Rounding noise has no pattern, and a failed base is reported as such.
        self._residuals = np.where(
            np.abs(residuals) > NOISE * magnitude(values), residuals, 0
        )

    @abstractmethod
    def _modelled(self, n_ahead: int) -> Array:
        """Return the modelled residuals over the sample and beyond."""

    def _fitted(self) -> Array:
        return self.base.fitted() + join(np.zeros(1), self._modelled(0))

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._base_forecast(n_steps, X) + self._modelled(n_steps)[:, -n_steps:]

    def _explain(self, row: int) -> Explanation:
        base_fit = self.base.fitted()[row]
        working = ResidualCorrection(
            times=self.batch.labels(row),
            base_fit=base_fit,
            residuals=self.batch.actual[row] - base_fit,
            corrections=np.append(0, self._modelled(0)[row]),
        )
        return self.base.explain(row).followed_by(working)


class GreyResidualFit(ResidualFit):
    def __init__(self, base: BatchFit, bounds: Bounds) -> None:
        super().__init__(base, bounds)
        # Residuals change sign, so they are lifted by twice the lowest one.
        self._lift = -2 * self._residuals.min(axis=1, keepdims=True).clip(max=0)
        lifted = self.batch.with_cells(self._residuals + self._lift, begin=1)
        self._curve = CurveMethod(Continuous()).sound_fit(
            lifted, Bounds.open(len(lifted))
        )

    def _modelled(self, n_ahead: int) -> Array:
        ahead = [self._curve.forecast(n_ahead, None)] if n_ahead else []
        return join(self._curve.fitted(), *ahead) - self._lift

    def _remarks(self) -> list[Remark]:
        replaced = self._curve.replaced & ~self.replaced
        return [*super()._remarks(), Remark("residuals_degenerate", replaced)]


class FourierResidualFit(ResidualFit):
    def __init__(self, base: BatchFit, bounds: Bounds, n_harmonics: int | None) -> None:
        super().__init__(base, bounds)
        n = self._residuals.shape[1]
        most = max(n // 2 - 1, 0)
        kept = most if n_harmonics is None else min(n_harmonics, most)
        # Over one whole period, least squares on harmonics is the Fourier transform.
        self._cycle = np.fft.irfft(np.fft.rfft(self._residuals)[:, : kept + 1], n)

    def _modelled(self, n_ahead: int) -> Array:
        n = self._cycle.shape[1]
        return self._cycle[:, np.arange(n + n_ahead) % n]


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
        if self.method == "grey":
            return GreyResidualFit(base, bounds)
        return FourierResidualFit(base, bounds, self.n_harmonics)

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"method": "fourier", "n_harmonics": 2}]
