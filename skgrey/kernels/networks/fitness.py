"""Scoring the hidden layers that a swarm proposes. Rows run along the last axis."""

from typing import NamedTuple

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import CHUNK, chunks
from skgrey.kernels.networks.activations import ACTIVATIONS

#: Rows of data scored at a time.
BLOCK = 1024
#: The most layers scored at a time.
MAX_LAYERS = 100


class _Block(NamedTuple):
    """Some rows of the data."""

    inputs: Array
    fixed: Array
    root_weights: Array | None


class Fitness:
    """Scores many hidden layers by the ridge regression that each allows.

    Parameters
    ----------
    inputs : (input, row), ending in a constant row for the biases
    fixed : (column, row), the columns that all layers share, ending in the targets
    weights : the rows' weights, whose sum is taken as the number of observations
    penalties : one for each hidden unit and then for each shared column but the targets
    evidence : score by minus the log marginal likelihood, not the mean squared error
    """

    def __init__(
        self,
        inputs: Array,
        fixed: Array,
        *,
        n_targets: int,
        weights: Array,
        activation: str,
        penalties: Array,
        evidence: bool,
    ) -> None:
        self._activate, gain = ACTIVATIONS[activation]
        self._n_targets = n_targets
        self._evidence = evidence
        self._total = weights.sum()

        roots = np.sqrt(weights)
        fixed = fixed * roots
        weighted = (weights != 1).any()
        self._blocks = [
            _Block(
                (gain * inputs[:, rows]).astype(np.float32),
                fixed[:, rows],
                roots[rows] if weighted else None,
            )
            for rows in chunks(len(weights), 1, BLOCK)
        ]
        self._shared = self._shared_gram(fixed, penalties)

        size = len(self._shared)
        n_rows = min(len(weights), BLOCK)
        fit_in_cache = 4 * CHUNK // (size * max(size, n_rows))
        self._n_layers = int(np.clip(fit_in_cache, 1, MAX_LAYERS))
        self._products = np.zeros((self._n_layers, size, size))
        self._buffer = np.empty(self._n_layers * size * n_rows)
        self._sums = np.empty_like(self._buffer, np.float32)

    def __call__(self, layers: Array) -> Array:
        """Score ``(layer, hidden, input)`` weights, a cacheful at a time."""
        scores = np.empty(len(layers))
        for part in chunks(len(layers), 1, self._n_layers):
            scores[part] = self._score(self._gram(layers[part]))
        return scores

    def _shared_gram(self, fixed: Array, penalties: Array) -> Array:
        """Return the part of the penalised Gram matrix that no layer changes."""
        diagonal = np.append(penalties, np.zeros(self._n_targets))
        # The jitter keeps the factorisation alive when hidden units are collinear.
        jitter = 1e-14 * len(diagonal) * self._total
        gram = np.diag(diagonal + jitter)
        gram[-len(fixed) :, -len(fixed) :] += fixed @ fixed.T
        return gram

    def _gram(self, layers: Array) -> Array:
        """Return the lower triangle of each layer's penalised Gram matrix."""
        n_layers, n_hidden, n_inputs = layers.shape
        units = layers.reshape(-1, n_inputs).astype(np.float32)
        products = self._products[:n_layers]
        gram = self._shared
        for block in self._blocks:
            hidden = self._hidden(units, block)
            by_layer = hidden.reshape(n_layers, n_hidden, -1)
            np.matmul(by_layer, by_layer.mT, out=products[:, :n_hidden, :n_hidden])
            with_fixed = (hidden @ block.fixed.T).reshape(n_layers, n_hidden, -1)
            products[:, n_hidden:, :n_hidden] = with_fixed.mT
            gram = gram + products
        return gram

    def _hidden(self, units: Array, block: _Block) -> Array:
        """Return the weighted ``(unit, row)`` activations, in the shared buffer."""
        shape = len(units), block.inputs.shape[1]
        size = shape[0] * shape[1]
        # Single precision halves the time, and rounds by less than the jitter adds.
        sums = np.matmul(units, block.inputs, out=self._sums[:size].reshape(shape))
        self._activate(sums)
        hidden = self._buffer[:size].reshape(shape)
        hidden[:] = sums
        if block.root_weights is not None:
            hidden *= block.root_weights
        return hidden

    def _score(self, gram: Array) -> Array:
        n_targets = self._n_targets
        factor = np.linalg.cholesky(gram)
        # The factor's last block holds the penalised residuals' sums of squares.
        last = factor[:, -n_targets:, -n_targets:]
        if not self._evidence:
            return np.einsum("lij,lij->l", last, last) / (n_targets * self._total)
        misfit = np.log(np.vecdot(last, last)).mean(axis=-1)
        diagonal = np.einsum("lii->li", factor)
        volume = np.log(diagonal[:, :-n_targets]).sum(axis=-1)
        return (self._total - 1) / 2 * misfit + volume
