"""Panels, horizons and updates."""

import numpy as np
import pandas as pd
import pytest
from helpers import LOSS, ahead, panel_of, walk, yearly
from numpy.testing import assert_allclose
from pandas.testing import assert_series_equal
from sktime.forecasting.base import ForecastingHorizon
from sktime.split import ExpandingWindowSplitter

from skgrey import GM11, GreyMarkovForecaster, GreyWarning

A, B, C = yearly(LOSS), yearly(walk(5)), pd.Series(walk(4, 1), range(2000, 2020, 5))


def alone(**series):
    return panel_of(**{name: GM11().fit(y).predict(2) for name, y in series.items()})


@pytest.mark.parametrize(
    "arrange",
    [
        lambda y: y,
        lambda y: y[::-1],
        lambda y: y.sort_index(level=1),
        lambda y: y.sample(frac=1, random_state=0),
    ],
)
def test_each_series_keeps_its_own_end_and_step_in_any_row_order(arrange):
    forecast = GM11().fit(arrange(panel_of(A=A, B=B, C=C))).predict(2)
    assert_series_equal(forecast.sort_index(), alone(A=A, B=B, C=C))


def test_ids_keep_their_order():
    assert GM11().fit(panel_of(z=A, a=B)).predict(1).index.tolist() == [
        ("z", 2019),
        ("a", 2018),
    ]


def test_hierarchies_with_several_columns():
    y = pd.concat(
        {"north": panel_of(A=A, B=B), "south": panel_of(A=2 * A)}, names=["region"]
    )
    model = GM11().fit(pd.DataFrame({"u": y, "v": 3 * y}))
    forecast = model.predict(2)
    assert forecast.index.names == ["region", "id", "year"]
    assert_allclose(forecast.loc["south", "v"], 6 * ahead(GM11(), A, 2))
    assert model.coef_.loc[("north", "B", "v"), "a"] == pytest.approx(
        GM11().fit(B).coef_["a"]
    )


def test_a_column_that_ends_early_is_forecast_from_the_last_row():
    forecast = GM11().fit(pd.DataFrame({"A": A, "B": B})).predict(2)
    assert forecast.index.tolist() == [2019, 2020]
    assert_allclose(forecast["A"], ahead(GM11(), A, 2))
    assert_allclose(forecast["B"], ahead(GM11(), B, 3)[1:])


def test_an_absolute_horizon_is_a_fit_for_one_series_and_a_forecast_for_another():
    values = (
        GM11()
        .fit(panel_of(A=A, B=B))
        .predict(ForecastingHorizon([2018], is_relative=False))
    )
    assert values.tolist() == pytest.approx(
        [GM11().fit(A).fitted_values_[2018], ahead(GM11(), B)[0]]
    )


def test_residuals_of_a_panel():
    y = panel_of(A=A, B=B, C=C)
    model = GM11().fit(y)
    assert_series_equal(model.predict_residuals(), y - model.fitted_values_)
    assert_series_equal(model.predict_residuals(y), y - model.fitted_values_)


def test_sktime_array_panels():
    forecast = GM11().fit(np.array([[LOSS], [walk(6)]])).predict(2)
    assert_allclose(forecast[:, 0], [ahead(GM11(), LOSS, 2), ahead(GM11(), walk(6), 2)])


@pytest.mark.parametrize(
    "bad",
    [
        A[:3],
        A.replace(41.3, np.inf),
        A * np.nan,
        A.astype(object).replace(41.3, "n/a"),
        A.rename({2014: 2013}),
        A.rename({2018: 2918}),
    ],
)
def test_one_bad_series_is_named_or_gives_nan_alone(bad):
    y = panel_of(bad=bad, good=A, gappy=yearly(walk(7)).drop(2015))
    with pytest.raises(ValueError, match="'bad'"):
        GreyMarkovForecaster().fit(y)
    with pytest.warns(GreyWarning, match="1 of 3 series, first 'bad'"):
        model = GreyMarkovForecaster(errors="nan").fit(y)
    assert model.predict(1)["bad"].isna().all()
    assert model.predict(1)["good", 2019] == pytest.approx(31.63, abs=0.005)
    assert model.predict_interval(1).notna().all(axis=1).tolist() == [False, True, True]
    assert len(model.summary().tables["overview"]) == 3


def test_a_panel_gives_one_warning_that_counts():
    jump = yearly([2, 1, 2, 3, 2, 25])
    with pytest.warns(GreyWarning, match="(?s)1 of 4 series.*2 of 4 series") as caught:
        GM11().fit(panel_of(a=A, b=jump, c=jump, d=A.drop(2015)))
    assert [warning.filename for warning in caught] == [__file__]


def test_a_panel_larger_than_one_batch():
    scales = np.arange(1, 30_001)
    y = pd.DataFrame(np.outer(scales, LOSS)).stack()
    assert_allclose(
        GreyMarkovForecaster().fit(y).predict(1), 31.6300 * scales, rtol=1e-4
    )


def test_update_refits_on_the_whole_revised_history():
    model = GM11().fit(panel_of(A=A[:4].replace(47, 99), B=B))
    model.update(panel_of(A=A[1:], C=C))
    assert_series_equal(model.predict(2), alone(A=A, B=B, C=C))
    assert_allclose(
        GM11().fit(LOSS[:4]).update(LOSS[4:]).predict(2), ahead(GM11(), LOSS, 2)
    )


def test_update_without_refit_follows_the_old_curve():
    model = GM11().fit(A[:4]).update(A[4:], update_params=False)
    assert_series_equal(model.predict([1]), GM11().fit(A[:4]).predict([3]))


def test_one_step_predictions_never_see_their_own_value():
    model = GreyMarkovForecaster().fit(A)
    expected = [np.nan] * 4 + [ahead(GreyMarkovForecaster(), A[:n])[0] for n in (4, 5)]
    assert_allclose(model.predict_one_step(), expected)
    with pytest.raises(ValueError, match="has seen"):
        model.update_predict(A, ExpandingWindowSplitter(1, 4), update_params=False)
    assert_allclose(
        model.update_predict(A, ExpandingWindowSplitter(1, 4)), expected[4:]
    )


@pytest.mark.parametrize("n", range(4, 10))
def test_short_series_against_the_textbook_formula(n):
    y = walk(n)
    z = np.cumsum(y)[1:] - y[1:] / 2
    slope, b = np.polyfit(z, y[1:], 1)
    curve = (y[0] + b / slope) * np.exp(slope * np.arange(n + 2))
    assert_allclose(
        GM11().fit(y).predict(np.arange(1 - n, 3)), np.r_[y[0], np.diff(curve)]
    )
