"""The automatic forecast of a series with seasons."""

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base._batch_fit import BatchFit
from skgrey.forecasting.base._bounds import Bounds
from skgrey.forecasting.base._distribution import SeasonalSpread, Spread
from skgrey.forecasting.base._growth import GrowthFit
from skgrey.kernels.seasons import seasonal_indices
from skgrey.panel import Batch, Table
from skgrey.results import Explanation, Seasons


class SeasonalFit(BatchFit):
    """Damped growth on seasonally adjusted values: by factors if all are positive."""

    def __init__(self, batch: Batch, bounds: Bounds, period: int) -> None:
        super().__init__(batch, bounds)
        values = batch.values
        self._positive = values.min(axis=1, keepdims=True) > 0
        scaled = np.where(self._positive, np.log(values), values)
        self._indices = seasonal_indices(scaled, period)
        factor, offset = self._seasons(0, batch.length)
        adjusted = batch.with_cells((batch.actual - offset) / factor)
        self._adjusted = GrowthFit(adjusted, Bounds.open(len(batch)))

    def _seasons(self, begin: int, n_times: int) -> tuple[Array, Array]:
        """Return the factors and offsets of some positions."""
        phases = (begin + np.arange(n_times)) % self._indices.shape[1]
        indices = self._indices[:, phases]
        return np.exp(self._positive * indices), ~self._positive * indices

    def _fitted(self) -> Array:
        factor, offset = self._seasons(0, self.batch.length)
        return self._adjusted.fitted() * factor + offset

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        factor, offset = self._seasons(self.batch.length, n_steps)
        return self._adjusted.forecast(n_steps, X) * factor + offset

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        seasons = self._seasons(self.batch.length, n_steps)
        return SeasonalSpread(self._adjusted.spread(n_steps, X), *seasons)

    def coefficients(self) -> Coefficients:
        return self._adjusted.coefficients()

    def _explain(self, row: int) -> Explanation:
        indices = self._indices[row]
        multiplicative = bool(self._positive[row, 0])
        seasons = Seasons(
            times=self.batch.labels(row, 0, len(indices)),
            indices=np.exp(indices) if multiplicative else indices,
            multiplicative=multiplicative,
        )
        return self._adjusted.explain(row).followed_by(seasons)
