"""The linear differential equation of the first order."""

import numpy as np
from numpy.polynomial import Polynomial

from skgrey._checks import Number
from skgrey._typing import Array, Coefficients, Setting
from skgrey.equations import _solutions as solutions
from skgrey.equations._equation import Regression
from skgrey.equations._first_order import BACKGROUND, FirstOrder, Step
from skgrey.equations._forcing import (
    Constant,
    Forcing,
    force_at,
    is_constant,
    regressed_force,
    regressors,
    roles_of,
    written,
    written_exactly,
)
from skgrey.equations._formula import Formula
from skgrey.equations._sample import Sample
from skgrey.equations._settings import setting
from skgrey.equations._solutions import Solved
from skgrey.kernels.accumulation import background
from skgrey.kernels.arrays import NOISE, times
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

    def roles(self) -> dict[str, str]:
        return {"a": "development_coefficient"} | roles_of(self.forcing)

    def step_ratio(self, coef: dict[str, float]) -> float | None:
        if not (self.sums_plainly and is_constant(self.forcing)):
            return None
        decay, _ = difference_step(np.array(coef["a"]), np.array(0), coef["background"])
        return float(decay)

    def solution(self, fit: Solved) -> list[Formula]:
        if self.response == "recursion":
            return self._iterated(fit)
        force = written_exactly(self.forcing, "t")
        is_exact = self.response == "continuous" or is_constant(self.forcing)
        return [
            solutions.whitened(f"dX/dt + {{a}} X = {force}"),
            *(self._exact(fit) if is_exact else self._approximate(fit)),
        ]

    def _iterated(self, fit: Solved) -> list[Formula]:
        a = np.array(fit.coef["a"])
        decay, gain = map(fit.number, difference_step(a, a**0, fit.coef["background"]))
        equation = f"X̂(k) = {decay} X̂(k-1) + {gain} ({written(self.forcing)})"
        return solutions.recursion(fit, equation)

    def _exact(self, fit: Solved) -> list[Formula]:
        a = fit.coef["a"]
        found = (term.polynomial(fit.coef) for term in self.forcing)
        polynomials = [own for own in found if own is not None]
        if len(polynomials) == len(self.forcing):
            from_zero = sum(polynomials, Polynomial([0]))(Polynomial([1, 1]))
            if closed := solutions.linear_solution(fit, a, from_zero):
                return closed
        elif all(term.is_straight for term in self.forcing):
            return solutions.stepwise_solution(fit, a, written_exactly(self.forcing))
        return solutions.integral_solution(fit, a, written_exactly(self.forcing, "t"))

    def _approximate(self, fit: Solved) -> list[Formula]:
        start = fit.number(fit.start)
        force = written_exactly(self.forcing)
        if abs(fit.coef["a"]) < NOISE:
            return solutions.response(f"X̂(k) = {start} + ({force}) (k - 1)")
        a = fit.coef["a"]
        return solutions.response(
            f"X̂(k) = ({start} - f(k)) exp({fit.number(-a)} (k - 1)) + f(k)",
            f"f(k) = ({force})/({fit.number(a)})",
            label="approximate_response",
        )
