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

    @cached_property
    def _step(self) -> Array:
        """Return the matrix of one step, with 1 and t as two further variables."""
        n_series, m, _ = self.coef.shape
        units = np.concatenate([self.sizes, np.ones((n_series, 2, 1))], axis=1)
        rates = np.zeros((n_series, m + 2, m + 2))
        rates[:, :m] = self.coef * units.mT / self.sizes
        rates[:, -1, -2] = 1
        usable = np.isfinite(rates).all(axis=(1, 2), keepdims=True)
        return np.where(usable, expm(np.where(usable, rates, 0)), np.nan)

    def path(self, n_times: int) -> Array:
        """Return the fitted values followed by the forecasts."""
        n_series, m, _ = self.coef.shape
        states = [np.ones((n_series, m + 2, 1))]
        states[0][:, :m] = self.start / self.sizes
        for _ in range(n_times - 1):
            states.append(self._step @ states[-1])
        accumulated = np.concatenate(states, axis=-1)[:, :m] * self.sizes
        return accumulate(accumulated, -1)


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
