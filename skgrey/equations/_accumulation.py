"""The ways in which a series is accumulated."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from skgrey._checks import Number
from skgrey._typing import Array, Setting
from skgrey.equations._settings import Search
from skgrey.kernels.accumulation import accumulate
from skgrey.kernels.arrays import times

ORDER = Search(1, (0.1, 0.3, 0.55, 0.8, 1.3), step=0.125, low=0.01, high=1.5, turn=1)
#: Writes a sequence's value at a time, such as "i" or "k-1".
Term = Callable[[str], str]


class Accumulation(ABC):
    """Turns a series x into X, and back. Order 1 is the running sum."""

    #: The orders that it allows, and how "auto" searches them.
    orders = Number(0, 3)
    search = ORDER

    @abstractmethod
    def apply(self, values: Array, order: Setting, discount: Setting) -> Array:
        """Return the accumulation of the values."""

    @abstractmethod
    def undo(self, accumulated: Array, order: Setting, discount: Setting) -> Array:
        """Return the values whose accumulation this is."""

    def written(self, series: Term, order: float, discount: float) -> str:
        """Return the formula of X(k) for reports, if there is one."""
        return ""

    def written_undone(self, order: float, discount: float) -> str:
        """Return the formula that restores the series from X̂, if there is one."""
        return ""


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

    def written(self, series: Term, order: float, discount: float) -> str:
        return _written_sum(series, order, discount)

    def written_undone(self, order: float, discount: float) -> str:
        return _written_sum("X̂({})".format, -order, discount)


class Weighted(Accumulation):
    """Sums the values after weighing each by its position i, counted from 1."""

    orders = Number(0.01, 3)

    @abstractmethod
    def weights(self, i: Array, order: Setting) -> Array:
        """Return the weight of each position."""

    @abstractmethod
    def written_weight(self, i: str, order: float) -> str:
        """Return the formula of that weight."""

    def n_sums(self, order: Setting) -> Setting:
        """Return how many times the weighted values are summed."""
        return 1

    def apply(self, values: Array, order: Setting, discount: Setting) -> Array:
        weighted = times(self._weights_for(values, order), values)
        return accumulate(weighted, self.n_sums(order), discount)

    def undo(self, accumulated: Array, order: Setting, discount: Setting) -> Array:
        weighted = accumulate(accumulated, -self.n_sums(order), discount)
        return weighted / self._weights_for(accumulated, order)

    def written(self, series: Term, order: float, discount: float) -> str:
        def weighted(time: str) -> str:
            return f"{self.written_weight(time, order)} {series(time)}"

        return _written_sum(weighted, float(self.n_sums(order)), discount)

    def written_undone(self, order: float, discount: float) -> str:
        weighted = _written_sum("X̂({})".format, -float(self.n_sums(order)), discount)
        return f"({weighted})/({self.written_weight('k', order)})"

    def _weights_for(self, values: Array, order: Setting) -> Array:
        return self.weights(np.arange(1.0, values.shape[-1] + 1), order)


@dataclass(frozen=True)
class Conformable(Weighted):
    """Weighs by ``i ** (order - m)`` and sums m times; m is the order rounded up."""

    def weights(self, i: Array, order: Setting) -> Array:
        return i ** (order - self.n_sums(order))

    def written_weight(self, i: str, order: float) -> str:
        return f"{i}^{order - self.n_sums(order):.12g}"

    def n_sums(self, order: Setting) -> Setting:
        return np.ceil(order)


@dataclass(frozen=True)
class Hausdorff(Weighted):
    """Weighs by ``i ** order - (i - 1) ** order``."""

    def weights(self, i: Array, order: Setting) -> Array:
        return i**order - (i - 1) ** order

    def written_weight(self, i: str, order: float) -> str:
        return f"({i}^{order:.12g} - ({i} - 1)^{order:.12g})"


@dataclass(frozen=True)
class Damped(Weighted):
    """Weighs by ``order ** (1 - i)``, so that a lower order favours later values."""

    orders = Number(0.01, 1)
    search = Search(1, (0.5, 0.7, 0.85), step=0.075, low=0.3, high=1, turn=1)

    def weights(self, i: Array, order: Setting) -> Array:
        return order ** (1 - i)

    def written_weight(self, i: str, order: float) -> str:
        return f"{order:.12g}^(1-{i})"


def _written_sum(series: Term, order: float, discount: float) -> str:
    """Write ``(1 - discount B) ** -order`` applied to a series, at the time k."""
    if order == 0:
        return series("k")
    if order == -1:
        kept = "" if discount == 1 else f"{discount:.12g} "
        return f"{series('k')} - {kept}{series('k-1')}"
    choose = "" if order == 1 else f"C(k-i{order - 1:+.12g}, k-i) "
    fade = "" if discount == 1 else f"{discount:.12g}^(k-i) × "
    return f"Σ_(i=1)^k {choose}{fade}{series('i')}"


ACCUMULATIONS: dict[str, Accumulation] = {
    "binomial": Binomial(),
    "conformable": Conformable(),
    "hausdorff": Hausdorff(),
    "damped": Damped(),
}
