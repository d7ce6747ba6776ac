"""Correcting a forecaster with a model of its residuals."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole
from skgrey._typing import Array
from skgrey.equations import Exponential, fit_curve
from skgrey.forecasting._correction import BaseCorrectionForecaster
from skgrey.forecasting._docs import document
from skgrey.forecasting._model import Correction, Model
from skgrey.kernels.arrays import join
from skgrey.panel import Table


class ResidualModel(Correction):
    """Models the residuals from the second point on; the first is zero by design."""

    def __init__(
        self, base: Model, method: str, n_harmonics: int | None, nonnegative: bool
    ) -> None:
        super().__init__(base, nonnegative)
        self.method, self.n_harmonics = method, n_harmonics
        self.residuals = (self.batch.values - base.fitted())[:, 1:]

    def corrections(self, n_ahead: int) -> Array:
        """Return the modelled residuals over the sample and beyond."""
        residuals, n = self.residuals, self.residuals.shape[1]
        if self.method == "grey":
            # Residuals change sign, so they are lifted by twice the lowest one.
            lift = -2 * residuals.min(axis=1, keepdims=True).clip(max=0)
            path = (
                fit_curve(Exponential(), residuals + lift, "auto").path(n_ahead) - lift
            )
        else:
            # Over one whole period, least squares on harmonics is the Fourier
            # transform.
            most = max(n // 2 - 1, 0)
            kept = most if self.n_harmonics is None else min(self.n_harmonics, most)
            cycle = np.fft.irfft(np.fft.rfft(residuals)[:, : kept + 1], n)
            path = cycle[:, np.arange(n + n_ahead) % n]
        return join(np.zeros(1), path)

    def _fitted(self) -> Array:
        return self.base.fitted() + self.corrections(0)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self.base.forecast(n_steps, X) + self.corrections(n_steps)[:, -n_steps:]

    def working(self, row: int) -> dict[str, pd.DataFrame]:
        fitted = self.base.fitted()[row]
        table = {
            "base_fit": fitted,
            "residual": self.batch.values[row] - fitted,
            "correction": self.corrections(0)[row],
        }
        labels = self.batch.labels(row, 0, self.batch.length)
        return super().working(row) | {
            "residual_correction": pd.DataFrame(table, labels)
        }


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
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.method, self.n_harmonics = method, n_harmonics
        super().__init__(forecaster, nonnegative, errors)

    def _correct(self, base: Model) -> Model:
        return ResidualModel(base, self.method, self.n_harmonics, self.nonnegative)

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"method": "fourier", "n_harmonics": 2}]
