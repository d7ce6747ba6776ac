"""The extreme learning machine."""

from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

import numpy as np
from sklearn.utils import Tags

from skgrey._checks import Number, Whole
from skgrey._typing import Array
from skgrey.kernels.arrays import CHUNK, chunks
from skgrey.kernels.networks.activations import ACTIVATIONS
from skgrey.kernels.networks.read_out import read_out
from skgrey.kernels.networks.repeats import merge_repeats
from skgrey.limits import MAX_HIDDEN
from skgrey.regression._base import BaseRegressor, Rules, Seed, generator
from skgrey.regression._scaling import Scaling

# These were chosen on the tuning tables of benchmarks/regression.py.
BIAS_RANGE = 2.0
#: The size of the direct links' prior, relative to the hidden layer's.
LINK_SCALE = 0.3
#: The paper's q: the hidden units beyond the root of the inputs and outputs.
EXTRA_UNITS = 10

ELM_RULES: Rules = {
    "n_hidden": (Whole(1, MAX_HIDDEN), "auto"),
    "activation": tuple(ACTIVATIONS),
    "alpha": (Number(0), "auto"),
    "direct_links": (True, False),
    "scaling": ("standard", "minmax"),
}


class Sample(NamedTuple):
    """Scaled training data, with the rows along the last axis."""

    #: Ends in a row of ones, for the biases.
    inputs: Array
    targets: Array
    weights: Array

    def take(self, rows: Array) -> "Sample":
        """Return some rows, with weights that again average 1."""
        weights = self.weights[rows] / self.weights[rows].mean()
        return Sample(self.inputs[:, rows], self.targets[:, rows], weights)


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

    _rules = ELM_RULES

    def __init__(
        self,
        n_hidden: int | str = "auto",
        *,
        activation: str = "tanh",
        alpha: float | str = "auto",
        direct_links: bool = True,
        scaling: str = "standard",
        random_state: Seed = None,
    ) -> None:
        self.n_hidden = n_hidden
        self.activation = activation
        self.alpha = alpha
        self.direct_links = direct_links
        self.scaling = scaling
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def _fit(self, X: Array, y: Array, weights: Array) -> None:
        self._single_target = y.ndim == 1
        X, y, weights = merge_repeats(X, y.reshape(len(y), -1), weights)
        # The marginal likelihood takes the weights' sum as the number of observations.
        weights = weights / weights.mean()

        self.n_hidden_ = self._count_hidden(X.shape[1], y.shape[1])
        sample = self._fit_scaling(X, y, weights)
        self._links = self._link_axes(sample)
        self.hidden_weights_ = self._hidden_layer(sample, generator(self.random_state))
        self._fit_read_out(sample)

    def _predict(self, X: Array) -> Array:
        designs = self._designs(self._inputs(X))
        scaled = np.vstack([design.T @ self._coef for _, design in designs])
        y = self._y_scaling.undo(scaled)
        return y[:, 0] if self._single_target else y

    def _count_hidden(self, n_features: int, n_targets: int) -> int:
        if self.n_hidden == "auto":
            return isqrt(n_features + n_targets) + EXTRA_UNITS
        return int(self.n_hidden)

    def _fit_scaling(self, X: Array, y: Array, weights: Array) -> Sample:
        # A few heavy rows would shrink the spread, and the rest saturate the units.
        capped = np.minimum(weights, np.median(weights))
        if self.scaling == "standard":
            self._x_scaling = Scaling.standard(X, capped)
        else:
            self._x_scaling = Scaling.minmax(X)
        # Without direct links there is no intercept to restore a mean.
        self._y_scaling = Scaling.standard(y, capped, centred=self.direct_links)
        return Sample(self._inputs(X), self._y_scaling.apply(y).T, weights)

    def _inputs(self, X: Array) -> Array:
        """Return the scaled ``(input, row)`` table, ending in a row of ones."""
        # Scaling in place saves two copies of a large table.
        inputs = np.ones((X.shape[1] + 1, len(X)))
        np.subtract(X.T, self._x_scaling.centre[:, None], out=inputs[:-1])
        inputs[:-1] *= self._x_scaling.gain[:, None]
        return inputs

    def _link_axes(self, sample: Sample) -> Array:
        """Return the inputs' principal axes, largest first.

        Ridge regression is the same on them, and there are never more than rows.
        """
        features = sample.inputs[:-1]
        n_features, n_rows = features.shape
        if not self.direct_links:
            return np.empty((0, n_features))
        weighted = features * np.sqrt(sample.weights)
        # Both have the same axes, and the smaller is quicker to factorise.
        smaller = weighted @ weighted.T if n_features < n_rows else weighted
        axes = np.linalg.svd(smaller, full_matrices=False).U.T
        return axes * LINK_SCALE / np.sqrt(self._x_scaling.n_varying)

    def _reach(self) -> Array:
        """Return the largest hidden weight on each input, and then the largest bias."""
        reach = np.ones(self.n_features_in_ + 1)
        if self.scaling == "standard":
            reach[:-1] = np.sqrt(3 / self._x_scaling.n_varying)  # sums of variance 1
            reach[-1] = BIAS_RANGE
        return reach

    def _hidden_layer(self, sample: Sample, rng: np.random.Generator) -> Array:
        """Return the ``(hidden, input)`` weights."""
        return self._reach() * rng.uniform(-1, 1, (self.n_hidden_, len(sample.inputs)))

    def _fit_read_out(self, sample: Sample) -> None:
        roots = np.sqrt(sample.weights)
        blocks = (
            np.vstack([design, sample.targets[:, rows]]) * roots[rows]
            for rows, design in self._designs(sample.inputs)
        )
        self._coef, alphas = read_out(
            blocks,
            n_targets=len(sample.targets),
            total=sample.weights.sum(),
            intercept=self.direct_links,
            alpha=None if self.alpha == "auto" else float(self.alpha),
        )
        self.alpha_ = float(alphas[0]) if self._single_target else alphas

    def _designs(self, inputs: Array) -> Iterator[tuple[slice, Array]]:
        """Yield the read-out's inputs for some rows at a time, to bound the memory."""
        width = len(self.hidden_weights_) + len(self._links)
        block_size = max(16 * CHUNK, 4 * width**2)
        for rows in chunks(inputs.shape[1], width, block_size):
            yield rows, self._design(inputs[:, rows])

    def _design(self, inputs: Array) -> Array:
        """Return the read-out's ``(column, row)`` inputs."""
        activate, gain = ACTIVATIONS[self.activation]
        hidden = gain * self.hidden_weights_ @ inputs
        activate(hidden)
        hidden /= np.sqrt(len(hidden))
        if not self.direct_links:
            return hidden
        return np.vstack([inputs[-1:], hidden, self._links @ inputs[:-1]])
