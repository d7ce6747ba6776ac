"""The fixed part of an extreme learning machine: from a table to read-out columns."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import sparray

from skgrey._typing import Array
from skgrey.kernels.arrays import CHUNK, chunks
from skgrey.kernels.networks.activations import ACTIVATIONS
from skgrey.kernels.networks.encoders import BendingEncoder, PlainEncoder


@dataclass(frozen=True, eq=False)
class Layer:
    """Gives the read-out's columns: any intercept, the hidden units, the links."""

    encoder: PlainEncoder | BendingEncoder
    #: ``(unit, input)``, ending in the biases.
    weights: Array
    activation: str
    #: ``(link, input)``
    links: Array | sparray
    intercept: bool

    def designs(self, X: Array) -> Iterator[tuple[slice, Array]]:
        """Yield ``(column, row)`` designs for some rows at a time, to bound memory."""
        width = len(self.weights) + self.links.shape[0]
        block_size = max(16 * CHUNK, 4 * width**2)
        for rows in chunks(len(X), width, block_size):
            inputs = self.encoder(X[rows])
            hidden = self._activate(self._gained @ inputs.hidden)
            ones = inputs.hidden[-1:][: int(self.intercept)]
            yield rows, np.vstack([ones, hidden, self.links @ inputs.direct])

    def effects(self, X: Array, coef: Array) -> Array:
        """Return the variance that each input adds to each output.

        That is the variance of the change when the input is held at its mean.
        ``coef`` is ``(column, output)``, and the result ``(input, output)``.
        """
        inputs = self.encoder(X)
        of_units, of_links = np.split(coef[int(self.intercept) :], [len(self.weights)])
        slopes = self.links.T @ of_links
        sums = self._gained @ inputs.hidden
        outputs = of_units.T @ self._activate(sums.copy())
        deviations = inputs.hidden - inputs.hidden.mean(axis=1, keepdims=True)
        effects = np.empty_like(slopes)
        for part in chunks(len(slopes), sums.size):
            shifts = self._gained.T[:-1][part, :, None] * deviations[:-1][part, None]
            change = outputs - of_units.T @ self._activate(sums - shifts)
            change += slopes[part, :, None] * inputs.direct[part, None]
            effects[part] = change.var(axis=-1)
        return effects

    @property
    def _gained(self) -> Array:
        return ACTIVATIONS[self.activation].gain * self.weights

    def _activate(self, sums: Array) -> Array:
        ACTIVATIONS[self.activation].apply(sums)
        sums /= np.sqrt(len(self.weights))
        return sums
