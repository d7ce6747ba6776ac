"""Difference equations in the accumulation."""

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.equations import _solutions as solutions
from skgrey.equations._equation import Regression
from skgrey.equations._first_order import FirstOrder, Step
from skgrey.equations._forcing import (
    Constant,
    Drivers,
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
from skgrey.equations._solutions import Solved
from skgrey.kernels.arrays import NOISE
from skgrey.kernels.least_squares import least_squares


class Discrete(FirstOrder):
    """``X(k+1) = p X(k) + f(k)``, iterated. By default, DGM(1,1).

    Parameters
    ----------
    forcing : tuple of Forcing, default=(Constant("q"),)
        The terms of f, the simplest last.
    order, discount, initial
        As in :class:`skgrey.GM11`.

    Examples
    --------
    >>> from skgrey import GreyForecaster
    >>> from skgrey.equations import Discrete
    >>> GreyForecaster(Discrete()).fit([1, 2, 4, 8]).predict(fh=[1]).round(6)
    array([16.])
    """

    forcing: tuple[Forcing, ...] = (Constant("q"),)

    @property
    def formula(self) -> str:
        return "X(k+1) = {p} X(k) + " + written_exactly(self.forcing)

    def regression(self, accumulated: Sample) -> Regression:
        columns: dict[str, Array] = {}
        for term in reversed(self.forcing):
            columns |= term.values(accumulated, accumulated.length - 1)
        columns["p"] = accumulated.values[..., :-1]
        return Regression(columns, accumulated.values[..., 1:])

    def coefficients(self, accumulated: Sample) -> Coefficients:
        # Regressing the increment makes p = 1, not 0, the answer when X is constant.
        columns = self.regression(accumulated).columns
        coef = least_squares(columns, accumulated.increments)
        return coef | {"p": coef["p"] + 1}

    def step(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Step:
        return Step(coef["p"], force_at(self.forcing, coef, accumulated, n_times - 1))

    def roles(self) -> dict[str, str]:
        return {"p": "step_coefficient"} | roles_of(self.forcing)

    def step_ratio(self, coef: dict[str, float]) -> float | None:
        return coef["p"] if self.sums_plainly and is_constant(self.forcing) else None

    def solution(self, fit: Solved) -> list[Formula]:
        if is_constant(self.forcing):
            constant = sum(fit.coef[name] for name in roles_of(self.forcing))
            if closed := solutions.geometric_solution(fit, fit.coef["p"], constant):
                return closed
        return solutions.recursion(fit, self.formula.replace("X(", "X̂("))


class Concurrent(Discrete):
    """``X(k) = p X(k-1) + f(k)``, in which drivers act at once. By default, DGM(1,N).

    Parameters
    ----------
    forcing : tuple of Forcing, default=(Drivers("b"), Constant("c"))
    order, discount, initial
        As in :class:`skgrey.GM11`.

    Examples
    --------
    >>> from skgrey.equations import Concurrent
    >>> Concurrent().formula
    'X(k) = {p} X(k-1) + [{b#} X#(k)] + {c}'
    """

    forcing: tuple[Forcing, ...] = (Drivers("b"), Constant("c"))

    @property
    def formula(self) -> str:
        return "X(k) = {p} X(k-1) + " + written(self.forcing)

    def regression(self, accumulated: Sample) -> Regression:
        columns = regressors(self.forcing, accumulated, accumulated.length)
        columns["p"] = accumulated.values[..., :-1]
        return Regression(columns, accumulated.values[..., 1:])

    def is_unstable(self, coef: Coefficients) -> Array | bool:
        return self.uses_drivers & (np.abs(coef["p"][..., 0]) > 1 + NOISE)

    def step(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Step:
        return Step(
            coef["p"], regressed_force(self.forcing, coef, accumulated, n_times)
        )

    solution = Discrete.solution
    step_ratio = Discrete.step_ratio
