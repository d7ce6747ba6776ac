"""Turning a table into what the hidden units and the direct links see."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import ratio
from skgrey.kernels.networks.bends import Bends
from skgrey.kernels.networks.scaling import Scaling

#: Beyond its range, an input is followed for this many ranges, and levels off within
#: as many again.
REACH = 1.0


class Inputs(NamedTuple):
    """Scaled ``(input, row)`` tables."""

    #: What the hidden units see; it ends in a row of ones, for the biases.
    hidden: Array
    #: What the direct links see.
    direct: Array


@dataclass(frozen=True, eq=False)
class PlainEncoder:
    """Scales the inputs, and no more."""

    scaling: Scaling

    def __call__(self, X: Array) -> Inputs:
        hidden = _with_ones(self.scaling.apply(X))
        return Inputs(hidden, hidden[:-1])

    def held_back(self, X: Array) -> Array:
        """Return zeros, since no input is reined in."""
        return np.zeros_like(X)


@dataclass(frozen=True, eq=False)
class BendingEncoder:
    """Reins in far inputs, and bends skewed ones for the hidden units."""

    bends: Bends
    hidden_scaling: Scaling
    direct_scaling: Scaling

    @classmethod
    def fit(cls, X: Array, weights: Array, minmax: bool) -> Self:
        bends = Bends.of_inputs(X)
        direct = Scaling.standard(X, weights)
        bent = bends.apply(X) * (direct.gain > 0)
        hidden = Scaling.minmax(bent) if minmax else Scaling.standard(bent, weights)
        return cls(bends, hidden, direct)

    def __call__(self, X: Array) -> Inputs:
        near = self._rein_in(X)
        hidden = self.hidden_scaling.apply(self.bends.apply(near))
        return Inputs(_with_ones(hidden), self.direct_scaling.apply(near).T)

    def held_back(self, X: Array) -> Array:
        """Return by how many standard deviations each input is reined in."""
        return (X - self._rein_in(X)) * self.direct_scaling.gain

    def _rein_in(self, X: Array) -> Array:
        low = self.bends.start
        reach = REACH * self.bends.span
        followed = X.clip(low - reach, low + self.bends.span + reach)
        return followed + reach * np.tanh(ratio(X - followed, reach))


def _with_ones(scaled: Array) -> Array:
    inputs = np.ones((scaled.shape[1] + 1, len(scaled)))
    inputs[:-1] = scaled.T
    return inputs
