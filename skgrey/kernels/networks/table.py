"""What an extreme learning machine is trained on, and with which settings."""

from typing import NamedTuple, Self

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.networks.repeats import distinct_columns
from skgrey.kernels.networks.scaling import Scaling


class Table(NamedTuple):
    """Distinct training rows, with ``(row, target)`` targets."""

    X: Array
    y: Array
    #: They average 1: the marginal likelihood takes their sum as the number of rows.
    weights: Array

    @classmethod
    def of(cls, X: Array, y: Array, weights: Array) -> Self:
        return cls(X, y, weights / weights.mean())

    @property
    def capped_weights(self) -> Array:
        """The weights for scaling, where a few heavy rows would shrink the spread."""
        return np.minimum(self.weights, np.median(self.weights))

    def take(self, rows: Array) -> Self:
        return self.of(self.X[rows], self.y[rows], self.weights[rows])

    def sample(self, n_rows: int | None, rng: np.random.Generator) -> Self:
        """Return at most this many rows, drawn at random."""
        if n_rows is None or len(self.y) <= n_rows:
            return self
        return self.take(rng.choice(len(self.y), n_rows, replace=False))

    def columns(self, columns: Array) -> Self:
        return self._replace(X=self.X[:, columns])

    def distinct_columns(self) -> Array:
        """Return the columns of X that are neither constant nor copies."""
        scaling = Scaling.standard(self.X, np.ones(len(self.X)))
        return distinct_columns(scaling.apply(self.X))


class Options(NamedTuple):
    """The settings of the network."""

    activation: str = "tanh"
    #: None averages over penalties.
    alpha: float | None = None
    direct_links: bool = True
    minmax: bool = False


class Swarms(NamedTuple):
    """The size of the search."""

    n_swarms: int
    #: The units that each swarm moves.
    n_hidden: int
    n_particles: int = 1
    n_iter: int = 0
    max_rows: int | None = None
