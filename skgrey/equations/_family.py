"""The grey equations in one variable.

In the formulas x is the series, X its accumulation and z the background value.
"""

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.equations._base import Equation, FirstOrder
from skgrey.kernels.accumulation import accumulate
from skgrey.kernels.arrays import times
from skgrey.kernels.responses import exact_step, second_order

Regression = tuple[dict[str, Array], Array]
Step = tuple[Array, Array]


def _ones(accumulated: Array) -> Array:
    return np.ones(accumulated.shape[-1] - 1)


class Exponential(FirstOrder):
    formula = "x(k) + {a} z(k) = {b}"

    def regression(self, accumulated: Array) -> Regression:
        columns = {"b": _ones(accumulated), "a": -self.z(accumulated)}
        return columns, np.diff(accumulated)

    def step(self, coef: Coefficients, k: Array) -> Step:
        return self.solve(coef["a"], coef["b"])


class ExponentialWithTrend(FirstOrder):
    formula = "x(k) + {a} z(k) = {b} k + {c}"

    def regression(self, accumulated: Array) -> Regression:
        ones = _ones(accumulated)
        columns = {"c": ones, "b": 1 + ones.cumsum(), "a": -self.z(accumulated)}
        return columns, np.diff(accumulated)

    def step(self, coef: Coefficients, k: Array) -> Step:
        return self.solve(coef["a"], times(coef["b"], k) + coef["c"], coef["b"])


class Discrete(FirstOrder):
    formula = "X(k+1) = {p} X(k) + {q}"

    def regression(self, accumulated: Array) -> Regression:
        # Regressing the increment makes p = 1, not 0, the answer when X is constant.
        columns = {"q": _ones(accumulated), "p": accumulated[..., :-1]}
        return columns, np.diff(accumulated)

    def constants(self, coef: Coefficients, accumulated: Array) -> Coefficients:
        p = {"p": coef["p"] + 1}
        return p | super().constants(coef | p, accumulated)

    def step(self, coef: Coefficients, k: Array) -> Step:
        return coef["p"], coef["q"]


class DiscreteWithTrend(Discrete):
    formula = "X(k+1) = {p} X(k) + {r} k + {q}"

    def regression(self, accumulated: Array) -> Regression:
        ones = _ones(accumulated)
        columns = {"q": ones, "r": ones.cumsum(), "p": accumulated[..., :-1]}
        return columns, np.diff(accumulated)

    def step(self, coef: Coefficients, k: Array) -> Step:
        return coef["p"], times(coef["r"], k) + coef["q"]


class Bernoulli(FirstOrder):
    """``X ** (1 - power)`` obeys the linear equation, so the response works on that."""

    formula = "x(k) + {a} z(k) = {b} z(k)^{power}"

    @property
    def exponent(self) -> Array:
        # At power 1 the substitution collapses; next to it the curve is the limit.
        exponent = 1 - self.power
        return np.where(np.abs(exponent) < 1e-7, 1e-7, exponent)

    def regression(self, accumulated: Array) -> Regression:
        z = self.z(accumulated)
        return {"b": z**self.power, "a": -z}, np.diff(accumulated)

    def step(self, coef: Coefficients, k: Array) -> Step:
        return exact_step(self.exponent * coef["a"], self.exponent * coef["b"])

    def constants(self, coef: Coefficients, accumulated: Array) -> Coefficients:
        used = accumulated[..., :1] if self.initial == "first" else accumulated
        return super().constants(coef, used**self.exponent)

    def respond(self, coef: Coefficients, n_known: int, n_ahead: int) -> Array:
        linear = super().respond(coef, n_known, n_ahead)
        # Past a pole or a zero of X there is no solution, whatever the exponent.
        linear[linear * coef["_start"] < 0] = np.nan
        return linear ** (1 / self.exponent)


class SecondOrder(Equation):
    formula = "x(k) - x(k-1) + {a1} x(k) + {a2} z(k) = {b}"

    def regression(self, accumulated: Array) -> Regression:
        x = accumulate(accumulated, -1)
        columns = {"b": _ones(x), "a1": -x[..., 1:], "a2": -self.z(accumulated)}
        return columns, np.diff(x)

    def constants(self, coef: Coefficients, accumulated: Array) -> Coefficients:
        return {"_start": accumulated[..., :1], "_end": accumulated[..., -1:]}

    def respond(self, coef: Coefficients, n_known: int, n_ahead: int) -> Array:
        a1, a2, b, start, end = (coef[k] for k in ("a1", "a2", "b", "_start", "_end"))
        return second_order(a1, a2, b, start, end, n_known, n_ahead)


class Saturating(FirstOrder):
    formula = "x(k) - x(k-1) + {a} x(k) = {b}"

    def regression(self, accumulated: Array) -> Regression:
        x = accumulate(accumulated, -1)
        return {"b": _ones(x), "a": -x[..., 1:]}, np.diff(x)

    def step(self, coef: Coefficients, k: Array) -> Step:
        # X'' + a X' = b, integrated once from X(1) = X'(1) = x(1).
        a, b = coef["a"], coef["b"]
        return exact_step(a, times(b, k - 1) + (1 + a) * coef["_start"], b)
