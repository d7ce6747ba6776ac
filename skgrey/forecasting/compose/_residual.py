"""Correcting a forecaster with a model of its residuals."""

from abc import abstractmethod
from typing import Any

import numpy as np

from skgrey._checks import Whole
from skgrey._typing import Array
from skgrey.equations import Continuous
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
from skgrey.forecasting.grey import CurveMethod
from skgrey.kernels.arrays import NOISE, join, magnitude
from skgrey.panel import Table
from skgrey.results import (
    Estimates,
    Explanation,
    Harmonics,
    Note,
    Part,
    ResidualCorrection,
    Working,
)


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

    @abstractmethod
    def _model(self, case: Case) -> Working:
        """Explain the model of the residuals."""

    def _explain(self, case: Case) -> Explanation:
        base_fit = self.base.fitted()[case.row]
        modelled = self._modelled(case.n_steps)
        correction = ResidualCorrection(
            times=self.batch.labels(case.row),
            base_fit=base_fit,
            residuals=self.batch.actual[case.row] - base_fit,
            corrections=np.append(0, modelled[case.row, : -case.n_steps]),
            ahead=self._corrected(case, modelled[:, -case.n_steps :]),
        )
        return self.base.explain(case).followed_by(self._model(case), correction)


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

    def _model(self, case: Case) -> Working:
        note = Note("lifted_residuals", values={"lift": self._lift[case.row, 0]})
        curve = self._curve.explain(case).with_estimates(Estimates(notes=[note]))
        return Part("residual_model", "residuals", curve)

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
        self._spectrum = np.fft.rfft(self._residuals)[:, : kept + 1]
        self._cycle = np.fft.irfft(self._spectrum, n)

    def _modelled(self, n_ahead: int) -> Array:
        n = self._cycle.shape[1]
        return self._cycle[:, np.arange(n + n_ahead) % n]

    def _model(self, case: Case) -> Working:
        n = self._cycle.shape[1]
        amplitudes = 2 * self._spectrum[case.row] / n
        amplitudes[0] /= 2
        return Harmonics(n, amplitudes.real, -amplitudes.imag)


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
