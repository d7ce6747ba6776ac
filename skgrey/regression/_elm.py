"""The extreme learning machine."""

from math import isqrt

import numpy as np
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from skgrey._checks import Number, Whole
from skgrey._typing import Array
from skgrey.kernels.networks.activations import ACTIVATIONS
from skgrey.kernels.networks.machine import Machine
from skgrey.kernels.networks.plain import PlainNetwork
from skgrey.kernels.networks.repeats import merge_repeats
from skgrey.kernels.networks.table import Options, Table
from skgrey.limits import MAX_HIDDEN
from skgrey.regression._base import BaseRegressor, Rules, Seed, generator

#: The paper's q: the hidden units beyond the root of the inputs and outputs.
EXTRA_UNITS = 10

ELM_RULES: Rules = {
    "n_hidden": (Whole(1, MAX_HIDDEN), "auto"),
    "activation": tuple(ACTIVATIONS),
    "alpha": (Number(0), "auto"),
    "direct_links": (True, False),
    "scaling": ("standard", "minmax"),
}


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
    feature_importances_ : array of shape (n_features,)
        How much the fitted values change when each input is held at its mean, as
        shares of the variance. They sum to 1, or are all 0 if no input matters.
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

    @property
    def feature_importances_(self) -> Array:
        """Each input's share in the variance of the fitted values."""
        check_is_fitted(self)
        return self._on_all_inputs(self._machine.importances)

    def _fit(self, X: Array, y: Array, weights: Array) -> None:
        self._single_target = y.ndim == 1
        #: The columns of X that the machine sees.
        self._used: Array | slice = slice(None)
        table = Table.of(*merge_repeats(X, y.reshape(len(y), -1), weights))
        self._machine = self._train(table, generator(self.random_state))
        penalties = self._machine.penalties
        self.alpha_ = float(penalties[0]) if self._single_target else penalties

    def _train(self, table: Table, rng: np.random.Generator) -> Machine:
        self.n_hidden_ = self._count_hidden(table)
        network = PlainNetwork(table, self._options())
        draws = rng.uniform(-1, 1, (self.n_hidden_, len(network.reach)))
        self.hidden_weights_ = network.reach * draws
        return network.machine(self.hidden_weights_)

    def _count_hidden(self, table: Table) -> int:
        if self.n_hidden == "auto":
            return isqrt(table.X.shape[1] + table.y.shape[1]) + EXTRA_UNITS
        return int(self.n_hidden)

    def _options(self) -> Options:
        return Options(
            self.activation,
            alpha=None if self.alpha == "auto" else float(self.alpha),
            direct_links=bool(self.direct_links),
            minmax=self.scaling == "minmax",
        )

    def _on_all_inputs(self, values: Array) -> Array:
        """Spread the last axis over all columns of X, with 0 for those not used."""
        spread = np.zeros((*values.shape[:-1], self.n_features_in_))
        spread[..., self._used] = values
        return spread

    def _predict(self, X: Array) -> Array:
        return self._like_y(self._machine.mean(X[:, self._used]))

    def _predict_std(self, X: Array) -> Array:
        return self._like_y(self._machine.std(X[:, self._used]))

    def _predict_interval(self, X: Array, coverage: float) -> Array:
        return self._like_y(self._machine.interval(X[:, self._used], coverage))

    def _like_y(self, by_target: Array) -> Array:
        return by_target[:, 0] if self._single_target else by_target
