"""Equations with drivers.

Each takes the target ``(..., time)``, drivers that are already delayed
``(..., driver, time)``, and ``first``, the position at which the sample starts.
Earlier positions serve only as history, and paths repeat the target there.
"""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.kernels.accumulation import accumulate, background
from skgrey.kernels.arrays import join
from skgrey.kernels.grades import mean_relative_error
from skgrey.kernels.least_squares import least_squares
from skgrey.kernels.responses import difference_step, exact_step, exprel, recur


class DriverEquation(Protocol):
    def fit(self, y: Array, drivers: Array, first: Array) -> Coefficients: ...

    def path(self, coef: Coefficients, y: Array, drivers: Array, first: Array) -> Array:
        """Return the fit and the forecasts, as far as the drivers reach."""

    def score(self, y: Array, drivers: Array, first: Array, moved: Array) -> Array:
        """Score lags, of which ``moved`` differ from the expected ones."""


def since(first: Array, values: Array) -> Array:
    """Zero the values before the sample."""
    return np.where(np.arange(values.shape[-1]) >= first, values, 0.0)


@dataclass(frozen=True)
class Driven:
    """GM(1,N): ``x + a z = sum b_i X_i``. Without drivers it is GM(1,1)."""

    response: str = "recursion"
    constant: ClassVar[bool] = False

    def inputs(self, accumulated: Array) -> Array:
        return accumulated[..., 1:]

    def fit(self, y: Array, drivers: Array, first: Array) -> Coefficients:
        y, n = since(first, y), y.shape[-1]
        inputs = self.inputs(accumulate(since(first[..., None], drivers[..., :n])))
        columns = {"u": np.ones(n - 1)} if self.constant or not inputs.shape[-2] else {}
        columns["a"] = -background(accumulate(y))
        columns |= {f"b{i}": inputs[..., i, :] for i in range(inputs.shape[-2])}
        return least_squares(
            {k: since(first, v) for k, v in columns.items()}, since(first, y[..., 1:])
        )

    def path(self, coef: Coefficients, y: Array, drivers: Array, first: Array) -> Array:
        accumulated = accumulate(since(first[..., None], drivers))
        force = coef.get("u", 0.0) + np.zeros(drivers.shape[-1])
        for i in range(drivers.shape[-2]):
            force = force + coef[f"b{i}"] * accumulated[..., i, :]
        start = np.take_along_axis(y, first, axis=-1)
        k = np.arange(drivers.shape[-1]) - first
        if self.response == "approximate":  # as if the drivers' sums stood still
            decay = -coef["a"] * k
            curve = since(first, start * np.exp(decay) + force * k * exprel(decay))
        else:
            decay, drive = self.step(coef["a"], force, drivers.shape[-2])
            drive = np.where(k == 0, start, since(first, join(np.zeros(1), drive)))
            curve = recur(drive[..., :1], decay, drive[..., 1:], drivers.shape[-1] - 1)
        path = accumulate(curve, -1)
        n = y.shape[-1]
        path[..., :n] = np.where(k[..., :n] <= 0, y, path[..., :n])
        return path

    def step(self, a: Array, force: Array, n_drivers: int) -> tuple[Array, Array]:
        if not n_drivers:
            return exact_step(a, force[..., 1:])
        return difference_step(a, force[..., 1:], 0.5)

    def score(self, y: Array, drivers: Array, first: Array, moved: Array) -> Array:
        path = self.path(self.fit(y, drivers, first), y, drivers, first)
        return mean_relative_error(since(first + 1, y), path)


class Convolved(Driven):
    """GMC(1,N): ``x + a z = sum b_i z_i + u``, solved by the convolution integral."""

    constant = True

    def inputs(self, accumulated: Array) -> Array:
        return background(accumulated)

    def step(self, a: Array, force: Array, n_drivers: int) -> tuple[Array, Array]:
        return exact_step(a, force[..., :-1], np.diff(force))
