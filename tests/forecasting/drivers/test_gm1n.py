"""GM1N and GMC1N."""

import numpy as np
import pandas as pd
import pytest
from helpers import LOSS, ahead, panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from scipy.integrate import solve_ivp

from skgrey import (
    GM1N,
    GM11,
    GMC1N,
    AutoGreyForecaster,
    GreyMarkovForecaster,
    GreyWarning,
    LagIntervalGM1N,
)

Y = yearly([100, 104, 109, 115, 120, 126])
X = yearly([50, 53, 55, 58, 61, 64, 67, 70, 74], name="x").to_frame()
DRIVEN = [GM1N, GMC1N, LagIntervalGM1N]


def planted(lags, seed=0, n=24):
    rng = np.random.default_rng(seed)
    drivers = pd.DataFrame(
        50 * np.exp(rng.normal(0, 0.2, (n + 5, len(lags)))), range(-5, n)
    )
    truth = sum(drivers[i].shift(lag) for i, lag in enumerate(lags)).loc[0:]
    return truth * (1 + 0.02 * rng.normal(size=n)), drivers, truth


def test_a_wild_second_point_is_not_degenerate():
    model = GM1N().fit(Y, X[:6])
    assert_allclose(model.coef_, [2.04022, 4.02703], atol=1e-5)
    assert_allclose(model.fitted_values_[:3], [100, 104.332, 108.602], atol=1e-3)
    assert model.predict(1, X[6:]).to_dict() == {2019: pytest.approx(132.304, abs=1e-3)}


@repairs_allowed
def test_collinear_drivers():
    y = yearly([55, 59, 64, 69, 71, 73])
    drivers = pd.DataFrame(
        {
            "x1": yearly([32, 34, 34, 37, 39, 41, 44]),
            "x2": yearly([10, 12, 14, 15, 16, 17, 19]),
        }
    )
    for model in GM1N(), GMC1N(), LagIntervalGM1N(), GM1N(response="approximate"):
        assert 72 < ahead(model, y, 1, drivers)[0] < 88
    raw = GM1N(estimation="least_squares", response="approximate", nonnegative=False)
    assert ahead(raw, y, 1, drivers)[0] == pytest.approx(-327.9, abs=0.05)


def test_an_unstable_fit_is_replaced_and_reported():
    y, x = yearly([10, 13, 17, 24, 33, 47]), yearly(np.resize([5, 6, 4], 40))
    assert GM1N(estimation="least_squares").fit(y, x).coef_["a"] < 0
    with pytest.warns(GreyWarning, match="unstable"):
        model = GM1N().fit(y, x)
    assert 0 <= model.coef_["phi"] < 1


def test_gm1n_recovers_its_own_equation_with_a_lag():
    x = walk(12, noise=0.2)
    y = [40.0]
    for k in range(1, 10):
        y.append((1.5 * x[: k + 1].sum() - 0.6 * sum(y)) / 1.3)
    model = GM1N("auto", estimation="least_squares", max_lag=2).fit(
        yearly(y, 2002), yearly(x, 2000)
    )
    assert model.lags_.tolist() == [2]
    assert_allclose(model.coef_, [0.6, 1.5])
    assert_allclose(model.fitted_values_, y)


def test_gmc1n_recovers_its_equation_and_solves_the_ode():
    x, times = walk(10, noise=0.2), np.arange(10)
    y = [40.0]
    for k in range(1, 8):
        y.append((1.5 * (x[:k].sum() + x[k] / 2) + 20 - 0.6 * sum(y)) / 1.3)
    model = GMC1N().fit(yearly(y), yearly(x, name="x"))
    assert model.coef_.to_dict() == pytest.approx({"a": 0.6, "b[x]": 1.5, "u": 20})
    solution = solve_ivp(
        lambda t, X: 1.5 * np.interp(t, times, x.cumsum()) + 20 - 0.6 * X,
        (0, 9),
        [40],
        t_eval=times,
        rtol=1e-10,
        atol=1e-9,
    )
    assert_allclose(model.predict(times - 7).cumsum(), solution.y[0], rtol=1e-6)


@repairs_allowed
@pytest.mark.parametrize("cls", [GM1N, LagIntervalGM1N])
def test_planted_lags_are_found(cls):
    trials = [planted([seed % 5], seed) for seed in range(100)]
    y, drivers, truth = (
        pd.concat(dict(enumerate(part))) for part in zip(*trials, strict=True)
    )
    model = cls("auto").fit(y.groupby(level=0).head(20), drivers)
    lags = model.lags_ if cls is GM1N else model.kernel_lags_
    assert (lags[0] == np.arange(100) % 5).mean() >= 0.95
    assert (model.predict(4) / truth - 1).abs().mean() < 0.06


def test_many_drivers_are_searched_without_the_whole_grid():
    lags = [0, 3, 1, 4, 2, 0, 5, 1]
    y, drivers, _ = planted(lags, n=80)
    assert GM1N("auto", estimation="stable").fit(y, drivers).lags_.tolist() == lags


@repairs_allowed
@pytest.mark.parametrize("cls", DRIVEN)
def test_future_drivers(cls):
    drivers = X.assign(other=np.resize([3.0, 4, 2], 9))
    model = cls(lags=0).fit(Y, drivers[:6])
    assert_allclose(
        model.predict(3, drivers.iloc[::-1, ::-1]), ahead(cls(lags=0), Y, 3, drivers)
    )
    with pytest.raises(ValueError, match="'x' for 2020, 2021; 'other' for 2020, 2021"):
        model.predict(3, drivers[6:7])
    with pytest.raises(ValueError, match="for 2020"):
        model.predict([3], drivers.drop(2020))
    with pytest.raises(ValueError, match="Rename"):
        model.predict(1, drivers.rename(columns=str.upper))


@repairs_allowed
@pytest.mark.parametrize("cls", DRIVEN)
def test_a_lag_needs_no_future_for_that_many_steps(cls):
    model = GreyMarkovForecaster(cls(lags={"x": 2})).fit(Y, X[:6])
    assert np.isfinite(model.predict(2)).all()
    with pytest.raises(ValueError, match=r"'x' for 2019\."):
        model.predict(3)
    with pytest.raises(ValueError, match="earlier history"):
        cls(lags=3).fit(Y, X)


@repairs_allowed
@pytest.mark.parametrize("cls", DRIVEN)
def test_missing_drivers_can_be_forecast(cls):
    filled = pd.concat([X[:7], AutoGreyForecaster().fit(X[:7]).predict(2)])
    model = cls(driver_forecaster=AutoGreyForecaster()).fit(Y, X[:6])
    assert_allclose(model.predict(3, X[6:7]), ahead(cls(), Y, 3, filled))


@pytest.mark.parametrize("cls", [GM1N, GMC1N])
def test_without_drivers_it_is_gm11(cls):
    with pytest.warns(GreyWarning, match="no drivers"):
        assert_allclose(ahead(cls(), LOSS, 2), ahead(GM11(), LOSS, 2))


def test_gaps_in_the_drivers():
    with pytest.warns(GreyWarning, match="Driver values for 2015"):
        assert ahead(GM1N(), Y, 1, X.drop(2015))[0] == pytest.approx(132.3, rel=0.01)
    with pytest.raises(ValueError, match="'x' for 2018"):
        GM1N().fit(Y, X[:5])
    with pytest.raises(ValueError, match="'x' for 2013, 2014"):
        GM1N().fit(Y, X.reset_index(drop=True))


@repairs_allowed
@pytest.mark.parametrize("cls", DRIVEN)
def test_panels_align_drivers_by_id_and_time(cls):
    other, its_drivers = (
        yearly(walk(6), 2010),
        yearly(walk(14, 1), 2005, "x").to_frame(),
    )
    y = panel_of(a=Y, b=other)
    together = ahead(cls("auto"), y, 2, panel_of(b=its_drivers, a=X)[::-1])
    assert_allclose(
        together,
        np.r_[ahead(cls("auto"), Y, 2, X), ahead(cls("auto"), other, 2, its_drivers)],
    )
    assert_allclose(
        ahead(cls(), panel_of(a=Y, b=2 * Y), 1, X), ahead(cls(), Y, 1, X) * [1, 2]
    )
    assert np.isnan(ahead(cls(errors="nan"), y, 1, panel_of(a=X))).tolist() == [
        False,
        True,
    ]


@repairs_allowed
def test_lag_scores_of_a_panel_are_those_of_each_series():
    y, drivers, _ = planted([2])
    together = GM1N("auto").fit(panel_of(long=y, short=y[:15]), drivers).lag_scores_
    assert together.index.unique("series").tolist() == ["long", "short"]
    assert_allclose(
        together.loc["short"], GM1N("auto").fit(y[:15], drivers).lag_scores_
    )
