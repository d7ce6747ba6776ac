"""Regressors that combine forecasts: X holds the members' forecasts, y the outcome."""

from typing import Any, Self

import numpy as np
from sklearn.utils import Tags

from skgrey._checks import Number, Whole
from skgrey._typing import Array
from skgrey.kernels.networks.combiners import Networks, simplex_weights, train_networks
from skgrey.limits import MAX_HIDDEN, MAX_ITER
from skgrey.regression._base import BaseRegressor, generator


class BaseCombiner(BaseRegressor):
    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True  # the checks' columns are not forecasts
        return tags


class LinearCombinationRegressor(BaseCombiner):
    """A weighted mean of forecasts, with non-negative weights that sum to one.

    Parameters
    ----------
    weighting : {"least_squares", "equal", "inverse_error"}, default="least_squares"
        Minimise the combination's squared error, take the plain mean, or weigh each
        member by the inverse of its own squared error.

    Attributes
    ----------
    weights_ : array of shape (n_members,)
    n_features_in_ : int
    feature_names_in_ : array of str

    Examples
    --------
    >>> from skgrey import LinearCombinationRegressor
    >>> members = [[9, 11], [11, 13], [14, 16], [17, 19]]
    >>> model = LinearCombinationRegressor().fit(members, [10, 12, 15, 18])
    >>> model.weights_.round(3), model.predict([[20, 22]]).round(3)
    (array([0.5, 0.5]), array([21.]))
    """

    _rules = {"weighting": ("least_squares", "equal", "inverse_error")}

    def __init__(self, weighting: str = "least_squares") -> None:
        self.weighting = weighting

    def _fit(self, X: Array, y: Array, weights: Array) -> None:
        errors = (X - y[:, None]) * np.sqrt(weights[:, None])
        squares = np.square(errors).sum(axis=0)
        if self.weighting == "least_squares":
            shares = simplex_weights(errors)
        elif self.weighting == "inverse_error":
            shares = squares.min() / squares if squares.all() else squares == 0
        else:
            shares = np.ones(X.shape[1])
        self.weights_ = shares / shares.sum()

    def _predict(self, X: Array) -> Array:
        return X @ self.weights_


class BPCombinationRegressor(BaseCombiner):
    """A back-propagation network that combines forecasts.

    The paper's network maps forecasts straight to the outcome and cannot leave its
    training range; :meth:`from_paper` gives it. The default starts from a linear
    combination that is shrunk toward the members' mean, and a small penalised network
    corrects it from the members' ratios to one another. It so follows any trend, in
    any unit. With a dozen rows the correction is small; with thousands it matters.
    Both are trained by batch gradient descent with momentum and an adaptive rate, like
    MATLAB's ``traingdx``.

    Parameters
    ----------
    n_hidden : int, default=8
    relative : bool, default=True
        Learn the unit-free correction, with a loss that resists outliers. If False,
        scale inputs and target to [-1, 1] and use squared error.
    alpha : float, default=30
        The penalty on squared weights, in rows' worth.
    learning_rate : float, default=0.1
        The rate at the start.
    max_iter : int, default=100
    tol : float, default=1e-4
        Training stops when the loss, on the scaled target, falls to this.
    random_state : int, RandomState or Generator, optional

    Attributes
    ----------
    n_iter_ : int
    loss_curve_ : array of shape (n_iterations,)
    n_features_in_ : int
    feature_names_in_ : array of str

    Examples
    --------
    >>> import numpy as np
    >>> from skgrey import BPCombinationRegressor
    >>> y = 100 * 1.1 ** np.arange(12)
    >>> members = y[:, None] * [0.9, 0.95, 1.0]
    >>> model = BPCombinationRegressor(random_state=0).fit(members, y)
    >>> model.predict([[900, 950, 1000]]).round(-2)
    array([1000.])
    """

    _rules = {
        "n_hidden": (Whole(1, MAX_HIDDEN),),
        "relative": (True, False),
        "alpha": (Number(0),),
        "learning_rate": (Number(1e-9, 100),),
        "max_iter": (Whole(1, MAX_ITER),),
        "tol": (Number(0),),
    }

    def __init__(
        self,
        n_hidden: int = 8,
        *,
        relative: bool = True,
        alpha: float = 30.0,
        learning_rate: float = 0.1,
        max_iter: int = 100,
        tol: float = 1e-4,
        random_state: Any = None,
    ) -> None:
        self.n_hidden, self.relative, self.alpha = n_hidden, relative, alpha
        self.learning_rate, self.max_iter, self.tol = learning_rate, max_iter, tol
        self.random_state = random_state

    @classmethod
    def from_paper(cls, **overrides: Any) -> Self:
        """Return the paper's 3-30-1 network, which cannot follow a trend.

        It trains from the rate 0.01 for 10,000 epochs or to an error of 1e-4.

        Examples
        --------
        >>> from skgrey import BPCombinationRegressor
        >>> BPCombinationRegressor.from_paper().n_hidden
        30
        """
        paper: dict[str, Any] = {
            "n_hidden": 30,
            "relative": False,
            "alpha": 0.0,
            "learning_rate": 0.01,
            "max_iter": 10_000,
        }
        return cls(**paper | overrides)

    def _train(self, members: Array, y: Array, weights: Array) -> Networks:
        """Train a network for each series along the first axis."""
        settings = {name: getattr(self, name) for name in self._rules}
        return train_networks(
            members, y, weights, **settings, rng=generator(self.random_state)
        )

    def _fit(self, X: Array, y: Array, weights: Array) -> None:
        self._networks = self._train(X[None], y[None], weights[None])
        self.loss_curve_ = self._networks.training.loss_curve
        self.n_iter_ = len(self.loss_curve_)

    def _predict(self, X: Array) -> Array:
        return self._networks.predict(X[None])[0]
