"""Extreme learning machines. Rows of data run along the last axis."""

from collections.abc import Callable, Iterable

import numpy as np
from scipy.special import softmax

from skgrey._typing import Array
from skgrey.kernels.arrays import chunks

#: The ridge penalties over which ``alpha="auto"`` averages.
PENALTIES = np.logspace(-8, 3, 45)


def _sigmoid(x: Array) -> None:
    # In place, this is several times quicker than scipy.special.expit.
    np.exp(np.negative(x, out=x), out=x)
    np.reciprocal(np.add(x, 1, out=x), out=x)


#: Each works in place.
ACTIVATIONS: dict[str, Callable[[Array], object]] = {
    "tanh": lambda x: np.tanh(x, out=x),
    "sigmoid": _sigmoid,
    "relu": lambda x: np.maximum(x, 0, out=x),
    "sine": lambda x: np.sin(x, out=x),
    "gaussian": lambda x: np.exp(-np.square(x), out=x),
}


class Fitness:
    """Scores many hidden layers by the ridge regression that each allows.

    Parameters
    ----------
    inputs : (input, row), ending in a row of ones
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
        self.inputs, self.fixed, self.n_targets = inputs, fixed, n_targets
        self.root = None if weights is None else np.sqrt(weights)
        self.total = inputs.shape[1] if weights is None else weights.sum()
        self.activate, self.evidence = ACTIVATIONS[activation], evidence
        self.size = len(penalties) + n_targets
        # The jitter keeps the factorisation alive when hidden units are collinear.
        self.ridge = np.diag(
            np.append(penalties, np.zeros(n_targets)) + 1e-14 * self.size * self.total
        )

    def __call__(self, layers: Array) -> Array:
        """Score ``(layer, hidden, input)`` weights, a cacheful at a time."""
        parts = chunks(
            len(layers), self.size * max(self.size, min(self.inputs.shape[1], 2048))
        )
        return np.concatenate([self._score(self._gram(layers[part])) for part in parts])

    def _gram(self, layers: Array) -> Array:
        n_layers, n_hidden, n_inputs = layers.shape
        by_unit = layers.swapaxes(0, 1).reshape(-1, n_inputs)
        gram = self.ridge
        for rows in chunks(self.inputs.shape[1], 1, 2048):
            inputs = self.inputs[:, rows]
            # With units outermost, all layers' activations are one contiguous block.
            design = np.empty((self.size, n_layers, inputs.shape[1]))
            self.activate(
                np.matmul(
                    by_unit, inputs, out=design[:n_hidden].reshape(len(by_unit), -1)
                )
            )
            design[n_hidden:] = self.fixed[:, None, rows]
            if self.root is not None:
                design *= self.root[rows]
            gram = gram + design.transpose(1, 0, 2) @ design.transpose(1, 2, 0)
        return gram

    def _score(self, gram: Array) -> Array:
        # The factor's last block holds the penalised residuals' sums of squares.
        factor, k = np.linalg.cholesky(gram), self.n_targets
        squares = np.square(factor[:, -k:, -k:]).sum(axis=-1)
        if not self.evidence:
            return squares.sum(axis=-1) / (k * self.total)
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
    triangle = None
    for block in blocks:
        triangle = np.linalg.qr(
            block.T if triangle is None else np.vstack([triangle, block.T]), mode="r"
        )
    assert triangle is not None
    rest = triangle[
        intercept:, intercept:
    ]  # centred, since the intercept is not penalised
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
