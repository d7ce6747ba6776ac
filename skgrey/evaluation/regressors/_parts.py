"""Looking inside searches, pipelines and transformed targets."""

from dataclasses import dataclass, field, replace
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import norm
from sklearn.base import BaseEstimator
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import Pipeline

from skgrey.evaluation.regressors._flow import Flow, active_steps
from skgrey.results import CaseIntervals

#: An inverse such as the square turns, so an interval's ends are not enough to map it.
_POINTS_MAPPED = 101


@dataclass(eq=False)
class Parts:
    """A fitted model taken apart. Each list runs from the outside in."""

    regressor: Any
    #: Every part, the regressor last. Pipelines only hold parts.
    everything: list[BaseEstimator] = field(default_factory=list)
    searches: list[Any] = field(default_factory=list)
    transformers: list[Any] = field(default_factory=list)
    target_transformers: list[Any] = field(default_factory=list)

    @classmethod
    def of(cls, model: BaseEstimator) -> "Parts":
        parts = cls(model)
        while (inner := parts._open(parts.regressor)) is not None:
            parts.regressor = inner
        return parts

    def importances(self, flow: Flow) -> pd.Series | None:
        shares = getattr(self.regressor, "feature_importances_", None)
        names = pd.Index(flow.names, tupleize_cols=False)
        return None if shares is None else pd.Series(shares, names)

    def intervals(self, rows: Any, coverage: float) -> CaseIntervals | None:
        """Return intervals in the target's own unit, if the regressor has any."""
        found = _own_intervals(self.regressor, rows, coverage)
        if found is None or not self.target_transformers:
            return found
        low, high = found.ends.T
        # The usual inverses turn, or have their pole, at zero.
        between = np.linspace(low, high, _POINTS_MAPPED - 1)
        points = np.vstack([between, np.clip(0, low, high)]).reshape(-1, 1)
        for transformer in reversed(self.target_transformers):
            with np.errstate(all="ignore"):
                points = transformer.inverse_transform(points)
        points = np.asarray(points).reshape(_POINTS_MAPPED, -1)
        ends = np.c_[points.min(axis=0), points.max(axis=0)]
        ends[np.isinf(points).any(axis=0)] = -np.inf, np.inf
        return replace(found, ends=ends)

    def _open(self, model: Any) -> Any:
        """Record one layer, and return the model inside it, if there is one."""
        if isinstance(model, Pipeline):
            self.transformers += active_steps(model)[:-1]
            self.everything += active_steps(model)[:-1]
            return model[-1]
        self.everything.append(model)
        if isinstance(model, TransformedTargetRegressor):
            self.target_transformers.append(model.transformer_)
            return model.regressor_
        if hasattr(model, "best_estimator_"):
            self.searches.append(model)
            return model.best_estimator_
        return None


def _own_intervals(regressor: Any, rows: Any, coverage: float) -> CaseIntervals | None:
    if _takes(regressor, "predict_interval", "coverage"):
        return CaseIntervals(regressor.predict_interval(rows, coverage=coverage), False)
    if not _takes(regressor, "predict", "return_std"):
        return None
    middle, deviation = regressor.predict(rows, return_std=True)
    if not np.any(deviation):  # a DummyRegressor claims to be certain
        return None
    reach = norm.ppf((1 + coverage) / 2) * deviation
    return CaseIntervals(np.c_[middle - reach, middle + reach], True)


def _takes(regressor: object, method: str, argument: str) -> bool:
    found = getattr(regressor, method, None)
    return found is not None and argument in signature(found).parameters
