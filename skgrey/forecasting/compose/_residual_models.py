"""Models of ``(row, time)`` residuals, which start at the position ``begin``."""

import numpy as np

from skgrey._typing import Array
from skgrey.equations import Continuous
from skgrey.forecasting.base import Bounds, Case
from skgrey.forecasting.grey import CurveMethod
from skgrey.kernels.arrays import join
from skgrey.panel import Batch
from skgrey.results import Estimates, Harmonics, Note, Part, Working


class GreyResiduals:
    def __init__(self, batch: Batch, residuals: Array, begin: int) -> None:
        # Residuals change sign, so they are lifted by twice the lowest one.
        self._lift = -2 * residuals.min(axis=1, keepdims=True).clip(max=0)
        lifted = batch.with_cells(residuals + self._lift, begin)
        self._curve = CurveMethod(Continuous()).sound_fit(
            lifted, Bounds.open(len(lifted))
        )
        self.replaced = self._curve.replaced

    def path(self, n_ahead: int) -> Array:
        ahead = [self._curve.forecast(n_ahead, None)] if n_ahead else []
        return join(self._curve.fitted(), *ahead) - self._lift

    def explain(self, case: Case) -> Working:
        note = Note("lifted_residuals", values={"lift": self._lift[case.row, 0]})
        curve = self._curve.explain(case).with_estimates(Estimates(notes=[note]))
        return Part("residual_model", "residuals", curve)


class FourierResiduals:
    def __init__(self, residuals: Array, n_harmonics: int | None) -> None:
        self._period = residuals.shape[1]
        most = max(self._period // 2 - 1, 0)
        kept = most if n_harmonics is None else min(n_harmonics, most)
        # Over one whole period, least squares on harmonics is the Fourier transform.
        self._spectrum = np.fft.rfft(residuals)[:, : kept + 1]
        self.replaced = np.zeros(len(residuals), dtype=bool)

    def path(self, n_ahead: int) -> Array:
        cycle = np.fft.irfft(self._spectrum, self._period)
        return cycle[:, np.arange(self._period + n_ahead) % self._period]

    def explain(self, case: Case) -> Working:
        amplitudes = 2 * self._spectrum[case.row] / self._period
        amplitudes[0] /= 2
        return Harmonics(self._period, amplitudes.real, -amplitudes.imag)
