"""A GM(1,N) that cannot diverge.

Differenced, GM(1,N) reads ``x(k) = phi x(k-1) + sum b_i x_i(k)``. A dozen points
rarely pin phi down, so three forms are averaged by their Bayesian evidence:

* steady: the target keeps its usual relation to the drivers, and a departure from
  that fades by a fixed share each step;
* free: the equation above with a constant, and phi held between 0 and 0.98;
* trending: phi is 1, so the target's changes follow those of the drivers, with a drift.
"""

import numpy as np

from skgrey._typing import Array, Coefficients, Setting
from skgrey.equations._equation import Equation, Regression
from skgrey.equations._sample import Sample
from skgrey.kernels.arrays import join
from skgrey.kernels.responses import recur
from skgrey.kernels.stable import Form, fit_forms, standardise


class Stable(Equation):
    """All forms as one equation, whose forecasts start from the newest point."""

    order: Setting = 0
    #: The steady form's expected slope on each driver, ``(..., driver)``.
    slopes: Setting = 0.0
    #: How far the target moves when it grows by 100%, ``(..., 1)``.
    size: Setting = 1.0
    formula = "x(k) = {c} + {phi} x(k-1) + [{b#} x#(k) + {g#} x#(k-1)]"
    accumulates = False

    def roles(self) -> dict[str, str]:
        return {
            "c": "constant_term",
            "phi": "step_coefficient",
            "b": "driving_coefficient",
            "g": "earlier_driving_coefficient",
        }

    def regression(self, accumulated: Sample) -> Regression:
        values = accumulated.values
        columns = {"c": np.ones(accumulated.length - 1), "phi": values[..., :-1]}
        columns |= _driver_columns(accumulated, accumulated.length)
        return Regression(columns, values[..., 1:])

    def coefficients(self, accumulated: Sample) -> Coefficients:
        scaled = standardise(accumulated.values, accumulated.drivers)
        solution = Form.average(fit_forms(scaled, self.slopes, self.size)).in_units(
            scaled
        )
        coef = {"c": solution.constant, "phi": solution.phi}
        for letter, slopes in ("b", solution.now), ("g", solution.before):
            for i in range(slopes.shape[-1]):
                coef[f"{letter}{i + 1}"] = slopes[..., i, None]
        return coef

    def score(self, sample: Sample, n_moved: Array) -> Array:
        """Return minus the log evidence of the best form."""
        scaled = standardise(sample.values, sample.drivers)
        forms = fit_forms(scaled, self.slopes, self.size)
        return np.min([form.cost + form.lag_cost * n_moved for form in forms], axis=0)

    def respond(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Array:
        values = accumulated.values
        n_steps = accumulated.length - 1
        drive = coef["c"] + np.zeros(n_times - 1)
        for name, column in _driver_columns(accumulated, n_times).items():
            drive = drive + coef[name] * column
        fitted = coef["phi"] * values[..., :-1] + drive[..., :n_steps]
        n_ahead = n_times - accumulated.length
        ahead = recur(values[..., -1:], coef["phi"], drive[..., n_steps:], n_ahead)
        return join(values[..., :1], fitted, ahead[..., 1:])


def _driver_columns(sample: Sample, n_times: int) -> dict[str, Array]:
    columns = {}
    for number, driver in enumerate(sample.drivers, 1):
        columns[f"b{number}"] = driver[..., 1:n_times]
        columns[f"g{number}"] = driver[..., : n_times - 1]
    return columns
