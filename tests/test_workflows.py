"""Inside sktime's and scikit-learn's own tools."""

import numpy as np
import pandas as pd
import pytest
from helpers import FAMILY, LOSS, YEARS, ahead, panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sktime.forecasting.model_evaluation import evaluate
from sktime.forecasting.model_selection import ForecastingGridSearchCV
from sktime.performance_metrics.forecasting import MeanAbsoluteError
from sktime.split import ExpandingWindowSplitter
from sktime.transformations.boxcox import LogTransformer
from sktime.transformations.detrend import Deseasonalizer

from skgrey import (
    DGM11,
    GM1N,
    GM11,
    GMC1N,
    BufferOperator,
    ForecasterRegressor,
    GreyMarkovForecaster,
    GreyWarning,
    LagIntervalGM1N,
    ResidualCorrectionForecaster,
    rolling_bounds,
)

Y = yearly(walk(12))
TIMES = Y.index.to_frame(name="year")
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


def test_the_adapter_counts_time_and_not_rows():
    scores = cross_val_score(
        ForecasterRegressor(),
        TIMES,
        Y,
        cv=TimeSeriesSplit(3, test_size=1, gap=2),
        scoring=MAE,
    )
    assert_allclose(-scores, last_errors(GM11(), steps=3))


@pytest.mark.parametrize(
    "times",
    [
        np.arange(2013, 2021),
        np.arange(1985, 2021, 5),
        (2013 + np.arange(8) / 12).round(3),
        [f"{t}年" for t in range(2013, 2021)],
        pd.period_range("2013", periods=8, freq="Y"),
        pd.date_range("2013", periods=8, freq="MS"),
    ],
)
def test_the_adapter_takes_any_times_in_any_order(times):
    X = pd.DataFrame({"when": times})
    model = ForecasterRegressor().fit(X[:6][::-1], LOSS[::-1])
    assert_allclose(model.predict(X[6:][::-1])[::-1], ahead(GM11(), LOSS, 2))


def test_the_adapter_in_a_pipeline_with_several_named_targets():
    targets = pd.DataFrame({"a": Y, "b": 2 * Y})
    model = make_pipeline(StandardScaler(), ForecasterRegressor()).fit(
        TIMES[:10], targets[:10]
    )
    assert_allclose(model.predict(TIMES[10:]), ahead(GM11(), targets[:10], 2))
    assert model[-1].forecaster_.coef_.index.tolist() == ["a", "b"]


def test_the_adapter_warns_when_it_repairs_time():
    with pytest.warns(GreyWarning, match="averaged"):
        model = ForecasterRegressor().fit(np.c_[[*YEARS, 2018]], [*LOSS[:5], 36, 37.5])
    assert_allclose(model.predict([[2019]]), ahead(GM11(), LOSS))
    with pytest.warns(GreyWarning, match="2016"):
        model.fit(TIMES.drop(2016), Y.drop(2016))
    with pytest.warns(GreyWarning, match="TimeSeriesSplit"):
        model.predict(TIMES - 1)


def test_buffer_operators_by_hand():
    y = yearly([1, 4, 16])
    assert_allclose(BufferOperator().fit_transform(y), [7, 10, 16])
    assert_allclose(
        BufferOperator(mean="weighted").fit_transform(y), [57 / 6, 56 / 5, 16]
    )
    assert_allclose(BufferOperator(mean="geometric").fit_transform(y), [4, 8, 16])
    assert_allclose(BufferOperator("strengthening").fit_transform(y), [1 / 7, 1.6, 16])
    assert_allclose(
        BufferOperator().fit_transform(panel_of(a=y, b=y[1:]).to_frame("v"))["v"],
        [7, 10, 16, 10, 16],
    )
    with pytest.raises(ValueError, match=r"0\.0 at 2013"):
        BufferOperator("strengthening").fit_transform(y - 1)


def test_fourier_correction_is_least_squares_on_harmonics():
    residuals, k = GM11().fit(Y).predict_residuals()[1:], np.arange(2, 15)
    angles = 2 * np.pi * np.outer(k, [1, 2, 3, 4]) / 11
    design = np.c_[np.ones(len(k)), np.cos(angles), np.sin(angles)]
    correction = design[-2:] @ np.linalg.lstsq(design[:-2], residuals)[0]
    assert_allclose(
        ahead(ResidualCorrectionForecaster(method="fourier"), Y, 2),
        ahead(GM11(), Y, 2) + correction,
    )


def test_grey_correction_is_gm11_on_lifted_residuals():
    residuals = DGM11().fit(Y).predict_residuals()[1:]
    lift = -2 * residuals.min()
    expected = ahead(DGM11(), Y, 2) + ahead(GM11(), residuals + lift, 2) - lift
    assert_allclose(ahead(ResidualCorrectionForecaster(DGM11()), Y, 2), expected)


def test_the_adapter_takes_blank_cells_and_rows_that_only_hold_drivers():
    x = yearly(walk(15, 1), 2011, "x")
    table, y = x.rename_axis("year").reset_index(), Y.reindex(x.index)
    model = ForecasterRegressor(LagIntervalGM1N(lags=2)).fit(table, y)
    future = pd.DataFrame({"year": [2025, 2026], "x": np.nan})
    assert_allclose(model.predict(future), ahead(LagIntervalGM1N(lags=2), Y, 2, x))
    text = ForecasterRegressor().fit([[f"{year}年"] for year in YEARS], LOSS)
    assert_allclose(text.predict([["2019年"]]), ahead(GM11(), LOSS))


def test_buffer_operators_read_a_yearbook():
    y = pd.Series([16, 4, 1], ["2015年", "2014年", "2013年"])
    assert BufferOperator().fit_transform(y).to_dict() == {2013: 7, 2014: 10, 2015: 16}
    assert_allclose(np.ravel(BufferOperator().fit_transform([1, 4, 16])), [7, 10, 16])


def test_buffer_operators_take_a_panel_as_a_series():
    y = panel_of(b=yearly([1, 4, 16]), a=yearly([2, 4]))
    buffered = BufferOperator().fit_transform(y)
    assert buffered.index.equals(y.index)
    assert_allclose(buffered, [7, 10, 16, 3, 4])
