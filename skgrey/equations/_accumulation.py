"""The ways in which a series is accumulated."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from skgrey._typing import Array, Setting
from skgrey.kernels.accumulation import accumulate


class Accumulation(ABC):
    """Turns a series x into X, and back. Order 1 is the running sum."""

    @abstractmethod
    def apply(self, values: Array, order: Setting, discount: Setting) -> Array:
        """Return the accumulation of the values."""

    @abstractmethod
    def undo(self, accumulated: Array, order: Setting, discount: Setting) -> Array:
        """Return the values whose accumulation this is."""


@dataclass(frozen=True)
class Binomial(Accumulation):
    """``X = (1 - discount B) ** -order x``, where B delays by one step.

    Examples
    --------
    >>> import numpy as np
    >>> from skgrey.equations import Binomial
    >>> Binomial().apply(np.array([4.0, 4, 4]), order=0.5, discount=1)
    array([4. , 6. , 7.5])
    """

    def apply(self, values: Array, order: Setting, discount: Setting) -> Array:
        return accumulate(values, order, discount)

    def undo(self, accumulated: Array, order: Setting, discount: Setting) -> Array:
        return accumulate(accumulated, -order, discount)
