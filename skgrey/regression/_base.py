"""The input handling that the regressors share."""

from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import check_array, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from skgrey._checks import Number, check, check_params, unchanged_on_error
from skgrey._typing import Array
from skgrey.limits import MAX_MAGNITUDE

#: The values allowed for each parameter.
Rules = dict[str, tuple[object, ...]]
Seed = int | np.random.RandomState | np.random.Generator | None


class Yardstick:
    """A cautious model, which is fitted only if its intervals are asked for."""

    def __init__(
        self, model: "BaseRegressor", X: Array, y: Array, weights: Array
    ) -> None:
        self._model = model
        self._rows = X.copy(), y.copy(), weights

    @cached_property
    def fitted(self) -> "BaseRegressor":
        return self._model.fit(*self._rows)


class BaseRegressor(RegressorMixin, BaseEstimator):
    """Validates the input, and hands plain arrays to the private hooks."""

    _rules: ClassVar[Rules] = {}
    #: A model that can pass through every row learns nothing from its own errors.
    #: It sets a cautious regressor here, whose uncertainty it then borrows.
    _yardstick: Yardstick | None = None

    def _fit(self, X: Array, y: Array, weights: Array) -> None:
        """Fit to rows whose weights are positive, and at most 1."""
        raise NotImplementedError

    def _predict(self, X: Array) -> Array:
        raise NotImplementedError

    def _predict_std(self, X: Array) -> Array:
        raise NotImplementedError

    def _predict_interval(self, X: Array, coverage: float) -> Array:
        raise NotImplementedError

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit the model.

        Parameters
        ----------
        X : array or DataFrame of shape (n_samples, n_features)
        y : array of shape (n_samples,), or (n_samples, n_targets) for an ELM
        sample_weight : array of shape (n_samples,), optional
            The rows' relative importance. A weight of 2 is the same as a repeated row.
            Neither adds evidence, so the scale of the weights changes nothing.

        Returns
        -------
        self
        """
        check_params(self, self._rules)
        with unchanged_on_error(self):
            X, y = self._check_table(X, y)
            weights = _check_weights(sample_weight, len(y))
            if not weights.all():
                counted = weights > 0
                X = X[counted]
                y = y[counted]
                weights = weights[counted]
            with np.errstate(all="ignore"):
                self._fit(X, y, weights)
        return self

    def predict(self, X: Any, return_std: bool = False) -> Any:
        """Predict the target.

        Parameters
        ----------
        X : array or DataFrame of shape (n_samples, n_features)
        return_std : bool, default=False
            Also return the standard error of each prediction, noise included.

        Returns
        -------
        y : array of shape (n_samples,) or (n_samples, n_targets)
        std : array of the same shape
            Only with ``return_std``.
        """
        X = self._check_rows(X)
        with np.errstate(all="ignore"):
            y = self._predict(X)
            if not return_std:
                return y
            if self._yardstick is None:
                return y, self._predict_std(X)
            cautious, std = self._yardstick.fitted.predict(X, return_std=True)
            return y, np.hypot(std, y - cautious)

    def predict_interval(self, X: Any, coverage: float = 0.9) -> Array:
        """Return the range in which each row's target is expected.

        Parameters
        ----------
        X : array or DataFrame of shape (n_samples, n_features)
        coverage : float, default=0.9
            The probability that a new observation lies inside.

        Returns
        -------
        array of shape (n_samples, 2) or (n_samples, n_targets, 2)
            The lower and upper ends.

        Examples
        --------
        >>> from skgrey import LinearCombinationRegressor
        >>> members = [[9, 12], [11, 14], [14, 15], [16, 19], [21, 22]]
        >>> model = LinearCombinationRegressor().fit(members, [10, 13, 14, 18, 21])
        >>> model.predict_interval([[22, 24]], coverage=0.8).round()
        array([[22., 24.]])
        """
        X = self._check_rows(X)
        check("coverage", coverage, Number(1e-6, 1 - 1e-6))
        with np.errstate(all="ignore"):
            if self._yardstick is None:
                return self._predict_interval(X, coverage)
            ends = self._yardstick.fitted.predict_interval(X, coverage)
            y = self._predict(X)
            return np.stack([np.fmin(ends[..., 0], y), np.fmax(ends[..., 1], y)], -1)

    def _check_rows(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=float, reset=False)
        _check_size(rows, "X")
        return rows

    def _check_table(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        multi_output = self.__sklearn_tags__().target_tags.multi_output
        inputs, target = validate_data(
            self, X, y, dtype=float, y_numeric=True, multi_output=multi_output
        )
        target = target.astype(float)
        _check_size(inputs, "X")
        _check_size(target, "y")
        return inputs, target


def generator(random_state: Seed) -> np.random.Generator:
    """Derive NumPy's quicker generator from scikit-learn's kind of seed."""
    if isinstance(random_state, int | np.integer | np.random.Generator):
        return np.random.default_rng(random_state)
    seed = check_random_state(random_state).randint(2**31)
    return np.random.default_rng(seed)


def _check_size(values: Array, name: str) -> None:
    if max(values.max(), -values.min()) > MAX_MAGNITUDE:
        row = np.argwhere(np.abs(values) > MAX_MAGNITUDE)[0, 0]
        raise ValueError(
            f"Row {row + 1} of {name} exceeds "
            f"±{MAX_MAGNITUDE:g}. Correct it or change the unit."
        )


def _check_weights(sample_weight: ArrayLike | None, n_rows: int) -> Array:
    """Return the weights as shares of the largest, so that no sum can overflow."""
    if sample_weight is None:
        return np.ones(n_rows)
    if np.isscalar(sample_weight):
        sample_weight = np.full(n_rows, sample_weight)
    weights = check_array(
        sample_weight,
        ensure_2d=False,
        dtype=float,
        ensure_non_negative=True,
        input_name="sample_weight",
    )
    if weights.shape != (n_rows,):
        raise ValueError(
            f"sample_weight has the shape {weights.shape}; expected ({n_rows},)."
        )
    if not weights.any():
        raise ValueError("sample_weight must contain at least one non-zero number.")
    return weights / weights.max()
