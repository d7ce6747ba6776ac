"""The linear differential equation of the first order."""

import numpy as np

from skgrey._checks import Number
from skgrey._typing import Array, Coefficients, Setting
from skgrey.equations._equation import Regression
from skgrey.equations._first_order import BACKGROUND, FirstOrder, Step
from skgrey.equations._forcing import (
    Constant,
    Forcing,
    force_at,
    regressed_force,
    regressors,
    written,
)
from skgrey.equations._sample import Sample
from skgrey.equations._settings import setting
from skgrey.kernels.accumulation import background
from skgrey.kernels.arrays import times
from skgrey.kernels.responses import difference_step, exact_step, exprel


class Continuous(FirstOrder):
    """``x(k) + a z(k) = f(k)``, solved as ``dX/dt + a X = f``. By default, GM(1,1).

    Parameters
    ----------
    forcing : tuple of Forcing, default=(Constant("b"),)
        The terms of f, the simplest last.
    response : {"continuous", "recursion", "approximate"}, default="continuous"
        Solve the differential equation, with drivers linear within each step; iterate
        the regression; or solve it as if f had always had its latest value.
    order, discount, background, initial
        As in :class:`skgrey.GM11`.

    Examples
    --------
    >>> from skgrey import GreyForecaster
    >>> from skgrey.equations import Continuous, Time
    >>> ramp = Continuous(forcing=(Time("b"),))
    >>> GreyForecaster(ramp).fit([4, 9, 13, 15.5, 17, 18]).coef_.round(2).to_dict()
    {'a': 0.25, 'b': 5.9}
    """

    forcing: tuple[Forcing, ...] = (Constant("b"),)
    background: Setting = setting(0.5, Number(0, 1), search=BACKGROUND)
    response: str = setting("continuous", "continuous", "recursion", "approximate")

    @property
    def formula(self) -> str:
        return "x(k) + {a} z(k) = " + written(self.forcing)

    def regression(self, accumulated: Sample) -> Regression:
        columns = regressors(self.forcing, accumulated, accumulated.length)
        columns["a"] = -background(accumulated.values, self.background)
        return Regression(columns, accumulated.increments)

    def is_unstable(self, coef: Coefficients) -> Array | bool:
        return self.uses_drivers & (coef["a"][..., 0] <= 0)

    def step(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Step:
        if self.response == "recursion":
            regressed = regressed_force(self.forcing, coef, accumulated, n_times)
            return Step(*difference_step(coef["a"], regressed, self.background))
        force = force_at(self.forcing, coef, accumulated, n_times)
        if force.shape[-1] == 1:
            return Step(*exact_step(coef["a"], force))
        decay, drive = exact_step(coef["a"], force[..., :-1], np.diff(force))
        for term in self.forcing:
            drive = drive + term.bend(coef, n_times)
        return Step(decay, drive)

    def respond(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Array:
        if self.response != "approximate":
            return super().respond(coef, accumulated, n_times)
        force = force_at(self.forcing, coef, accumulated, n_times)
        elapsed = np.arange(float(n_times))
        decay = times(-coef["a"], elapsed)
        start = accumulated.values[..., :1]
        return start * np.exp(decay) + force * elapsed * exprel(decay)
