"""The hidden units' activation functions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from skgrey._typing import Array


class Activation(NamedTuple):
    """A function applied in place to sums that were first multiplied by ``gain``."""

    apply: Callable[[Array], object]
    gain: float = 1.0

    def units(self, weights: Array, inputs: Array) -> Array:
        """Return the ``(..., unit, row)`` outputs for ``(..., input, row)`` inputs."""
        sums = self.gain * weights @ inputs
        self.apply(sums)
        return sums


def _falling_sigmoid(x: Array) -> None:
    # This is several times quicker than scipy.special.expit.
    np.exp2(x, out=x)
    x += 1.0
    np.divide(1.0, x, out=x)


ACTIVATIONS = {
    "tanh": Activation(lambda x: np.tanh(x, out=x)),
    "sigmoid": Activation(_falling_sigmoid, -np.log2(np.e)),
    "relu": Activation(lambda x: np.maximum(x, 0, out=x)),
    "sine": Activation(lambda x: np.sin(x, out=x)),
    "gaussian": Activation(lambda x: np.exp(-np.square(x), out=x)),
}
