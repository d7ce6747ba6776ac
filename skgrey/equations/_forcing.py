"""The terms on the right of a first-order equation."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.polynomial import Polynomial

from skgrey._checks import Number, check
from skgrey._typing import Array, Coefficients, Setting
from skgrey.equations._sample import Sample
from skgrey.kernels.accumulation import background
from skgrey.kernels.arrays import times
from skgrey.kernels.responses import power_bend


class Forcing(ABC):
    """A term of the right side, with one coefficient or one for each driver."""

    @property
    @abstractmethod
    def formula(self) -> str:
        """The term as text; see :attr:`Equation.formula`."""

    @property
    def exact_formula(self) -> str:
        """The term at the time k, where the regression has it over the step."""
        return self.formula

    @property
    def is_straight(self) -> bool:
        """Whether it has no ``bend``."""
        return True

    def polynomial(self, coef: dict[str, float]) -> Polynomial | None:
        """Return the term as a polynomial in the time, if it is one."""
        return None

    def roles(self) -> dict[str, str]:
        """Name its coefficients, as :meth:`Equation.roles` does."""
        return {}

    @abstractmethod
    def values(self, accumulated: Sample, n_times: int) -> dict[str, Array]:
        """Return what each coefficient multiplies, at the times 1 to ``n_times``."""

    def columns(self, accumulated: Sample, n_times: int) -> dict[str, Array]:
        """Return the regressors for the times 2 to ``n_times``."""
        terms = self.values(accumulated, n_times)
        return {name: term[..., 1:] for name, term in terms.items()}

    def bend(self, coef: Coefficients, n_times: int) -> Setting:
        """Return what each step gains because the term is not straight within it."""
        return 0.0


@dataclass(frozen=True)
class Constant(Forcing):
    """A constant, by the name of its coefficient.

    Examples
    --------
    >>> from skgrey.equations import Constant, Continuous
    >>> Continuous(forcing=(Constant("u"),)).formula
    'x(k) + {a} z(k) = {u}'
    """

    name: str

    @property
    def formula(self) -> str:
        return f"{{{self.name}}}"

    def polynomial(self, coef: dict[str, float]) -> Polynomial:
        return Polynomial([coef[self.name]])

    def roles(self) -> dict[str, str]:
        return {self.name: "grey_input"}

    def values(self, accumulated: Sample, n_times: int) -> dict[str, Array]:
        return {self.name: np.ones(n_times)}


@dataclass(frozen=True)
class Time(Forcing):
    """A power of the time.

    Parameters
    ----------
    name : str
        The name of its coefficient.
    power : float, default=1
    basis : {"end", "trapezoid", "integral"}, default="end"
        The regressor is the term at the end of a step, the mean of both ends, or its
        integral over the step. "end" is half a step out of line with the response.

    Examples
    --------
    >>> from skgrey.equations import Constant, Continuous, Time
    >>> Continuous(forcing=(Time("b", power=2), Constant("c"))).formula
    'x(k) + {a} z(k) = {b} k^2 + {c}'
    """

    name: str
    power: float = 1
    basis: str = "end"

    def __post_init__(self) -> None:
        check("power", self.power, Number(0.01, 10))
        check("basis", self.basis, "end", "trapezoid", "integral")

    @property
    def formula(self) -> str:
        power = self._written_power
        higher = f"{self.power + 1:.12g}"
        regressor = {
            "end": f"k{power}",
            "trapezoid": f"(k{power} + (k-1){power})/2",
            "integral": f"(k^{higher} - (k-1)^{higher})/{higher}",
        }
        return f"{{{self.name}}} {regressor[self.basis]}"

    @property
    def exact_formula(self) -> str:
        return f"{{{self.name}}} k{self._written_power}"

    @property
    def is_straight(self) -> bool:
        return self.power == 1

    @property
    def _written_power(self) -> str:
        return "" if self.power == 1 else f"^{self.power:.12g}"

    def polynomial(self, coef: dict[str, float]) -> Polynomial | None:
        if self.power % 1:
            return None
        return coef[self.name] * Polynomial.basis(int(self.power))

    def roles(self) -> dict[str, str]:
        return {self.name: "time_coefficient"}

    def values(self, accumulated: Sample, n_times: int) -> dict[str, Array]:
        return {self.name: np.arange(1.0, n_times + 1) ** self.power}

    def columns(self, accumulated: Sample, n_times: int) -> dict[str, Array]:
        k = np.arange(1.0, n_times + 1)
        if self.basis == "integral":
            return {self.name: np.diff(k ** (self.power + 1)) / (self.power + 1)}
        weight = 1.0 if self.basis == "end" else 0.5
        return {self.name: background(k**self.power, weight)}

    def bend(self, coef: Coefficients, n_times: int) -> Setting:
        if self.is_straight:
            return 0.0
        return coef[self.name] * power_bend(coef["a"], self.power, n_times - 1)


@dataclass(frozen=True)
class Drivers(Forcing):
    """The drivers' accumulations or, with ``averaged``, their background values.

    Examples
    --------
    >>> from skgrey.equations import Continuous, Drivers
    >>> Continuous(forcing=(Drivers("b"),)).uses_drivers
    True
    """

    name: str
    averaged: bool = False

    @property
    def formula(self) -> str:
        letter = "z" if self.averaged else "X"
        return f"[{{{self.name}#}} {letter}#(k)]"

    @property
    def exact_formula(self) -> str:
        return f"[{{{self.name}#}} X#(k)]"

    def roles(self) -> dict[str, str]:
        return {self.name: "driving_coefficient"}

    def values(self, accumulated: Sample, n_times: int) -> dict[str, Array]:
        numbered = enumerate(accumulated.drivers, 1)
        return {f"{self.name}{i}": driver[..., :n_times] for i, driver in numbered}

    def columns(self, accumulated: Sample, n_times: int) -> dict[str, Array]:
        if not self.averaged:
            return super().columns(accumulated, n_times)
        terms = self.values(accumulated, n_times)
        return {name: background(term) for name, term in terms.items()}


Terms = tuple[Forcing, ...]


def written(terms: Terms) -> str:
    """Return the right side as text."""
    return " + ".join(term.formula for term in terms)


def written_exactly(terms: Terms, time: str = "k") -> str:
    """Return the right side at one instant, which has the letter ``time``."""
    text = " + ".join(term.exact_formula for term in terms)
    return re.sub(r"(?<!{)\bk\b", time, text)


def is_constant(terms: Terms) -> bool:
    return all(isinstance(term, Constant) for term in terms)


def roles_of(terms: Terms) -> dict[str, str]:
    return {name: role for term in terms for name, role in term.roles().items()}


def regressors(terms: Terms, accumulated: Sample, n_times: int) -> dict[str, Array]:
    """Return all terms' columns, the simplest first."""
    columns = (term.columns(accumulated, n_times) for term in reversed(terms))
    return {name: column for own in columns for name, column in own.items()}


def force_at(
    terms: Terms, coef: Coefficients, accumulated: Sample, n_times: int
) -> Array:
    """Return the right side at each time, or just once if it is constant."""
    if is_constant(terms):
        n_times = 1
    values = (term.values(accumulated, n_times) for term in terms)
    return _total(coef, {name: one for own in values for name, one in own.items()})


def regressed_force(
    terms: Terms, coef: Coefficients, accumulated: Sample, n_times: int
) -> Array:
    """Return the right side as the regression has it, for the times from 2."""
    return _total(coef, regressors(terms, accumulated, n_times))


def _total(coef: Coefficients, columns: dict[str, Array]) -> Array:
    first, *others = (times(coef[name], column) for name, column in columns.items())
    return sum(others, first)
