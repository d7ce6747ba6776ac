"""The automatic forecast with drivers."""

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base import (
    BatchFit,
    Case,
    DriverValues,
    Remark,
    Spread,
)
from skgrey.forecasting.drivers._influence import Influence
from skgrey.forecasting.drivers._plan import check_count
from skgrey.panel import Table
from skgrey.results import (
    DriverEffects,
    Explanation,
)


class InfluencedFit(BatchFit):
    """A fit without drivers, moved as far as they depart from their own forecasts."""

    def __init__(self, driverless: BatchFit) -> None:
        super().__init__(driverless.batch, driverless.bounds)
        self._drivers = DriverValues(self.batch)
        check_count(len(self._drivers.columns))
        self._influence = Influence(
            driverless, self._drivers.history, self._drivers.observed
        )

    def _ahead(self, n_steps: int, X: Table | None) -> tuple[Influence, Array]:
        """Return the drivers' future, and the influence that its past completes."""
        filled = self._drivers.filled(self._drivers.extended(n_steps, X))
        history, future = np.split(filled, [-n_steps], axis=-1)
        if not self._late.any():
            return self._influence, future
        # Otherwise a late driver's whole growth since then would count as a surprise.
        observed = self._drivers.observed
        return Influence(self._influence.driverless, history, observed), future

    @property
    def _late(self) -> Array:
        """Marks the ``(row, driver)`` pairs that are blank at the last time."""
        return np.isnan(self._drivers.history[..., -1])

    def _fitted(self) -> Array:
        return self._influence.fitted()

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        influence, future = self._ahead(n_steps, X)
        return influence.forecast(future)

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        influence, future = self._ahead(n_steps, X)
        return influence.spread(future)

    def _remarks(self) -> list[Remark]:
        unused = self._influence.unused.any(axis=(1, 2))
        return [*self._drivers.remarks, Remark("drivers_unused", unused)]

    def forecast_remarks(self, n_steps: int, X: Table | None) -> list[Remark]:
        future = self._drivers.extended(n_steps, X)[..., -n_steps:]
        missing = np.isnan(future) & ~self._influence.unused
        return [Remark("drivers_forecast", np.logical_or.reduce(missing, axis=1))]

    def elasticities(self) -> Coefficients:
        slopes = self._influence.elasticities.slopes
        return {name: slopes[:, [i]] for i, name in enumerate(self._drivers.columns)}

    def coefficients(self) -> Coefficients:
        named = {f"e[{name}]": own for name, own in self.elasticities().items()}
        return self._influence.driverless.coefficients() | named

    def _explain(self, case: Case) -> Explanation:
        row = case.row
        influence, future = self._ahead(case.n_steps, case.X)
        effects = DriverEffects(
            drivers=self._drivers.columns.tolist(),
            elasticities=influence.elasticities.slopes[row],
            knees=influence.driver_scale.knee[row, :, 0],
            times=self._times_ahead(case),
            given=future[row],
            expected=influence.expected(case.n_steps)[row],
            target_knee=float(influence.scale.knee[row, 0]),
        )
        return influence.driverless.explain(case).followed_by(effects)
