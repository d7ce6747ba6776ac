"""Extreme learning machines. Rows of data run along the last axis."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from skgrey._typing import Array
from skgrey.kernels.arrays import CHUNK, chunks

#: The ridge penalties over which ``alpha="auto"`` averages.
PENALTIES = np.logspace(-8, 3, 45)
#: Rows of data scored at a time.
BLOCK = 1024


class Activation(NamedTuple):
    """A function applied in place to sums that were first multiplied by ``gain``."""

    apply: Callable[[Array], object]
    gain: float = 1.0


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


class Fitness:
    """Scores many hidden layers by the ridge regression that each allows.

    Parameters
    ----------
    inputs : (input, row), ending in a constant row for the biases
    fixed : (column, row), the columns that all layers share, ending in the targets
    weights : the rows' weights, or None
    penalties : one for each hidden unit and then for each shared column but the targets
    evidence : score by minus the log marginal likelihood, not the mean squared error
    """

    def __init__(
        self,
        inputs: Array,
        fixed: Array,
        n_targets: int,
        weights: Array | None,
        activation: str,
        penalties: Array,
        evidence: bool,
    ) -> None:
        self.activate, gain = ACTIVATIONS[activation]
        self.n_targets, self.evidence = n_targets, evidence
        self.total = inputs.shape[1] if weights is None else weights.sum()
        root = None if weights is None else np.sqrt(weights)
        fixed = fixed if root is None else fixed * root
        self.blocks = [
            (
                gain * inputs[:, rows],
                fixed[:, rows],
                None if root is None else root[rows],
            )
            for rows in chunks(inputs.shape[1], 1, BLOCK)
        ]
        size, n_rows = len(penalties) + n_targets, min(inputs.shape[1], BLOCK)
        # The jitter keeps the factorisation alive when hidden units are collinear.
        jitter = 1e-14 * size * self.total
        self.shared = np.diag(np.append(penalties, np.zeros(n_targets)) + jitter)
        self.shared[-len(fixed) :, -len(fixed) :] += fixed @ fixed.T
        self.n_layers = int(np.clip(4 * CHUNK // (size * max(size, n_rows)), 1, 100))
        self.products = np.zeros((self.n_layers, size, size))
        self.buffer = np.empty(self.n_layers * size * n_rows)

    def __call__(self, layers: Array) -> Array:
        """Score ``(layer, hidden, input)`` weights, a cacheful at a time."""
        scores = np.empty(len(layers))
        for part in chunks(len(layers), 1, self.n_layers):
            scores[part] = self._score(self._gram(layers[part]))
        return scores

    def _gram(self, layers: Array) -> Array:
        """Return the lower triangle of each layer's penalised Gram matrix."""
        n_layers, n_hidden, n_inputs = layers.shape
        units, gram = layers.reshape(-1, n_inputs), self.shared
        products = self.products[:n_layers]
        for inputs, fixed, root in self.blocks:
            hidden = self.buffer[: len(units) * inputs.shape[1]].reshape(len(units), -1)
            self.activate(np.matmul(units, inputs, out=hidden))
            if root is not None:
                hidden *= root
            by_layer = hidden.reshape(n_layers, n_hidden, -1)
            np.matmul(by_layer, by_layer.mT, out=products[:, :n_hidden, :n_hidden])
            products[:, n_hidden:, :n_hidden] = (
                (hidden @ fixed.T).reshape(n_layers, n_hidden, -1).mT
            )
            gram = gram + products
        return gram

    def _score(self, gram: Array) -> Array:
        # The factor's last block holds the penalised residuals' sums of squares.
        factor, k = np.linalg.cholesky(gram), self.n_targets
        last = factor[:, -k:, -k:]
        if not self.evidence:
            return np.einsum("lij,lij->l", last, last) / (k * self.total)
        squares = np.vecdot(last, last)
        volume = np.log(np.einsum("lii->li", factor)[:, :-k]).sum(axis=-1)
        return (self.total - 1) / 2 * np.log(squares).mean(axis=-1) + volume


def read_out(
    blocks: Iterable[Array],
    n_targets: int,
    total: float,
    intercept: bool,
    alpha: float | None,
) -> tuple[Array, Array]:
    """Return output weights ``(column, target)`` and each target's penalty.

    Blocks are weighted ``(column, row)`` arrays, with the intercept first and the
    targets last. Penalty 0 is the pseudo-inverse. Without one, the solutions for all
    of PENALTIES are averaged by their marginal likelihood.
    """
    stacked: list[Any] = []
    for block in blocks:
        stacked = [np.linalg.qr(np.vstack([*stacked, block.T]), mode="r")]
    (triangle,) = stacked
    # Leaving out the intercept centres the rest, so it is not penalised.
    rest = triangle[intercept:, intercept:]
    design, targets = rest[:, :-n_targets], rest[:, -n_targets:]
    left, singular, right = np.linalg.svd(design, full_matrices=False)
    shares = left.T @ targets
    penalties = PENALTIES if alpha is None else np.array([alpha])
    kept = singular > 1e-11 * np.abs(triangle).max()
    gains = np.divide(
        singular,
        singular**2 + penalties[:, None],
        where=kept,
        out=np.zeros((len(penalties), len(kept))),
    )

    posterior = np.ones((1, n_targets))
    if alpha is None:
        squares = (
            np.square(targets - left @ shares).sum(axis=0)
            + (1 - gains * singular) @ shares**2
        )
        volume = np.log1p(singular**2 / penalties[:, None]).sum(axis=1, keepdims=True)
        posterior = softmax(
            -(max(total - 1, 1) * np.log(squares + 1e-300) + volume) / 2, axis=0
        )
    coef = right.T @ (gains.T @ posterior * shares)
    if intercept:
        top = triangle[0]
        coef = np.vstack([(top[-n_targets:] - top[1:-n_targets] @ coef) / top[0], coef])
    return coef, penalties[posterior.argmax(axis=0)]
