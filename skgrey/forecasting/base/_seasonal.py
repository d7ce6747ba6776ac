"""The automatic forecast of series whose calendar has seasons."""

from dataclasses import replace

import numpy as np

from skgrey._typing import Array, Coefficients, Setting
from skgrey.equations import Formula, write_formula
from skgrey.forecasting.base._batch_fit import BatchFit, of_row
from skgrey.forecasting.base._bounds import Bounds
from skgrey.forecasting.base._distribution import Spread
from skgrey.forecasting.base._explaining import Case
from skgrey.forecasting.base._growth import GrowthFit
from skgrey.kernels.seasonal_model import SeasonalModel
from skgrey.kernels.seasonal_noise import seasonal_noise
from skgrey.panel import Batch, Table
from skgrey.results import (
    Estimates,
    Explanation,
    Note,
    Seasons,
)

_TREND = (
    "T(h) = {growth_weight} x̂(n+h) + "
    "{level_weight} ({smoothed_level} + {level_slope} Σ_(i=1)^h {level_fade}^(i-1))"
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

    def _explain(self, case: Case) -> Explanation:
        own = of_row(self._own_coefficients(), case.row)
        trend = write_formula(_TREND, own | {"growth_weight": 1 - own["level_weight"]})
        formulas = [
            Formula("ŷ(n+h) = F(h) T(h) + O(h)", "with_seasons"),
            Formula(trend),
        ]
        pattern = self._model.pattern
        seasons = Seasons(
            times=self._times_ahead(case._replace(n_steps=pattern.period)),
            factors=pattern.factor[case.row],
            offsets=pattern.offset[case.row],
        )
        estimates = Estimates(own, formulas, [Note("seasonal_symbols")])
        return self._growth.explain(case).with_estimates(estimates).followed_by(seasons)
