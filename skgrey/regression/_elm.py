"""The extreme learning machine."""

from collections.abc import Iterator
from math import isqrt
from typing import Any

import numpy as np
from sklearn.utils import Tags

from skgrey._checks import Number, Whole
from skgrey._typing import Array
from skgrey.kernels.arrays import CHUNK, NOISE, chunks
from skgrey.kernels.networks.elm import ACTIVATIONS, read_out
from skgrey.limits import MAX_HIDDEN
from skgrey.regression._base import BaseRegressor, generator

# These were chosen on the tuning tables of benchmarks/regression.py.
BIAS_RANGE = 2.0
#: The size of the direct links' prior, relative to the hidden layer's.
LINK_SCALE = 0.3


class ELMRegressor(BaseRegressor):
    """An extreme learning machine: a random hidden layer and a ridge read-out.

    Parameters
    ----------
    n_hidden : int or "auto", default="auto"
        "auto" is the paper's ``sqrt(inputs + outputs) + q``, rounded down, with q = 10.
    activation : {"tanh", "sigmoid", "relu", "sine", "gaussian"}, default="tanh"
    alpha : float or "auto", default="auto"
        The ridge penalty. 0 is the pseudo-inverse. "auto" averages over penalties by
        their marginal likelihood.
    direct_links : bool, default=True
        Give the read-out an intercept and the inputs themselves, so that it can
        follow a trend beyond the training range.
    scaling : {"standard", "minmax"}, default="standard"
        Standardise the inputs and shrink the weights by their number, or scale them
        to [0, 1] with weights in [-1, 1], as the paper does.
    random_state : int, RandomState or Generator, optional

    Attributes
    ----------
    n_hidden_ : int
    hidden_weights_ : array of shape (n_hidden, n_features + 1)
        On the scaled inputs; the last column holds the biases.
    alpha_ : float or array
        The most likely penalty, for each target.
    n_features_in_ : int
    feature_names_in_ : array of str

    Examples
    --------
    >>> from skgrey import ELMRegressor
    >>> years = [[year] for year in range(2011, 2019)]
    >>> y = [2.1, 2.9, 4.2, 4.8, 6.3, 6.9, 8.2, 8.8]
    >>> ELMRegressor(random_state=0).fit(years, y).predict([[2019]]).round()
    array([10.])
    """

    _rules = {
        "n_hidden": (Whole(1, MAX_HIDDEN), "auto"),
        "activation": tuple(ACTIVATIONS),
        "alpha": (Number(0), "auto"),
        "direct_links": (True, False),
        "scaling": ("standard", "minmax"),
    }

    def __init__(
        self,
        n_hidden: int | str = "auto",
        *,
        activation: str = "tanh",
        alpha: float | str = "auto",
        direct_links: bool = True,
        scaling: str = "standard",
        random_state: Any = None,
    ) -> None:
        self.n_hidden, self.activation, self.alpha = n_hidden, activation, alpha
        self.direct_links, self.scaling, self.random_state = (
            direct_links,
            scaling,
            random_state,
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def _fit(self, X: Array, y: Array, weights: Array) -> None:
        self._flat, y = y.ndim == 1, y.reshape(len(y), -1)
        n_features, n_targets = X.shape[1], y.shape[1]
        self.n_hidden_ = (
            isqrt(n_features + n_targets) + 10
            if self.n_hidden == "auto"
            else int(self.n_hidden)
        )
        reach = np.ones(n_features + 1)
        if self.scaling == "standard":
            self._centre, self._gain = _standardise(X, weights)
            reach[:-1], reach[-1] = (
                np.sqrt(3 / self._n_varying()),
                BIAS_RANGE,
            )
        else:
            self._centre, self._gain = X.min(axis=0), _inverse(np.ptp(X, axis=0), X[0])
        self._y_centre, y_gain = _standardise(y, weights, centre=self.direct_links)
        self._y_scale = 1 / np.where(y_gain, y_gain, np.inf)
        inputs, targets = self._inputs(X), ((y - self._y_centre) * y_gain).T
        self._links = self._link_axes(inputs, weights)
        self.hidden_weights_ = self._hidden_layer(
            inputs, targets, weights, reach, generator(self.random_state)
        )

        blocks = (
            np.vstack([design, targets[:, rows]]) * np.sqrt(weights[rows])
            for rows, design in self._designs(inputs)
        )
        alpha = None if self.alpha == "auto" else float(self.alpha)
        self._coef, alphas = read_out(
            blocks, n_targets, weights.sum(), self.direct_links, alpha
        )
        self.alpha_ = float(alphas[0]) if self._flat else alphas

    def _hidden_layer(
        self,
        inputs: Array,
        targets: Array,
        weights: Array,
        reach: Array,
        rng: np.random.Generator,
    ) -> Array:
        """Return hidden weights, each within plus or minus its input's reach."""
        return reach * rng.uniform(-1, 1, (self.n_hidden_, len(reach)))

    def _n_varying(self) -> int:
        return max(int(np.count_nonzero(self._gain)), 1)

    def _inputs(self, X: Array) -> Array:
        inputs = np.ones((X.shape[1] + 1, len(X)))
        np.subtract(X.T, self._centre[:, None], out=inputs[:-1])
        inputs[:-1] *= self._gain[:, None]
        return inputs

    def _link_axes(self, inputs: Array, weights: Array) -> Array:
        """Return the inputs' principal axes, largest first.

        Ridge regression is the same on them, and there are never more than rows.
        """
        if not self.direct_links:
            return np.empty((0, len(inputs) - 1))
        spread = inputs[:-1] * np.sqrt(weights)
        square = spread @ spread.T if len(spread) < spread.shape[1] else spread
        axes = np.linalg.svd(square, full_matrices=False)[0].T
        return axes * LINK_SCALE / np.sqrt(self._n_varying())

    def _designs(self, inputs: Array) -> Iterator[tuple[slice, Array]]:
        """Yield the read-out's ``(column, row)`` inputs for some rows at a time."""
        activate, gain = ACTIVATIONS[self.activation]
        width = len(self.hidden_weights_) + len(self._links)
        for rows in chunks(inputs.shape[1], width, max(16 * CHUNK, 4 * width**2)):
            own = inputs[:, rows]
            activate(hidden := gain * self.hidden_weights_ @ own)
            ones = own[-1:] if self.direct_links else own[:0]
            yield (
                rows,
                np.vstack(
                    [ones, hidden / np.sqrt(len(hidden)), self._links @ own[:-1]]
                ),
            )

    def _predict(self, X: Array) -> Array:
        scaled = np.vstack(
            [design.T @ self._coef for _, design in self._designs(self._inputs(X))]
        )
        y = self._y_centre + self._y_scale * scaled
        return y[:, 0] if self._flat else y


def _inverse(spread: Array, size: Array) -> Array:
    """Invert a spread; a constant column gets 0, and so has no effect."""
    return 1 / np.where(spread > 1e-4 * NOISE * np.abs(size), spread, np.inf)


def _standardise(
    values: Array, weights: Array, centre: bool = True
) -> tuple[Array, Array]:
    shares = weights / weights.sum()
    means = centre * (shares @ values)
    return means, _inverse(np.sqrt(shares @ np.square(values - means)), means)
