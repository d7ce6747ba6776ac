import numpy as np
import pytest
from helpers import ahead, panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from sktime.forecasting.naive import NaiveForecaster

from skgrey import (
    GM1N,
    GM11,
    CombinationForecaster,
    GreyMarkovForecaster,
    GreyWarning,
    backtest,
)

Y = panel_of(a=yearly(walk(10)), b=yearly(walk(8, 1), 2014))
X = yearly(walk(12, 2), 2012, "x").to_frame()


@repairs_allowed
@pytest.mark.parametrize("max_train", [None, 6])
def test_every_forecast_equals_a_refit_on_the_past(max_train):
    models = {
        "markov": GreyMarkovForecaster(),
        "driven": GM1N(1),
        "both": CombinationForecaster(),
    }
    table = backtest(models, Y, X, fh=[1, 2], max_train=max_train, detail="forecasts")
    assert len(table) == 5 * (7 + 3)
    for row in table[table["forecaster"].isin(models)].itertuples():
        past = Y[row.series].loc[: row.cutoff].tail(max_train or 99)
        assert row.forecast == pytest.approx(
            ahead(models[row.forecaster], past, row.step, X)[-1]
        )
        assert (row.time, row.actual) == (
            row.cutoff + row.step,
            Y[row.series, row.time],
        )


def test_the_baselines_equal_sktimes_own():
    models = {"theirs": NaiveForecaster(), "their drift": NaiveForecaster("drift")}
    scores = backtest(models, Y, fh=2).set_index("forecaster")
    assert_allclose(
        scores.loc[["theirs", "their drift"]], scores.loc[["naive", "drift"]]
    )


def test_scores_by_hand():
    scores = backtest([], [1, 2, 3, 4, 6, 10]).set_index("forecaster")
    assert scores.loc["naive"].to_dict() == pytest.approx(
        {
            "step": 1,
            "n": 2,
            "mae": 3,
            "rmse": 10**0.5,
            "mape": 110 / 3,
            "smape": 45,
            "relative_mae": 1,
        }
    )
    assert scores.loc["drift", "relative_mae"] == pytest.approx((1 + 2.75) / 6)


def test_scores_by_series_and_latest_origins():
    scores = backtest(GM11(), Y, max_origins=3, detail="series", progress=True)
    assert scores[["series", "n"]][:2].to_numpy().tolist() == [["a", 3], ["b", 3]]


def test_an_interpolated_year_is_neither_origin_nor_outcome():
    table = backtest(GM11(), Y["a"].drop(2019), detail="forecasts")
    assert set(table["time"]) == {2017, 2018, 2021, 2022}


def test_a_pooled_model_never_learns_from_another_series_future():
    model, later = CombinationForecaster(pooling="global"), Y.copy()
    later["a", 2021] *= 2
    before, after = (
        backtest(model, y, detail="forecasts").query("cutoff < 2021")
        for y in (Y, later)
    )
    assert_allclose(before["forecast"], after["forecast"])


def test_faults():
    short = panel_of(a=Y["a"], b=Y["b"][:4])
    with pytest.raises(ValueError, match="'b' has 4 values"):
        backtest(GM11(), short)
    with pytest.warns(GreyWarning, match="1 unusable"):
        assert np.all(backtest(GM11(), short, errors="nan")["n"] == 6)
    with pytest.raises(ValueError, match="min_train"):
        backtest(GM11(), Y, min_train=3)
