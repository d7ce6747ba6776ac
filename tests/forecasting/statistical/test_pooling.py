"""AutoGreyForecaster with series that learn from each other."""

import numpy as np
import pandas as pd
import pytest
from helpers import ahead, panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose

from skgrey import AutoGreyForecaster, GreyWarning, backtest
from skgrey.kernels import growth

pytestmark = repairs_allowed
POOLED = AutoGreyForecaster(pooling="global")
#: Lengths of 5 to 10, all ending in 2022.
SERIES = {f"s{k}": yearly(walk(5 + k % 6, k), 2018 - k % 6) for k in range(18)}
Y = panel_of(**SERIES)


def quantiles(y, model=POOLED):
    return model.clone().fit(y).predict_quantiles(3, alpha=[0.1, 0.5, 0.9]).sort_index()


def test_a_trend_that_noise_hides_in_each_series_is_seen_in_all():
    rng = np.random.default_rng(0)
    trend = 100 * 1.04 ** np.arange(9)
    noisy = trend * rng.lognormal(0, 0.3, (31, 1)) * rng.lognormal(0, 0.08, (31, 9))
    y = pd.DataFrame(noisy).stack()
    pooled, alone = (
        np.abs(ahead(model, y.loc[:, :5], 3) / y.loc[:, 6:] - 1).mean()
        for model in (POOLED.clone(), AutoGreyForecaster())
    )
    assert pooled < 0.97 * alone


def test_a_series_alone_or_with_one_other_is_about_local():
    local = quantiles(Y, AutoGreyForecaster())
    assert_allclose(quantiles(SERIES["s0"]), local.loc["s0"])
    assert_allclose(quantiles(Y[["s0", "s1"]]).loc["s0"], local.loc["s0"], rtol=0.02)


def test_series_of_every_length_are_one_pool():
    coefficients = POOLED.clone().fit(Y).summary(series="s0").tables["coefficients"]
    assert coefficients.loc["Other series learnt from"].item() == len(SERIES) - 1


def test_order_unit_and_batching_do_not_matter(monkeypatch):
    y = pd.concat([Y, panel_of(zeros=yearly([0] * 5, 2018))])
    expected = quantiles(y)
    assert_allclose(quantiles(y[::-1]), expected)
    assert_allclose(quantiles(1e9 * y).drop("zeros") / 1e9, expected.drop("zeros"))
    monkeypatch.setattr(growth, "ROWS_AT_A_TIME", 4)
    monkeypatch.setattr(
        "skgrey.panel._panel.chunks", lambda n, _: np.arange(n)[:, None]
    )
    assert_allclose(quantiles(y), expected)


def test_columns_are_pooled_apart():
    both = POOLED.clone().fit(pd.DataFrame({"a": Y, "b": 1 / Y})).predict(3)
    assert_allclose(both["a"], ahead(POOLED.clone(), Y, 3))


def test_a_series_that_ends_early_learns_nothing_of_later_years():
    short = panel_of(early=yearly(walk(6, 99), 2015))
    with_later, without = (
        quantiles(pd.concat([others, short])).loc["early"]
        for others in (Y, Y.loc[:, :2020])
    )
    assert_allclose(with_later, without)
    assert not np.allclose(with_later, quantiles(short))


def test_fitted_values_and_backtests_are_refits_on_the_past():
    model = POOLED.clone().fit(Y)
    refit = POOLED.clone().fit(Y.loc[:, :2021]).predict(1)
    assert_allclose(model.fitted_values_.loc[refit.index], refit)
    table = backtest(POOLED, Y, min_train=3, detail="forecasts")
    own = table[table["forecaster"].str.startswith("Auto") & (table["cutoff"] == 2021)]
    assert_allclose(own["forecast"].sort_values(), refit.sort_values())


def test_a_clean_or_flat_series_is_not_moved_by_its_pool():
    y = pd.concat([Y, panel_of(flat=yearly([7] * 10), line=yearly(range(10)))])
    forecast = POOLED.clone().fit(y).predict(2)
    assert_allclose(forecast["flat"], 7)
    assert_allclose(forecast["line"], [10, 11])


def test_a_wide_table_is_told_how_to_pool():
    wide = Y.unstack(0)
    with pytest.warns(GreyWarning, match="y.unstack"):
        POOLED.clone().fit(wide)
    assert POOLED.clone().fit(wide.unstack()).coef_["n_pooled"].min() > 0
