"""MGM(1,m): ``X' = A X + b + c t`` for ``(series, variable, time)`` values."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.accumulation import accumulate, background
from skgrey.kernels.arrays import magnitude
from skgrey.kernels.least_squares import least_squares

#: Enough to reach rounding error for a matrix of norm 1/2.
N_TERMS = 13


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
        return exponential(rates)

    def path(self, n_times: int) -> Array:
        """Return the fitted values followed by the forecasts."""
        return march(self.step, self.start / self.sizes, n_times) * self.sizes

    def of_row(self, row: int) -> "System":
        return System(self.coef[[row]], self.start[[row]], self.sizes[[row]])


def exponential(matrices: Array) -> Array:
    """Return each matrix's exponential, by Taylor's series of a small fraction of it.

    SciPy's takes a batch one matrix at a time, which is several times slower.
    """
    sizes = np.abs(matrices).sum(axis=-1).max(axis=-1)
    _, n_halvings = np.frexp(2 * np.maximum(sizes, 0.25))
    small = np.ldexp(matrices, -n_halvings[:, None, None])
    # Leaving out the identity keeps the digits that squaring would magnify.
    growth = small / N_TERMS
    for term in range(N_TERMS - 1, 0, -1):
        growth = (small + small @ growth) / term
    for done in range(n_halvings.max()):
        unfinished = n_halvings > done
        own = growth[unfinished]
        growth[unfinished] = 2 * own + own @ own
    return growth + np.eye(matrices.shape[-1])


def march(step: Array, start: Array, n_times: int) -> Array:
    """Repeat a step from the first values, and restore the series."""
    n_series, m, _ = start.shape
    states = np.ones((n_series, m + 2, 1))
    states[:, :m] = start
    leap = step
    while states.shape[-1] < n_times:  # each pass doubles the times that are known
        later = leap @ states[..., : n_times - states.shape[-1]]
        states = np.concatenate([states, later], axis=-1)
        leap = leap @ leap
    return accumulate(states[:, :m], -1)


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
