"""The automatic forecast with drivers."""

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base import BatchFit, DriverValues, Remark, Spread
from skgrey.forecasting.drivers._influence import Influence
from skgrey.forecasting.drivers._plan import check_count
from skgrey.panel import Table
from skgrey.results import DriverEffects, Explanation


class InfluencedFit(BatchFit):
    """A fit without drivers, moved as far as they depart from their own forecasts."""

    def __init__(self, driverless: BatchFit) -> None:
        super().__init__(driverless.batch, driverless.bounds)
        self._drivers = DriverValues(self.batch)
        check_count(len(self._drivers.columns))
        self._influence = Influence(
            driverless, self._drivers.history, self._drivers.observed
        )

    def _future(self, n_steps: int, X: Table | None) -> Array:
        return self._drivers.extended(n_steps, X)[..., -n_steps:]

    def _fitted(self) -> Array:
        return self._influence.fitted()

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._influence.forecast(self._future(n_steps, X))

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        return self._influence.spread(self._future(n_steps, X))

    def _remarks(self) -> list[Remark]:
        unused = self._influence.scarce.any(axis=(1, 2))
        return [*self._drivers.remarks, Remark("drivers_unused", unused)]

    def forecast_remarks(self, n_steps: int, X: Table | None) -> list[Remark]:
        missing = np.isnan(self._future(n_steps, X)) & ~self._influence.scarce
        return [Remark("drivers_forecast", np.logical_or.reduce(missing, axis=1))]

    def elasticities(self) -> Coefficients:
        slopes = self._influence.elasticities.slopes
        return {name: slopes[:, [i]] for i, name in enumerate(self._drivers.columns)}

    def coefficients(self) -> Coefficients:
        named = {f"e[{name}]": own for name, own in self.elasticities().items()}
        return self._influence.driverless.coefficients() | named

    def _explain(self, row: int) -> Explanation:
        influence = self._influence
        effects = DriverEffects(
            drivers=self._drivers.columns.tolist(),
            elasticities=influence.elasticities.slopes[row],
            knees=influence.driver_scale.knee[row, :, 0],
            expected=influence.expected(1)[row, :, 0],
            target_knee=float(influence.scale.knee[row, 0]),
        )
        return influence.driverless.explain(row).followed_by(effects)
