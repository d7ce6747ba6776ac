"""What all grey equations share: accumulate, regress, respond, restore."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from skgrey._typing import Array, Coefficients, Setting
from skgrey.kernels.accumulation import accumulate, background
from skgrey.kernels.arrays import dot, magnitude
from skgrey.kernels.least_squares import least_squares
from skgrey.kernels.responses import difference_step, exact_step, recur


@dataclass(frozen=True, eq=False)
class Equation(ABC):
    """A grey equation and its settings.

    Besides the regression's coefficients, a fit holds the constants that pin the
    response down. Their names begin with an underscore.
    """

    formula: ClassVar[str]

    order: Setting = 1.0
    discount: Setting = 1.0
    background: Setting = 0.5
    power: Setting = 0.0
    initial: str = "first"
    response: str = "continuous"

    @abstractmethod
    def regression(self, accumulated: Array) -> tuple[dict[str, Array], Array]:
        """Return the named columns, simplest first, and the target."""

    @abstractmethod
    def constants(self, coef: Coefficients, accumulated: Array) -> Coefficients:
        """Return the constants of integration."""

    @abstractmethod
    def respond(self, coef: Coefficients, n_known: int, n_ahead: int) -> Array:
        """Return the accumulated curve over the sample and beyond."""

    def fit(self, values: Array) -> Coefficients:
        accumulated = accumulate(values, self.order, self.discount)
        coef = least_squares(*self.regression(accumulated))
        return coef | self.constants(coef, accumulated)

    def path(self, coef: Coefficients, n_known: int, n_ahead: int) -> Array:
        """Return the fitted values followed by the forecasts."""
        accumulated = self.respond(coef, n_known, n_ahead)
        return accumulate(accumulated, -self.order, self.discount)

    def z(self, accumulated: Array) -> Array:
        return background(accumulated, self.background)

    def take(self, index: object) -> Self:
        """Index the settings that differ between series."""
        arrays = {k: v for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        return replace(self, **{k: v[index] for k, v in arrays.items()})  # type: ignore[arg-type, call-overload]


class FirstOrder(Equation):
    """An equation whose response obeys ``X(k+1) = decay X(k) + drive(k)``."""

    @abstractmethod
    def step(self, coef: Coefficients, k: Array) -> tuple[Array, Array]:
        """Return the decay, and the drive from each time k to the next."""

    def solve(
        self, a: Array, force: Array, slope: Array | None = None
    ) -> tuple[Array, Array]:
        """Step ``x + a z = force`` by the chosen response; force rises by slope."""
        if self.response == "continuous":
            return exact_step(a, force, slope)
        return difference_step(
            a, force if slope is None else force + slope, self.background
        )

    def constants(self, coef: Coefficients, accumulated: Array) -> Coefficients:
        if self.initial == "first":
            return {"_start": accumulated[..., :1]}
        # The response is linear in its start, so other conditions solve for that.
        n_steps = accumulated.shape[-1] - 1
        decay, drive = self.step(coef, np.arange(1.0, n_steps + 1))
        free = recur(1.0, decay, 0.0, n_steps)
        rest = accumulated - recur(0.0, decay, drive, n_steps)
        # If the start must cancel something this much larger, rounding would decide.
        rest[np.abs(rest) > 1e6 * magnitude(accumulated)] = np.nan
        if self.initial == "last":
            return {"_start": rest[..., -1:] / free[..., -1:]}
        return {"_start": dot(rest, free) / dot(free, free)}

    def respond(self, coef: Coefficients, n_known: int, n_ahead: int) -> Array:
        k = np.arange(1.0, n_known + n_ahead)
        return recur(coef["_start"], *self.step(coef, k), len(k))
