"""Forecasters inside scikit-learn's tools."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import LOSS, YEARS, ahead, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from seasonal import dated, noisy
from sklearn.model_selection import TimeSeriesSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sktime.forecasting.naive import NaiveForecaster

from skgrey import (
    GM1N,
    GM11,
    AutoGreyForecaster,
    ForecasterRegressor,
    GreyWarning,
    LagIntervalGM1N,
)

Y = yearly(walk(12))
TIMES = Y.index.to_frame(name="year")
MAE = "neg_mean_absolute_error"
MONTHS = pd.date_range("2020-08", periods=8, freq="MS")
KINDS = [
    pd.DataFrame,
    pd.DataFrame.to_numpy,
    lambda frame: frame.to_numpy(object).tolist(),
    lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
    pl.from_pandas,
    pa.table,
]


def last_errors(model, y=Y, steps=1):
    return [
        abs(ahead(model, y[: n - steps + 1], steps)[-1] - y.iloc[n])
        for n in range(len(y) - 3, len(y))
    ]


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


def test_the_adapter_takes_blank_cells_and_rows_that_only_hold_drivers():
    x = yearly(walk(15, 1), 2011, "x")
    table, y = x.rename_axis("year").reset_index(), Y.reindex(x.index)
    model = ForecasterRegressor(LagIntervalGM1N(lags=2)).fit(table, y)
    future = pd.DataFrame({"year": [2025, 2026], "x": np.nan})
    assert_allclose(model.predict(future), ahead(LagIntervalGM1N(lags=2), Y, 2, x))
    text = ForecasterRegressor().fit([[f"{year}年"] for year in YEARS], LOSS)
    assert_allclose(text.predict([["2019年"]]), ahead(GM11(), LOSS))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "times", [MONTHS, MONTHS.year * 100 + MONTHS.month, MONTHS.strftime("%Y年%m月")]
)
def test_every_container_gives_the_same_times_and_drivers(kind, times):
    x = walk(8)
    y = 2 * x[:6] + walk(6, 1) / 50
    X = pd.DataFrame({"t": times, "x": x})
    model = ForecasterRegressor(GM1N()).fit(kind(X[:6]), y)
    assert_allclose(model.predict(kind(X[6:])), GM1N().fit(y, x[:6]).predict(2, x[6:]))


def test_a_number_is_a_year_or_else_refused():
    years = pd.period_range("2013", periods=6, freq="Y")
    model = ForecasterRegressor().fit(pd.DataFrame(years), pl.Series("v", LOSS))
    assert_allclose(model.predict([[2019.0]]), ahead(GM11(), LOSS))
    model.fit(pd.DataFrame(MONTHS[:6]), LOSS)
    for number in 7, 7.5:
        with pytest.raises(ValueError, match="same kind"):
            model.predict([[number]])


def test_ignored_drivers_are_named_and_not_read():
    with pytest.warns(GreyWarning, match=r"GM11.*ignores the columns \['note'\]"):
        model = ForecasterRegressor().fit(TIMES.assign(note="text"), Y)
    later = pd.DataFrame({"year": [2025], "note": ["text"]})
    assert_allclose(model.predict(later), ahead(GM11(), Y))


def test_a_time_far_from_any_row_is_a_gap_to_the_forecaster():
    times = np.c_[[0, 0.93, 1.17, 2.11, 3.87, 5.09, 6]]
    with pytest.warns(GreyWarning) as caught:
        ForecasterRegressor().fit(times, walk(7))
    assert any("3 was missing" in str(warning.message) for warning in caught)


@repairs_allowed
def test_fractional_times_on_a_finer_grid_keep_their_values():
    times = np.c_[[2013, 2013.5, 2014.25, 2015, 2015.5, 2016]]
    model = ForecasterRegressor().fit(times, LOSS)
    quarters = pd.Series(LOSS, [0, 2, 5, 8, 10, 12])
    assert_allclose(model.predict([[2016.25]]), ahead(GM11(), quarters))


def test_a_forecaster_from_another_package():
    model = ForecasterRegressor(NaiveForecaster()).fit(TIMES, Y)
    assert_allclose(model.predict(pd.DataFrame({"year": [2026]})), Y[2024])


def test_decimal_years_keep_their_seasons():
    y = dated(noisy(24, noise=0.02))
    times = (2000 + np.arange(28) / 4)[:, None]
    model = ForecasterRegressor(AutoGreyForecaster()).fit(times[:24], y.to_numpy())
    assert_allclose(model.predict(times[24:]), AutoGreyForecaster().fit(y).predict(4))


def test_other_drivers_at_known_times_are_warned_of():
    table = np.c_[np.arange(2000, 2010), walk(10, 1)]
    model = ForecasterRegressor(AutoGreyForecaster()).fit(table, walk(10))
    model.predict(table)
    with pytest.warns(GreyWarning, match="whatever drivers"):
        model.predict(table * [1, 2])
