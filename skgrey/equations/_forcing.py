"""The terms on the right of a first-order equation."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from skgrey._typing import Array
from skgrey.equations._sample import Sample
from skgrey.kernels.accumulation import background


class Forcing(ABC):
    """A term of the right side, with one coefficient or one for each driver."""

    @property
    @abstractmethod
    def formula(self) -> str:
        """The term as text; see :attr:`Equation.formula`."""

    @abstractmethod
    def values(self, accumulated: Sample, n_times: int) -> dict[str, Array]:
        """Return what each coefficient multiplies, at the times 1 to ``n_times``."""

    def columns(self, accumulated: Sample) -> dict[str, Array]:
        """Return the regressors for the times k = 2..n."""
        terms = self.values(accumulated, accumulated.length)
        return {name: term[..., 1:] for name, term in terms.items()}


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

    def values(self, accumulated: Sample, n_times: int) -> dict[str, Array]:
        return {self.name: np.ones(n_times)}


@dataclass(frozen=True)
class Time(Forcing):
    """A term that grows with the time k.

    Examples
    --------
    >>> from skgrey.equations import Constant, Continuous, Time
    >>> Continuous(forcing=(Time("b"), Constant("c"))).formula
    'x(k) + {a} z(k) = {b} k + {c}'
    """

    name: str

    @property
    def formula(self) -> str:
        return f"{{{self.name}}} k"

    def values(self, accumulated: Sample, n_times: int) -> dict[str, Array]:
        return {self.name: np.arange(1.0, n_times + 1)}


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

    def values(self, accumulated: Sample, n_times: int) -> dict[str, Array]:
        numbered = enumerate(accumulated.drivers, 1)
        return {f"{self.name}{i}": driver[..., :n_times] for i, driver in numbered}

    def columns(self, accumulated: Sample) -> dict[str, Array]:
        if not self.averaged:
            return super().columns(accumulated)
        terms = self.values(accumulated, accumulated.length)
        return {name: background(term) for name, term in terms.items()}
