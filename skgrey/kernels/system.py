"""MGM(1,m): ``X' = A X + b + c t`` for ``(series, variable, time)`` values."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import expm

from skgrey._typing import Array
from skgrey.kernels.accumulation import accumulate, background
from skgrey.kernels.arrays import magnitude
from skgrey.kernels.least_squares import least_squares


@dataclass(frozen=True, eq=False)
class System:
    #: Each equation's row of A, then its b and c, as ``(series, variable, term)``.
    coef: Array
    #: The first values and the typical sizes, as ``(series, variable, 1)``.
    start: Array
    sizes: Array

    @property
    def units(self) -> Array:
        """The sizes of the variables, with 1 and t as two further ones."""
        return np.concatenate([self.sizes, np.ones((len(self.sizes), 2, 1))], axis=1)

    @cached_property
    def step(self) -> Array:
        """The matrix of one step, in those units."""
        n_series, m, _ = self.coef.shape
        rates = np.zeros((n_series, m + 2, m + 2))
        rates[:, :m] = self.coef * self.units.mT / self.sizes
        rates[:, -1, -2] = 1
        usable = np.isfinite(rates).all(axis=(1, 2), keepdims=True)
        return np.where(usable, expm(np.where(usable, rates, 0)), np.nan)

    def path(self, n_times: int) -> Array:
        """Return the fitted values followed by the forecasts."""
        return march(self.step, self.start / self.sizes, n_times) * self.sizes

    def of_row(self, row: int) -> "System":
        return System(self.coef[[row]], self.start[[row]], self.sizes[[row]])


def march(step: Array, start: Array, n_times: int) -> Array:
    """Repeat a step from the first values, and restore the series."""
    n_series, m, _ = start.shape
    states = [np.ones((n_series, m + 2, 1))]
    states[0][:, :m] = start
    for _ in range(n_times - 1):
        states.append(step @ states[-1])
    return accumulate(np.concatenate(states, axis=-1)[:, :m], -1)


def fit_system(values: Array, terms: Array) -> System:
    """Fit by least squares; ``terms`` marks the coefficients that are not held at 0."""
    m, n = values.shape[1:]
    z = background(accumulate(values))
    regressors = [*z[:, :, None].swapaxes(0, 1), np.ones(n - 1), np.arange(2.0, n + 1)]
    simplest_first = [m, m + 1, *range(m)]
    columns = {str(j): terms[:, j, None] * regressors[j] for j in simplest_first}
    found = least_squares(columns, values[..., 1:])
    coef = np.concatenate([found[str(j)] for j in range(m + 2)], axis=-1)
    return System(coef, values[..., :1], magnitude(values))
