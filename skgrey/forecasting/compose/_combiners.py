"""Training a scikit-learn regressor on the members' rows."""

from collections.abc import Callable, Iterable
from typing import Protocol, runtime_checkable

import numpy as np
from sklearn.base import BaseEstimator, clone

from skgrey._typing import Array
from skgrey.forecasting.compose._training import Rows

#: Turns ``(series, row, member)`` forecasts into ``(series, row)`` ones.
Combiner = Callable[[Array], Array]


@runtime_checkable
class BatchRegressor(Protocol):
    """A regressor that can train a model for each of many series at once."""

    def fit_batch(self, members: Array, y: Array, weights: Array) -> Combiner: ...


class Regressors:
    """Fitted scikit-learn regressors: one for each series, or one for all."""

    def __init__(self, regressor: BaseEstimator, groups: Iterable[Rows]) -> None:
        self.fits = [
            clone(regressor).fit(X[counted], y[counted]) if counted.any() else None
            for X, y, counted in groups
        ]

    def __call__(self, members: Array) -> Array:
        groups = members.reshape(len(self.fits), -1, members.shape[-1])
        predictions = [
            np.full(len(X), np.nan) if fit is None else np.ravel(fit.predict(X))
            for fit, X in zip(self.fits, groups, strict=True)
        ]
        return np.reshape(predictions, members.shape[:2])


def only_regressor(combiner: Combiner) -> BaseEstimator | None:
    """Return the fitted regressor, if the combiner consists of just one."""
    is_single = isinstance(combiner, Regressors) and len(combiner.fits) == 1
    return combiner.fits[0] if is_single else None  # type: ignore[attr-defined]


def fit_local(regressor: BaseEstimator, rows: Rows) -> Combiner:
    # One series gets a real regressor, which the user can then look at.
    if isinstance(regressor, BatchRegressor) and len(rows.outcomes) > 1:
        return regressor.fit_batch(rows.members, rows.outcomes, rows.counted * 1.0)
    return Regressors(regressor, map(Rows._make, zip(*rows, strict=True)))


def fit_global(regressor: BaseEstimator, batches: list[Rows]) -> Combiner:
    pooled = Rows(
        np.vstack(
            [rows.members.reshape(-1, rows.members.shape[-1]) for rows in batches]
        ),
        np.concatenate([rows.outcomes.ravel() for rows in batches]),
        np.concatenate([rows.counted.ravel() for rows in batches]),
    )
    return Regressors(regressor, [pooled])
