"""Damped growth: the automatic forecast, on which every other one can fall back."""

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base._batch_fit import BatchFit, of_row
from skgrey.forecasting.base._bounds import Bounds
from skgrey.kernels.growth import fit_growth, one_step_path
from skgrey.panel import Batch, Table
from skgrey.results import Explanation, Laws


class GrowthFit(BatchFit):
    def __init__(self, batch: Batch, bounds: Bounds) -> None:
        super().__init__(batch, bounds)
        self.growth = fit_growth(batch.values)

    def _fitted(self) -> Array:
        return one_step_path(self.batch.values)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self.growth.forecast(n_steps)

    def coefficients(self) -> Coefficients:
        growth = self.growth
        return {
            "growth_rate": growth.blend("rate"),
            "damping": growth.blend("damping"),
            "momentum": growth.blend("momentum"),
            "noise": growth.blend("noise"),
            "exponential_weight": growth.weight,
            "linear_weight": 1 - growth.weight,
        }

    def _explain(self, row: int) -> Explanation:
        growth = self.growth
        last = growth.last[row, 0]
        level = growth.level[row, 0]
        weight = growth.weight[row, 0]
        equations = [
            f"x(n+h) = {weight:.4g} × {last:.6g} exp(E(h)) + "
            f"{1 - weight:.4g} × ({last:.6g} + {level:.6g} L(h))",
            "E(h), L(h) = g (d + d^2 + ... + d^h) + m (2 - 2^(1-h))",
        ]
        both = growth.exponential, growth.linear
        laws = Laws(
            raw_rate=np.array([law.raw_rate[row, 0] for law in both]),
            rate=np.array([law.rate[row, 0] for law in both]),
            damping=np.array([law.damping[row, 0] for law in both]),
            momentum=np.array([law.momentum[row, 0] for law in both]),
        )
        return Explanation(of_row(self.coefficients(), row), equations, working=(laws,))
