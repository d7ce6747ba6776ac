"""Regressors that combine forecasts: X holds the members' forecasts, y the outcome."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.utils import Tags

from skgrey._checks import Number, Whole, check_params
from skgrey._typing import Array
from skgrey.kernels.networks.combiners import (
    Networks,
    inverse_error_weights,
    simplex_weights,
    train_networks,
)
from skgrey.kernels.networks.errors import Errors
from skgrey.limits import MAX_HIDDEN, MAX_ITER
from skgrey.regression._base import BaseRegressor, Seed, Yardstick, generator

#: From this penalty on, the relative network's training errors are like its new ones.
RESTRAINING_ALPHA = 1.0


class BaseCombiner(BaseRegressor):
    """A regressor whose inputs are forecasts of its target."""

    _errors: Errors

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True  # the checks' columns are not forecasts
        return tags

    def _predict_std(self, X: Array) -> Array:
        return self._errors.std(X)

    def _predict_interval(self, X: Array, coverage: float) -> Array:
        reach = self._errors.quantile(coverage) * self._predict_std(X)
        return self._predict(X)[:, None] + reach[:, None] * [-1, 1]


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
        if self.weighting == "least_squares":
            self.weights_ = simplex_weights(errors)
        elif self.weighting == "inverse_error":
            self.weights_ = inverse_error_weights(errors)
        else:
            self.weights_ = np.full(X.shape[1], 1 / X.shape[1])
        n_fitted = 0 if self.weighting == "equal" else np.sum(self.weights_ > 0) - 1
        self._errors = Errors.fit(X, y, weights, self._predict, int(n_fitted))

    def _predict(self, X: Array) -> Array:
        return X @ self.weights_


class BPCombinationRegressor(BaseCombiner):
    """A back-propagation network that combines forecasts.

    The paper's network maps forecasts straight to the outcome and cannot leave its
    training range; :meth:`from_paper` gives it. The default starts from a linear
    combination that is shrunk toward the members' mean, and a small penalised network
    corrects it from the members' ratios to one another. It so follows any trend, in
    any unit. With a dozen rows the correction is small; with thousands it matters.
    Its result is never more than three times as large as the largest member, and
    tends to the members' mean for rows that dwarf all those it was trained on.
    Both are trained by batch gradient descent with momentum and an adaptive rate, like
    MATLAB's ``traingdx``.

    Parameters
    ----------
    n_hidden : int, default=8
    relative : bool, default=True
        Learn the unit-free correction, with a loss that resists outliers. If False,
        scale inputs and target to [-1, 1] and use squared error.
    alpha : float, default=30
        The penalty on squared weights, in distinct rows' worth.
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
        random_state: Seed = None,
    ) -> None:
        self.n_hidden = n_hidden
        self.relative = relative
        self.alpha = alpha
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.tol = tol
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

    def fit_batch(
        self, members: Array, y: Array, weights: Array
    ) -> Callable[[Array], Array]:
        """Train one network for each of many series, all at once.

        Each series gets what :meth:`fit` gives on its own rows. The regressor itself
        is left as it is.

        Parameters
        ----------
        members : array of shape (n_series, n_rows, n_members)
        y : array of shape (n_series, n_rows)
        weights : array of shape (n_series, n_rows)
            A row of weight 0 is ignored, whatever it holds.

        Returns
        -------
        callable
            Turns forecasts of shape (n_series, n, n_members) into combinations of
            shape (n_series, n). These are NaN for a series with no row to learn from.

        Examples
        --------
        >>> import numpy as np
        >>> from skgrey import BPCombinationRegressor
        >>> y = np.array([[10.0, 12, 15, 18], [40, 30, 25, 20]])
        >>> members = y[..., None] * [0.8, 0.9]
        >>> regressor = BPCombinationRegressor(random_state=0)
        >>> combine = regressor.fit_batch(members, y, np.ones((2, 4)))
        >>> combine(np.array([[[16, 18]], [[8, 9]]])).round()
        array([[20.],
               [10.]])
        """
        check_params(self, self._rules)
        members = np.asarray(members, dtype=float)
        y = np.asarray(y, dtype=float)
        weights = np.asarray(weights, dtype=float)
        _check_batch(members, y, weights)
        return self._train(members, y, weights).predict

    def _train(self, members: Array, y: Array, weights: Array) -> Networks:
        return train_networks(
            members,
            y,
            weights,
            relative=self.relative,
            n_hidden=self.n_hidden,
            alpha=self.alpha,
            learning_rate=self.learning_rate,
            max_iter=self.max_iter,
            tol=self.tol,
            rng=generator(self.random_state),
        )

    def _fit(self, X: Array, y: Array, weights: Array) -> None:
        self._networks = self._train(X[None], y[None], weights[None])
        self.loss_curve_ = self._networks.training.loss_curve
        self.n_iter_ = len(self.loss_curve_)
        if self.relative and self.alpha >= RESTRAINING_ALPHA:
            self._errors = Errors.fit(X, y, weights, self._predict, n_fitted=1)
            self._yardstick = None
        else:
            self._yardstick = Yardstick(LinearCombinationRegressor(), X, y, weights)

    def _predict(self, X: Array) -> Array:
        return self._networks.predict(X[None])[0]


def _check_batch(members: Array, y: Array, weights: Array) -> None:
    if members.ndim != 3 or not y.shape == weights.shape == members.shape[:2]:
        raise ValueError(
            "members must have the shape (series, row, member), and y and weights "
            f"(series, row); got {members.shape}, {y.shape} and {weights.shape}."
        )
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError("weights must be finite and not negative.")
