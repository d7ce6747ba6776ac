"""The nonlinear equation that a power of X makes linear."""

import numpy as np

from skgrey._checks import Number
from skgrey._typing import Array, Coefficients, Setting
from skgrey.equations._equation import Regression
from skgrey.equations._first_order import BACKGROUND, FirstOrder, Step
from skgrey.equations._formula import Formula
from skgrey.equations._sample import Sample
from skgrey.equations._settings import Search, setting
from skgrey.equations._solutions import Solved, bernoulli_solution, whitened
from skgrey.kernels.accumulation import background
from skgrey.kernels.responses import exact_step

POWER = Search(0, (-1, -0.5, 0.4, 0.8, 1.4, 2), step=0.2, low=-1, high=2)


class Bernoulli(FirstOrder):
    """``x(k) + a z(k) = b z(k)^power``, in which ``X ** (1 - power)`` is linear.

    Parameters
    ----------
    power, order, discount, background, initial
        As in :class:`skgrey.NGBM11`.

    Examples
    --------
    >>> from skgrey import GreyForecaster
    >>> from skgrey.equations import Bernoulli
    >>> y = [12.4, 12.9, 14.4, 18.5, 19.2, 18.7, 16.6, 18.1, 18.1]
    >>> GreyForecaster(Bernoulli(power=0.287)).fit(y).predict(fh=[1]).round(2)
    array([17.91])
    """

    power: Setting = setting(0, Number(-10, 10), search=POWER)
    background: Setting = setting(0.5, Number(0, 1), search=BACKGROUND)
    initial: str = setting("first", "first", "last", "least_squares")
    formula = "x(k) + {a} z(k) = {b} z(k)^{power}"

    @property
    def _exponent(self) -> Array:
        # At power 1 the substitution collapses; next to it the curve is the limit.
        exponent = 1.0 - self.power
        return np.where(np.abs(exponent) < 1e-7, 1e-7, exponent)

    def regression(self, accumulated: Sample) -> Regression:
        z = background(accumulated.values, self.background)
        return Regression({"b": z**self.power, "a": -z}, accumulated.increments)

    def step(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Step:
        return Step(*exact_step(self._exponent * coef["a"], self._exponent * coef["b"]))

    def respond(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Array:
        values = accumulated.values
        needed = values[..., :1] if self.initial == "first" else values
        linear = super().respond(coef, Sample(needed**self._exponent), n_times)
        # Past a pole or a zero of X there is no solution, whatever the exponent.
        linear[linear * linear[..., :1] < 0] = np.nan
        return linear ** (1 / self._exponent)

    def roles(self) -> dict[str, str]:
        return {"a": "development_coefficient", "b": "grey_input"}

    def solution(self, fit: Solved) -> list[Formula]:
        a, b, power = (fit.coef[name] for name in ("a", "b", "power"))
        equation = whitened("dX/dt + {a} X = {b} X^{power}")
        return [equation, *bernoulli_solution(fit, a, b, power)]
