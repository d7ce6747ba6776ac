"""The automatic forecast of series whose calendar has seasons."""

from dataclasses import replace

import numpy as np

from skgrey._typing import Array, Coefficients, Setting
from skgrey.forecasting.base._batch_fit import BatchFit, of_row
from skgrey.forecasting.base._bounds import Bounds
from skgrey.forecasting.base._distribution import Spread
from skgrey.forecasting.base._growth import GrowthFit
from skgrey.kernels.seasonal_model import SeasonalModel
from skgrey.kernels.seasonal_noise import seasonal_noise
from skgrey.panel import Batch, Table
from skgrey.results import Explanation, Seasons

_EQUATIONS = (
    "y(n+h) = F(h) T(h) + O(h)",
    "T(h) = {growth_weight:.6g} x(n+h) + {level_weight:.6g} × ({smoothed_level:.6g} "
    "{sign} {steepness:.6g} (1 - {level_fade:.6g}^h) / {lost:.6g})",
)


class SeasonalFit(BatchFit):
    """Rows of one period, which are at least two points longer than it."""

    def __init__(
        self, batch: Batch, bounds: Bounds, period: int, expected: Setting
    ) -> None:
        super().__init__(batch, bounds)
        self._model = SeasonalModel.fit(batch.values, batch.observed, period, expected)
        adjusted = replace(
            batch,
            variables=self._model.adjusted[..., None],
            periods=np.ones_like(batch.periods),
        )
        self._growth = GrowthFit(adjusted, Bounds.open(len(batch)))

    @property
    def adjusted(self) -> Array:
        return self._model.adjusted

    def _fitted(self) -> Array:
        return self._model.fitted(self._growth.fitted())

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._model.forecast(self._growth.forecast(n_steps, X))

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        return seasonal_noise(self._model, self._growth.forecast(n_steps, X))

    def coefficients(self) -> Coefficients:
        return self._growth.coefficients() | self._own_coefficients()

    def _own_coefficients(self) -> Coefficients:
        level = self._model.level
        return {
            "season_belief": self._model.pattern.belief,
            "smoothed_level": level.level,
            "level_slope": level.slope,
            "level_fade": np.full_like(level.slope, level.fade),
            "level_weight": level.weight,
        }

    def _explain(self, row: int) -> Explanation:
        own = of_row(self._own_coefficients(), row)
        numbers = own | {
            "growth_weight": 1 - own["level_weight"],
            "sign": "-" if own["level_slope"] < 0 else "+",
            "steepness": abs(own["level_slope"]),
            "lost": 1 - own["level_fade"],
        }
        equations = [line.format(**numbers) for line in _EQUATIONS]
        pattern = self._model.pattern
        n = self.batch.length
        seasons = Seasons(
            times=self.batch.labels(row, n, n + pattern.period),
            factors=pattern.factor[row],
            offsets=pattern.offset[row],
        )
        growth = self._growth.explain(row)
        return replace(
            growth.followed_by(seasons),
            coefficients=growth.coefficients | own,
            equations=[*equations, *growth.equations],
        )
