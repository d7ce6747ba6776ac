"""Equations in the second derivative of the accumulation."""

import numpy as np
from numpy.polynomial import Polynomial

from skgrey._checks import Number
from skgrey._typing import Array, Coefficients, Setting
from skgrey.equations import _solutions as solutions
from skgrey.equations._equation import Equation, Regression
from skgrey.equations._first_order import BACKGROUND
from skgrey.equations._formula import Formula
from skgrey.equations._sample import Sample
from skgrey.equations._settings import setting
from skgrey.equations._solutions import Solved
from skgrey.kernels.accumulation import accumulate, background
from skgrey.kernels.arrays import times
from skgrey.kernels.responses import exact_step, recur, second_order


class SecondOrder(Equation):
    """GM(2,1), solved through the first and the last accumulated value.

    Examples
    --------
    >>> from skgrey import GreyForecaster
    >>> from skgrey.equations import SecondOrder
    >>> GreyForecaster(SecondOrder()).fit([41, 49, 61, 78, 96, 104]).predict(1).round()
    array([105.])
    """

    background: Setting = setting(0.5, Number(0, 1), search=BACKGROUND)
    formula = "x(k) - x(k-1) + {a1} x(k) + {a2} z(k) = {b}"

    def regression(self, accumulated: Sample) -> Regression:
        x = accumulate(accumulated.values, -1)
        columns = {
            "b": np.ones(accumulated.length - 1),
            "a1": -x[..., 1:],
            "a2": -background(accumulated.values, self.background),
        }
        return Regression(columns, np.diff(x))

    def respond(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Array:
        start = accumulated.values[..., :1]
        end = accumulated.values[..., -1:]
        n = accumulated.length
        a1, a2, b = (coef[name] for name in ("a1", "a2", "b"))
        return second_order(a1, a2, b, start, end, n, n_times - n)

    def roles(self) -> dict[str, str]:
        return dict.fromkeys(["a1", "a2"], "development_coefficient") | {
            "b": "grey_input"
        }

    def solution(self, fit: Solved) -> list[Formula]:
        a1, a2, b = (fit.coef[name] for name in ("a1", "a2", "b"))
        equation = solutions.whitened("d^2X/dt^2 + {a1} dX/dt + {a2} X = {b}")
        return [equation, *solutions.second_order_solution(fit, a1, a2, b)]


class Saturating(Equation):
    """DGM(2,1), solved from ``X(1) = X'(1) = x(1)``.

    Examples
    --------
    >>> from skgrey import GreyForecaster
    >>> from skgrey.equations import Saturating
    >>> GreyForecaster(Saturating()).fit([10, 15, 17.5, 18.75]).predict(1).round(1)
    array([19.7])
    """

    formula = "x(k) - x(k-1) + {a} x(k) = {b}"

    def regression(self, accumulated: Sample) -> Regression:
        x = accumulate(accumulated.values, -1)
        columns = {"b": np.ones(accumulated.length - 1), "a": -x[..., 1:]}
        return Regression(columns, np.diff(x))

    def respond(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Array:
        # Integrated once, X'' + a X' = b is of the first order.
        start = accumulated.values[..., :1]
        force = times(coef["b"], np.arange(n_times - 1.0)) + (1 + coef["a"]) * start
        decay, drive = exact_step(coef["a"], force, coef["b"])
        return recur(start, decay, drive, n_times - 1)

    def roles(self) -> dict[str, str]:
        return {"a": "development_coefficient", "b": "grey_input"}

    def solution(self, fit: Solved) -> list[Formula]:
        a = fit.coef["a"]
        constant = (1 + a) * fit.start
        closed = solutions.linear_solution(
            fit, a, Polynomial([constant, fit.coef["b"]])
        )
        force = f"{{b}} (t - 1) + {fit.number(constant)}"
        return [
            solutions.whitened("d^2X/dt^2 + {a} dX/dt = {b}"),
            *(closed or solutions.integral_solution(fit, a, force)),
        ]
