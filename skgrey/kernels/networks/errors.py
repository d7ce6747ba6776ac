"""How far a combination of forecasts tends to miss. Members are ``(row, member)``."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
from scipy.special import stdtrit

from skgrey._typing import Array
from skgrey.kernels.arrays import ratio
from skgrey.kernels.networks.repeats import merge_repeats
from skgrey.kernels.networks.ridge import normalise

#: The sizes of the three sources of variance that are tried, relative to one another.
MIXES = np.array(list(product([1.0], [0, 0.3, 3, 30, 300], [0, 0.3, 3])))
#: More rows than this would not change the result.
MAX_ROWS = 10_000


@dataclass(frozen=True, eq=False)
class Errors:
    """Student's t, whose variance grows with the members' size and disagreement."""

    #: The variance that each of the three sources adds, per unit of it.
    coef: Array
    n_left: int

    @classmethod
    def fit(
        cls,
        members: Array,
        y: Array,
        weights: Array,
        combine: Callable[[Array], Array],
        n_fitted: int,
    ) -> Self:
        """Average MIXES by likelihood, for a combination with ``n_fitted`` weights."""
        rows = slice(None, None, 1 + len(y) // MAX_ROWS)
        members, y, weights = merge_repeats(members[rows], y[rows], weights[rows])
        shares = weights / weights.sum()
        squares = np.square(y - combine(members))
        n_left = max(len(y) - n_fitted, 1)

        sources = _sources(members)
        mixes = ratio(MIXES, sources @ shares)
        shapes = mixes @ sources
        sizes = (squares / shapes) @ shares
        misfit = np.log(sizes + 1e-300) + np.log(shapes) @ shares
        posterior, _ = normalise(-n_left / 2 * misfit, axis=0)
        # Fitting shrinks the errors on the training rows, and adds to those on others.
        optimism = (len(y) + n_fitted) / n_left
        return cls(optimism * (posterior * sizes) @ mixes, n_left)

    def std(self, members: Array) -> Array:
        return np.sqrt(self.coef @ _sources(members))

    def quantile(self, coverage: float) -> float:
        """Return how many standard errors either side hold this share of outcomes."""
        return float(stdtrit(self.n_left, (1 + coverage) / 2))


def _sources(members: Array) -> Array:
    """Return a constant, the members' squared mean, and their variance."""
    constant = np.ones(len(members))
    return np.array([constant, members.mean(axis=1) ** 2, members.var(axis=1)])
