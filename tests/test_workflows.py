"""Inside sktime's and scikit-learn's own tools."""

import numpy as np
import pandas as pd
import pytest
from helpers import FAMILY, ahead, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
from sktime.forecasting.model_evaluation import evaluate
from sktime.forecasting.model_selection import ForecastingGridSearchCV
from sktime.performance_metrics.forecasting import MeanAbsoluteError
from sktime.split import ExpandingWindowSplitter
from sktime.transformations.boxcox import LogTransformer
from sktime.transformations.detrend import Deseasonalizer

from skgrey import (
    GM1N,
    GM11,
    GMC1N,
    ForecasterRegressor,
    GreyMarkovForecaster,
    LagIntervalGM1N,
    rolling_bounds,
)

Y = yearly(walk(12))
MAE = "neg_mean_absolute_error"


def last_errors(model, y=Y, steps=1):
    return [
        abs(ahead(model, y[: n - steps + 1], steps)[-1] - y.iloc[n])
        for n in range(len(y) - 3, len(y))
    ]


def searches(model, grid, y, X=None):
    cv = ExpandingWindowSplitter(1, len(y) - 3)
    one = ForecastingGridSearchCV(
        model, cv, grid, scoring=MeanAbsoluteError(), backend=None, error_score="raise"
    ).fit(y, X)
    nested = {f"forecaster__{name}": values for name, values in grid.items()}
    other = GridSearchCV(
        ForecasterRegressor(model),
        nested,
        cv=TimeSeriesSplit(3, test_size=1),
        scoring=MAE,
        error_score="raise",
    )
    return one, other.fit(
        pd.DataFrame({"time": y.index}, y.index).join(
            pd.DataFrame() if X is None else X
        ),
        y,
    )


@pytest.mark.parametrize("strategy", ["refit", "update"])
def test_evaluate(strategy):
    scores = evaluate(
        GM11(),
        ExpandingWindowSplitter(1, 9),
        Y,
        strategy=strategy,
        scoring=MeanAbsoluteError(),
    )
    assert_allclose(scores["test_MeanAbsoluteError"], last_errors(GM11()))


def test_both_grid_searches():
    errors = {
        k: np.mean(last_errors(GreyMarkovForecaster(n_states=k))) for k in (2, 3, 4)
    }
    one, other = searches(GreyMarkovForecaster(), {"n_states": [2, 3, 4]}, Y)
    assert_allclose(-other.cv_results_["mean_test_score"], list(errors.values()))
    assert one.best_params_ == {"n_states": min(errors, key=errors.get)}
    assert_allclose(one.predict([1]), other.predict(pd.DataFrame({"time": [2025]})))


@repairs_allowed
@pytest.mark.parametrize("cls", [GM1N, GMC1N, LagIntervalGM1N])
def test_lags_are_tunable_in_both_grid_searches(cls):
    x = pd.Series(walk(22, noise=0.2), name="x")
    y, X = 2 * x.shift(2)[4:], x[4:].to_frame()
    if cls is GMC1N:  # its own recursion, which spreads a change over two steps
        y = y.rolling(2).mean().ewm(alpha=0.5, adjust=False).mean().dropna()
        X = X.loc[y.index]
    if cls is LagIntervalGM1N:
        y, X = rolling_bounds(y).dropna(), rolling_bounds(X).dropna()
    for search in searches(cls(), {"lags": [0, 1, 2, 3]}, y, X):
        assert list(search.best_params_.values()) == [2]


def test_a_transformer_pipeline():
    assert_allclose(
        ahead(LogTransformer() * GM11(), Y, 2), np.exp(ahead(GM11(), np.log(Y), 2))
    )


@repairs_allowed
@pytest.mark.parametrize("cls", FAMILY)
@pytest.mark.parametrize(("freq", "period"), [("Q", 4), ("M", 12)])
def test_behind_a_deseasonalizer(cls, freq, period):
    season = np.tile(1 + 0.2 * np.sin(2 * np.pi * np.arange(period) / period), 4)
    y = pd.Series(
        100 * season[:-period],
        pd.period_range("2020-01", periods=3 * period, freq=freq),
    )
    assert_allclose(
        ahead(Deseasonalizer(period, "multiplicative") * cls(), y, period),
        100 * season[:period],
    )
