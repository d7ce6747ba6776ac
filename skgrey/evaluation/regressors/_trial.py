"""Fitting regressors to some cases, and scoring them on others."""

from collections.abc import Hashable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import KFold, check_cv
from sklearn.utils import _safe_indexing  # public, in spite of its name

from skgrey._checks import Whole, check
from skgrey._typing import Array
from skgrey.evaluation.regressors._components import find_components
from skgrey.evaluation.regressors._flow import Flow
from skgrey.evaluation.regressors._parts import Parts
from skgrey.evaluation.regressors._settings import (
    as_text,
    chosen_by_search,
    network_of,
    steps_of,
)
from skgrey.kernels.grades import percent_errors
from skgrey.panel import plain, read_values
from skgrey.results import TRAINING_MEAN, Cases, Convergence, FittedRegressor

MEASURES = "mape", "rmse", "mae", "r2"

#: The positions of the training cases and of the test cases.
Split = tuple[Array, Array]


@dataclass(frozen=True, eq=False)
class RegressorTrial:
    regressors: dict[Hashable, BaseEstimator]
    cases: Cases
    #: The factors as the models get them, which is an array if the user gave one.
    rows: pd.DataFrame | Array

    def examine(
        self, name: Hashable, is_test: Array, coverage: float
    ) -> FittedRegressor:
        """Fit one model to the training cases, and read all that it has to tell."""
        factors = self.cases.factors
        everything = np.arange(len(is_test))
        model, predicted = self._fit_and_predict(name, everything[~is_test], everything)
        parts = Parts.of(model)
        first = Flow(self.rows, list(factors.columns))
        last = first.through(*parts.transformers)
        return FittedRegressor(
            name,
            predicted,
            parts.intervals(_safe_indexing(last.rows, everything[is_test]), coverage),
            steps_of(parts),
            chosen_by_search(parts),
            network_of(parts.regressor),
            find_components(parts.transformers, first, factors, ~is_test),
            parts.importances(last),
            Convergence.of(parts.regressor),
        )

    def scores(self, models: list[FittedRegressor], is_test: Array) -> pd.DataFrame:
        actual = self.cases.actual
        predictions = {model.name: model.predicted for model in models}
        predictions[TRAINING_MEAN] = np.full(len(actual), actual[~is_test].mean())
        stacked = np.array(list(predictions.values()))
        fit = _errors(actual[~is_test], stacked[:, ~is_test])
        test = _errors(actual[is_test], stacked[:, is_test])
        columns = {}
        for measure in MEASURES:
            columns[f"fit_{measure}"] = fit[measure]
            columns[f"test_{measure}"] = test[measure]
        return pd.DataFrame(columns, self._names())

    def splits(self, cv: Any) -> tuple[list[Split], str]:
        """Return the repeated splits, and what made them."""
        actual = self.cases.actual
        if np.isscalar(cv):
            check("cv", cv, Whole(2, len(actual)))
            # Tables of cases are often sorted, so folds in order would mislead.
            cv = KFold(cv, shuffle=True, random_state=0)
        # A splitter's random generator moves on as it splits.
        splitter = deepcopy(cv) if hasattr(cv, "split") else check_cv(cv)
        positions = np.arange(len(actual))
        splits = [
            (positions[training], positions[test])
            for training, test in splitter.split(self.rows, actual)
        ]
        if not splits:
            raise ValueError("cv gave no splits. Pass a number of folds or a splitter.")
        return splits, as_text(cv) if hasattr(cv, "split") else "cv"

    def split_scores(self, splits: list[Split]) -> pd.DataFrame:
        actual = self.cases.actual
        tables = []
        for training, test in splits:
            predictions = [
                self._fit_and_predict(name, training, test)[1]
                for name in self.regressors
            ]
            predictions.append(np.full(len(test), actual[training].mean()))
            errors = _errors(actual[test], np.array(predictions))
            tables.append(pd.DataFrame(errors, self._names()))
        return pd.concat(dict(enumerate(tables)), names=["split"])

    def _names(self) -> pd.Index:
        return pd.Index([*self.regressors, TRAINING_MEAN], name="model")

    def _fit_and_predict(
        self, name: Hashable, training: Array, wanted: Array
    ) -> tuple[BaseEstimator, Array]:
        model = clone(self.regressors[name])
        try:
            model.fit(_safe_indexing(self.rows, training), self.cases.actual[training])
            predicted = model.predict(_safe_indexing(self.rows, wanted))
        except (ValueError, TypeError, AttributeError) as error:
            raise ValueError(
                f"The model {name!r} failed on {len(training):,} training cases. "
                f"{_suspect(self.cases.factors)}The error was: {error}"
            ) from error
        predicted = np.asarray(predicted, dtype=float).reshape(len(wanted))
        if not np.isfinite(predicted).all():
            case = self.cases.factors.index[wanted[np.isfinite(predicted).argmin()]]
            raise ValueError(
                f"The model {name!r} has no finite prediction for the case "
                f"{plain(case)!r}. Check that row, or take logarithms of skewed "
                "factors."
            )
        return model, predicted


@np.errstate(all="ignore")
def _errors(actual: Array, predicted: Array) -> dict[str, Array]:
    """Score predictions of the shape ``(model, case)``."""
    error = np.abs(predicted - actual)
    counted = actual != 0
    percents = percent_errors(actual, predicted)[:, counted]
    squared = np.mean(error**2, axis=1)
    return {
        "mape": percents.sum(axis=1) / counted.sum(),
        "rmse": np.sqrt(squared),
        "mae": error.mean(axis=1),
        "r2": 1 - squared / (actual.var() if np.ptp(actual) else np.nan),
    }


def _suspect(factors: pd.DataFrame) -> str:
    """Point at the first cell that most models would refuse, if there is one."""
    for name, column in factors.items():
        usable = np.isfinite(read_values(column.to_frame(), "X", strict=False)[0])
        if usable.all():
            continue
        cell = column.iloc[usable.argmin()]
        case = plain(factors.index[usable.argmin()])
        place = f"for the case {case!r} in column {name!r}"
        if pd.isna(cell):
            return (
                f"X is blank (NaN) {place}: fill it, drop the row, or put a "
                "SimpleImputer first in a pipeline. "
            )
        return (
            f"X holds {plain(cell)!r} {place}: correct it, drop or encode the column, "
            "or move names into the index with set_index. "
        )
    return ""
