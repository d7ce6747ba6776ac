"""Damped growth: the automatic forecast, on which every other one can fall back."""

from dataclasses import replace

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.equations import Formula
from skgrey.forecasting.base._batch_fit import BatchFit, of_row
from skgrey.forecasting.base._bounds import Bounds
from skgrey.forecasting.base._distribution import Spread
from skgrey.forecasting.base._explaining import Case
from skgrey.kernels.growth import fit_growth, one_step_path, take
from skgrey.kernels.intervals import growth_noise
from skgrey.kernels.laws import Growth, Law
from skgrey.panel import Batch, Table
from skgrey.results import (
    Estimates,
    Explanation,
    Laws,
    Note,
)


class GrowthFit(BatchFit):
    """Each row's own laws, unless others are given."""

    def __init__(
        self, batch: Batch, bounds: Bounds, growth: Growth | None = None
    ) -> None:
        super().__init__(batch, bounds)
        self.growth = growth or fit_growth(batch.values)

    def _fitted(self) -> Array:
        return one_step_path(self.batch.values)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self.growth.forecast(n_steps)

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        noise = growth_noise(self.growth, self.batch.observed, n_steps)
        # A forecast that a bound has stopped has not strayed from itself.
        return replace(noise, centre=self.bounds.clip(noise.centre))

    def coefficients(self) -> Coefficients:
        exponential = self.growth.exponential
        linear = self.growth.linear
        weight = self.growth.weight
        # A deficit that grows by a factor is a series that falls.
        sign = np.sign(self.growth.last)

        def blend(of_curve: Array, of_line: Array) -> Array:
            return of_line + weight * (of_curve - of_line)

        return {
            "growth_rate": blend(sign * exponential.rate, linear.rate),
            "damping": blend(exponential.damping, linear.damping),
            "momentum": blend(sign * exponential.momentum, linear.momentum),
            "persistence": linear.persistence,
            "noise": blend(exponential.noise, linear.noise),
            "exponential_weight": weight,
            "linear_weight": 1 - weight,
        }

    def _explain(self, case: Case) -> Explanation:
        growth = take(self.growth, np.array([case.row]))
        last = growth.last.item()
        weight = growth.weight.item()
        factor = f"({last:.8g})" if last < 0 else f"{last:.8g}"
        formulas = [
            Formula(
                f"x̂(n+h) = {weight:.6g} × {factor} exp(E(h)) + "
                f"{1 - weight:.6g} ({last:.8g} + {growth.level.item():.6g} L(h))",
                "forecast_equation",
            ),
            Formula(f"E(h) = {_formula(growth.exponential)}"),
            Formula(f"L(h) = {_formula(growth.linear)}"),
        ]
        both = growth.exponential, growth.linear
        laws = Laws(
            raw_rate=np.ravel([law.raw_rate for law in both]),
            rate=np.ravel([law.rate for law in both]),
            damping=np.ravel([law.damping for law in both]),
            momentum=np.ravel([law.momentum for law in both]),
        )
        notes = [Note("symbol_steps"), Note("one_step_fits")]
        estimates = Estimates(of_row(self.coefficients(), case.row), formulas, notes)
        return Explanation((estimates, laws))


def _formula(law: Law) -> str:
    trend = f"{law.rate.item():z.6g} Σ_(i=1)^h {law.damping.item():.6g}^i"
    fade = f"{law.persistence.item():.6g}^(i-1)"
    momentum = f"{law.momentum.item():z.6g} Σ_(i=1)^h {fade}"
    return f"{trend} + {momentum}".replace("+ -", "- ")
