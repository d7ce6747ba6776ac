"""The metabolic model: a grey curve through the latest points only."""

from dataclasses import replace

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base import BatchFit, Bounds, Case, Folds
from skgrey.forecasting.grey._curve import CurveMethod
from skgrey.kernels.arrays import join
from skgrey.panel import Batch, Table
from skgrey.results import (
    Estimates,
    Explanation,
    Note,
)


class WindowFit(BatchFit):
    """Fits a window that rolls over the data and then over its own forecasts."""

    def __init__(
        self, batch: Batch, bounds: Bounds, method: CurveMethod, window: int
    ) -> None:
        super().__init__(batch, bounds)
        self._window = min(window, batch.length)
        self._method = method
        begin = batch.length - self._window
        tail = batch.with_cells(batch.values[:, begin:], begin)
        tail = replace(tail, observed=batch.observed[:, begin:])
        self.latest = method.raw_fit(tail, bounds)

    def _fitted(self) -> Array:
        batch = self.batch
        head = batch.with_cells(batch.values[:, : self._window])
        step = np.ones(1, dtype=int)
        panel = batch.to_panel(batch.values)
        folds = Folds.rolling(panel, self._window, step, max_train=self._window)
        one_ahead = folds.forecast(self._method, step).reshape(len(batch), -1)
        return join(self._method.sound_fit(head, self.bounds).fitted(), one_ahead)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        # The settings found for the latest window stay as it rolls on.
        method = replace(self._method, equation=self.latest.equation)
        fit = self.latest
        forecasts = [fit.distribution(1, None).unbounded]
        while len(forecasts) < n_steps:
            values = join(fit.batch.values[:, 1:], self.bounds.clip(forecasts[-1]))
            fit = method.raw_fit(
                replace(fit.batch, variables=values[..., None]), self.bounds
            )
            forecasts.append(fit.distribution(1, None).unbounded)
        return join(*forecasts)

    def is_proven(self) -> Array:
        return self.latest.is_proven()

    def coefficients(self) -> Coefficients:
        return self.latest.coefficients()

    def settings(self) -> Coefficients:
        return self.latest.settings()

    def _explain(self, case: Case) -> Explanation:
        # Later forecasts come from other windows, and so from other coefficients.
        latest = self.latest.explain(case._replace(n_steps=1))
        note = Note("window_note", values={"n": self._window})
        explanation = latest.with_estimates(Estimates(notes=[note]))
        return replace(explanation, settings=latest.settings | {"window": self._window})
