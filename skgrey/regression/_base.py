"""The input handling that the regressors share."""

from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import check_array, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from skgrey._checks import check_params, unchanged_on_error
from skgrey._typing import Array
from skgrey.limits import MAX_MAGNITUDE


class BaseRegressor(RegressorMixin, BaseEstimator):
    #: The values allowed for each parameter.
    _rules: ClassVar[dict[str, tuple[Any, ...]]] = {}

    def _fit(self, X: Array, y: Array, weights: Array) -> None:
        """Fit to rows whose weights are all positive."""
        raise NotImplementedError

    def _predict(self, X: Array) -> Array:
        raise NotImplementedError

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Fit the model.

        Parameters
        ----------
        X : array or DataFrame of shape (n_samples, n_features)
        y : array of shape (n_samples,), or (n_samples, n_targets) for an ELM
        sample_weight : array of shape (n_samples,), optional
            A weight of 2 counts a row twice. Weights that average below 1 are scaled
            up to that.

        Returns
        -------
        self
        """
        check_params(self, self._rules)
        with unchanged_on_error(self):
            several = self.__sklearn_tags__().target_tags.multi_output
            X, y = validate_data(
                self, X, y, dtype=float, y_numeric=True, multi_output=several
            )
            _check_size(X, "X")
            _check_size(y := y.astype(float), "y")
            weights = _check_weights(sample_weight, len(y))
            if not weights.all():
                X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0]
            with np.errstate(all="ignore"):
                self._fit(X, y, weights / min(weights.mean(), 1))
        return self

    def predict(self, X: Any) -> Array:
        """Predict the target.

        Parameters
        ----------
        X : array or DataFrame of shape (n_samples, n_features)

        Returns
        -------
        array of shape (n_samples,) or (n_samples, n_targets)
        """
        check_is_fitted(self)
        X = validate_data(self, X, dtype=float, reset=False)
        _check_size(X, "X")
        with np.errstate(all="ignore"):
            return self._predict(X)


def generator(random_state: Any) -> np.random.Generator:
    """Derive NumPy's quicker generator from scikit-learn's kind of seed."""
    if isinstance(random_state, int | np.integer | np.random.Generator):
        return np.random.default_rng(random_state)
    return np.random.default_rng(check_random_state(random_state).randint(2**31))


def _check_size(values: Array, name: str) -> None:
    if max(values.max(), -values.min()) > MAX_MAGNITUDE:
        row = np.argwhere(np.abs(values) > MAX_MAGNITUDE)[0, 0]
        raise ValueError(
            f"Row {row + 1} of {name} exceeds "
            f"±{MAX_MAGNITUDE:g}. Correct it or change the unit."
        )


def _check_weights(sample_weight: Any, n: int) -> Array:
    if sample_weight is None or np.isscalar(sample_weight):
        sample_weight = np.full(n, 1.0 if sample_weight is None else sample_weight)
    weights = check_array(
        sample_weight,
        ensure_2d=False,
        dtype=float,
        ensure_non_negative=True,
        input_name="sample_weight",
    )
    if weights.shape != (n,):
        raise ValueError(
            f"sample_weight has the shape {weights.shape}; expected ({n},)."
        )
    if not weights.any():
        raise ValueError("sample_weight must contain at least one non-zero number.")
    return weights
