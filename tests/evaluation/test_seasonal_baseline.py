"""The seasonal naive forecast in backtests."""

import numpy as np
import pytest
from helpers import ahead, panel_of, walk
from numpy.testing import assert_allclose
from seasonal import dated, noisy
from sktime.forecasting.naive import NaiveForecaster

from skgrey import AutoGreyForecaster, backtest
from skgrey.plotting import plot_backtest

Y = dated(noisy(14))


def forecasts(y, name, **options):
    table = backtest({"auto": AutoGreyForecaster()}, y, detail="forecasts", **options)
    return table[table["forecaster"] == name]


def test_it_equals_sktimes_own_and_is_the_yardstick():
    scores = backtest({"theirs": NaiveForecaster(sp=4)}, Y, fh=6, min_train=6)
    scores = scores.set_index("forecaster")
    assert list(scores.index.unique()) == ["theirs", "naive", "drift", "seasonal_naive"]
    assert_allclose(scores.loc["theirs", "mae"], scores.loc["seasonal_naive", "mae"])
    assert_allclose(scores.loc["theirs", "relative_mae"], 1)
    assert set(scores["baseline"]) == {"seasonal_naive"}


def test_naive_is_still_the_last_value():
    table = forecasts(Y, "naive")
    assert_allclose(table["forecast"], Y[table["cutoff"]])


def test_without_clear_seasons_nothing_is_added():
    scores = backtest([], dated(walk(14)))
    assert list(scores["forecaster"]) == ["naive", "drift"]
    assert "baseline" not in scores


def test_a_given_period_serves_without_a_calendar():
    scores = backtest(AutoGreyForecaster(sp=4), Y.to_numpy())
    assert set(scores["baseline"]) == {"seasonal_naive"}


def test_each_series_has_its_own_yardstick():
    y = panel_of(a=Y, b=dated(walk(14)))
    overall = backtest([], y)
    scores = backtest([], y, detail="series")
    assert set(overall["baseline"]) == {"mixed"}
    own = scores[scores["forecaster"] == scores["baseline"]]
    assert dict(zip(own["series"], own["baseline"], strict=True)) == {
        "a": "seasonal_naive",
        "b": "naive",
    }
    assert_allclose(own["relative_mae"], 1)
    assert "seasonal where" in plot_backtest(overall).ax_.get_xlabel()


def test_it_skips_blanks_and_sees_only_its_window():
    y = Y.copy()
    y.iloc[8] = np.nan
    repeated = forecasts(y, "seasonal_naive").set_index("time")["forecast"]
    assert repeated[y.index[12]] == y.iloc[4]
    short = forecasts(Y, "seasonal_naive", min_train=3, max_train=3)
    assert_allclose(short["forecast"], Y[short["cutoff"]])


def test_every_forecast_equals_a_refit_on_the_past():
    for row in forecasts(Y, "auto", fh=[2]).itertuples():
        refit = ahead(AutoGreyForecaster(), Y[: row.cutoff], 2)
        assert row.forecast == pytest.approx(refit[-1])


def test_a_forecaster_may_take_its_name():
    scores = backtest({"seasonal_naive": NaiveForecaster()}, Y).set_index("forecaster")
    assert scores.loc["seasonal_naive", "mae"] == scores.loc["naive", "mae"]
    assert scores.loc["seasonal_naive", "relative_mae"] > 5
