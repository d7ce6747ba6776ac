"""Time-response functions as papers print them, with their numbers.

The terms of a closed form can be far larger than the series, and then cancel. So each
is printed with as many digits as that takes, and gives way to a recursion or an
integral where no sensible number of digits would do, as for a flat series.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import Polynomial

from skgrey._typing import Array
from skgrey.equations._formula import DIGITS, MOST_DIGITS, Formula
from skgrey.kernels.arrays import NOISE
from skgrey.kernels.responses import exact_step, second_order_step

#: A closed form that needs more digits is not printed.
_MOST_CLOSED = 12


@dataclass(frozen=True, eq=False)
class Solved:
    """One series' fit, from which its equation writes the response."""

    coef: dict[str, float]
    #: The accumulated curve over the sample.
    response: Array
    #: The digits that the coefficients need.
    digits: int

    @property
    def start(self) -> float:
        return float(self.response[0])

    def number(self, value: float | Array) -> str:
        """Write a number that is worked out from the coefficients."""
        return _written(np.ravel(value)[0], min(self.digits + 1, MOST_DIGITS))

    def digits_for(self, *terms: float | Array) -> int:
        """Return the digits with which a sum of such terms gives the curve's steps."""
        largest = np.max([np.max(np.abs(term)) for term in terms])
        step = np.median(np.abs(np.diff(self.response)))
        lost = np.ceil(np.log10(np.maximum(largest / step, 1))) - 1
        return int(np.clip(np.nan_to_num(self.digits + lost, nan=99), self.digits, 99))


def whitened(equation: str) -> Formula:
    return Formula(equation, "whitened_equation")


def response(*equations: str, label: str = "response") -> list[Formula]:
    first, *others = equations
    return [Formula(first, label), *map(Formula, others)]


def recursion(fit: Solved, equation: str) -> list[Formula]:
    return response(equation, f"X̂(1) = {fit.number(fit.start)}")


def linear_solution(fit: Solved, a: float, force: Polynomial) -> list[Formula]:
    """Solve ``X' + a X = force(k)`` from k = 0, or return nothing if that cancels."""
    if abs(a) < NOISE:
        return []
    orders = range(force.degree() + 1)
    terms = (force.deriv(order) / a * (-1 / a) ** order for order in orders)
    steady = sum(terms, Polynomial([0]))
    transient = fit.start - steady(0)
    k = np.arange(len(fit.response))
    digits = fit.digits_for(transient, Polynomial(np.abs(steady.coef))(k))
    if digits > _MOST_CLOSED:
        return []
    fading = f"{_written(transient, digits)} exp({_written(-a, digits)} k)"
    return response(f"X̂(k+1) = {fading} + {_polynomial(steady, digits)}")


def integral_solution(fit: Solved, a: float, force: str) -> list[Formula]:
    """Solve ``X' + a X = force``, for any force that is written in t."""
    rate = fit.number(-a)
    fading = f"{fit.number(fit.start)} exp({rate} (k - 1))"
    return response(f"X̂(k) = {fading} + ∫_1^k exp({rate} (k - t)) ({force}) dt")


def geometric_solution(fit: Solved, p: float, q: float) -> list[Formula]:
    """Solve ``X(k+1) = p X(k) + q``, or return nothing if that cancels."""
    steady = np.divide(q, 1 - p)
    digits = fit.digits_for(fit.start - steady, steady)
    if digits > _MOST_CLOSED:
        return []
    base = _written(p, digits) if p > 0 else f"({_written(p, digits)})"
    transient = _written(fit.start - steady, digits)
    return response(f"X̂(k+1) = {transient} × {base}^k + {_written(steady, digits)}")


def bernoulli_solution(fit: Solved, a: float, b: float, power: float) -> list[Formula]:
    """Solve ``X' + a X = b X^power``, in which a power of X is linear."""
    if abs(1 - power) < 1e-7:
        growth = f"exp({fit.number(b - a)} k)"
        return response(f"X̂(k+1) = {fit.number(fit.start)} {growth}")
    exponent = 1 - power
    linear = fit.response**exponent
    steady = np.divide(b, a)
    # An error in the linear variable is multiplied by this on its way to X.
    gain = np.nanmax(np.abs(fit.response / (exponent * linear)), initial=0)
    digits = fit.digits_for(gain * steady, gain * linear[0])
    if digits <= MOST_DIGITS - 1:
        fading = f"exp({_written(-a * exponent, digits)} k)"
        transient = _written(linear[0] - steady, digits)
        inner = f"{transient} {fading} + {_written(steady, digits)}"
    else:
        digits = min(fit.digits_for(gain * linear[0]), MOST_DIGITS)
        inner = f"{_written(linear[0], digits)} + {_written(exponent * b, digits)} k"
    if power == 2:
        return response(f"X̂(k+1) = 1/({inner})")
    return response(f"X̂(k+1) = ({inner})^{_written(1 / exponent, MOST_DIGITS - 4)}")


def second_order_solution(fit: Solved, a1: float, a2: float, b: float) -> list[Formula]:
    """Solve ``X'' + a1 X' + a2 X = b`` through the curve's first and last points."""
    steady = np.divide(b, a2)
    middle = -a1 / 2
    spread = np.sqrt(abs(middle**2 - a2))
    k = np.arange(len(fit.response))
    if middle**2 > a2:
        rates = [[middle + spread], [middle - spread]]
        modes = np.exp(np.multiply(rates, k))
        shapes = ["exp({0} k)"] * 2
    else:
        rates = [[middle, spread]] * 2
        modes = np.exp(middle * k) * np.stack([np.cos(spread * k), np.sin(spread * k)])
        shapes = ["exp({0} k) cos({1} k)", "exp({0} k) sin({1} k)"]
    (first, last), (other_first, other_last) = modes[:, [0, -1]]
    begin, end = fit.response[[0, -1]] - steady
    sizes = np.array(
        [begin * other_last - end * other_first, end * first - begin * last]
    )
    sizes /= first * other_last - last * other_first
    digits = fit.digits_for(steady, sizes[:, None] * modes * (k + 1))
    if digits > _MOST_CLOSED:
        return _second_order_recursion(fit, a1, a2, b)
    terms = [
        f"{_written(size, digits)} " + shape.format(*(_written(r, digits) for r in own))
        for size, shape, own in zip(sizes, shapes, rates, strict=True)
    ]
    return response(f"X̂(k+1) = {' + '.join(terms)} + {_written(steady, digits)}")


def _second_order_recursion(
    fit: Solved, a1: float, a2: float, b: float
) -> list[Formula]:
    # Marching on magnifies rounding, so every digit is given.
    step = second_order_step(*np.array([a1, a2, b]))
    p, q, r = (_written(value, MOST_DIGITS) for value in step)
    first, second = (_written(value, MOST_DIGITS) for value in fit.response[:2])
    equation = f"X̂(k+1) = {p} X̂(k) - {q} X̂(k-1) + {r}"
    return response(equation, f"X̂(1) = {first}, X̂(2) = {second}")


def stepwise_solution(fit: Solved, a: float, force: str) -> list[Formula]:
    """Solve ``X' + a X = force`` for a force that is straight within each step."""
    decay, gain = exact_step(np.array(a), 1.0)
    _, later = exact_step(np.array(a), 0.0, np.array(1.0))
    drive = f"{fit.number(gain - later)} f(k) + {fit.number(later)} f(k+1)"
    equation = f"X̂(k+1) = {fit.number(decay)} X̂(k) + {drive}"
    return [*recursion(fit, equation), Formula(f"f(k) = {force}")]


def _polynomial(polynomial: Polynomial, digits: int) -> str:
    powers = ["", " k", *(f" k^{power}" for power in range(2, len(polynomial)))]
    terms = zip(polynomial.coef.astype(float), powers, strict=False)
    return " + ".join(reversed([_written(c, digits) + k for c, k in terms]))


def _written(value: float | Array, digits: int = DIGITS) -> str:
    return f"{float(value):z.{digits}g}"
