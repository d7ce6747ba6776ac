"""Actual times, against outside programs, the even models and an ODE solver."""

import numpy as np
import pandas as pd
import pytest
from helpers import LOSS, ahead, repairs_allowed, yearly
from numpy.testing import assert_allclose
from scipy.integrate import solve_ivp
from sktime.forecasting.base import ForecastingHorizon

import skgrey
from skgrey import GM11, AutoGreyForecaster, GreyVerhulst, GreyWarning, backtest

DAYS = np.array([1, 3, 7, 15, 30, 45, 60, 90, 120, 240])
S_CURVE = pd.Series(80 / (1 + 9 * np.exp(-DAYS / 30)), DAYS)
ABLE = GM11(), GreyVerhulst(), GreyVerhulst(order=0), AutoGreyForecaster()


def at(*times):
    return ForecastingHorizon(list(times), is_relative=False)


def test_outside_programs():
    """The figures come from running mytruth126/RDPTGM."""
    strength = [560, 557.54, 536.1, 516.1, 505.6, 486.1, 467.4]
    model = GM11().fit(pd.Series(strength, [100, 130, 170, 210, 240, 270, 310]))
    assert_allclose(
        model.fitted_values_.iloc[[0, 1, 6]], [560.0, 556.7713115, 469.6710337]
    )
    assert_allclose(model.predict(at(340)), [453.9445358])

    times = [650, 683, 700, 733, 750, 758, 792, 800, 850, 900, 950, 1000]
    values = [
        0.205,
        0.337,
        0.718,
        1.008,
        1.198,
        1.303,
        1.59,
        1.658,
        1.903,
        2.19,
        2.237,
        2.48,
    ]
    forecast = ahead(GM11(), pd.Series(values, times), at(1100, 1150, 1200))
    assert_allclose(forecast, [3.672157649, 4.763293732, 5.680038043])


@pytest.mark.parametrize("model", ABLE, ids=repr)
def test_even_times_give_the_ordinary_model(model):
    y = pd.Series([12.4, 15, 17.9, 20, 21.7, 22.6], range(1995, 2025, 5))
    actual = model.clone().set_params(spacing="actual").fit(y)
    even = model.clone().fit(y)
    assert_allclose(actual.predict(2), even.predict(2))
    assert_allclose(actual.fitted_values_, even.fitted_values_)
    assert_allclose(actual.predict_interval(2), even.predict_interval(2))


def test_verhulst_solves_its_equation():
    model = GreyVerhulst(order=0).fit(S_CURVE)
    a, b = model.coef_
    solved = solve_ivp(
        lambda t, X: b * X**2 - a * X,
        (1, 365),
        [S_CURVE[1]],
        t_eval=[250, 365],
        rtol=1e-10,
    )
    assert_allclose(model.predict(at(250, 365)), solved.y[0], rtol=1e-7)
    assert a / b == pytest.approx(80, rel=0.1)


@pytest.mark.parametrize(
    "law", [lambda t: 5 + 0.3 * t, lambda t: 5 * 1.01**t, lambda t: -t]
)
def test_the_automatic_forecast_follows_a_clean_law(law):
    model = AutoGreyForecaster().fit(pd.Series(law(DAYS), DAYS))
    assert_allclose(model.predict(at(241, 300)), law(np.array([241, 300])), rtol=1e-3)


@repairs_allowed
@pytest.mark.parametrize("model", ABLE, ids=repr)
def test_the_unit_and_origin_of_time_do_not_matter(model):
    dates = pd.Timestamp("2020-01-01") + pd.to_timedelta([*DAYS, 300], "D")
    by_date = model.clone().fit(S_CURVE.set_axis(dates[:-1]))
    by_hour = model.clone().fit(S_CURVE.set_axis(24 * DAYS))
    assert_allclose(by_date.predict(dates[-1:]), by_hour.predict(at(7200)))
    lower, upper = by_date.predict_interval(dates[-1:]).iloc[0]
    assert lower < by_date.predict(dates[-1:]).item() < upper


@repairs_allowed
@pytest.mark.parametrize("model", ABLE, ids=repr)
def test_a_held_out_step_leads_to_the_next_observation(model):
    fold = backtest(model, S_CURVE, max_origins=1, detail="forecasts").iloc[0]
    assert (fold["cutoff"], fold["time"]) == (120, 240)
    assert_allclose(fold["forecast"], ahead(model, S_CURVE.iloc[:-1], at(240)))
    tables = model.fit(S_CURVE).summary(at(300), language="zh").tables
    assert tables["fit_table"].index.tolist() == DAYS.tolist()
    assert "held_out" in tables


def test_auto_fills_a_few_gaps_and_not_a_yearbooks():
    with pytest.warns(GreyWarning, match="2015 was missing"):
        GM11().fit(yearly(LOSS).drop(2015))
    yearbook = pd.Series(LOSS, [1978, 1980, 1985, 1990, 1991, 1992])
    assert_allclose(ahead(GM11(), yearbook), ahead(GM11(spacing="actual"), yearbook))
    with pytest.warns(GreyWarning, match="GM11, GreyVerhulst and AutoGreyForecaster"):
        skgrey.DGM11().fit(yearbook)


@repairs_allowed
def test_even_and_uneven_series_share_a_panel():
    series = {"even": yearly(LOSS), "uneven": S_CURVE, "other": 2 * S_CURVE[1:]}
    together = GM11().fit(pd.concat(series)).predict(2)
    for name, y in series.items():
        assert_allclose(together[name], ahead(GM11(), y, 2))


def test_a_degenerate_curve_gives_way():
    y = pd.Series([2, 0.1, 1, 0.1, 1, 3, 131, 283], [1, 3, 7, 10, 14, 17, 21, 24])
    with pytest.warns(GreyWarning, match="degenerate"):
        forecast = ahead(GM11(), y, at(26, 40))
    assert_allclose(forecast, ahead(AutoGreyForecaster(), y, at(26, 40)))


@pytest.mark.parametrize(
    ("model", "remedy"),
    [
        (skgrey.DGM11(), "GM11 and GreyVerhulst"),
        (GM11(order=0.5), "usual settings"),
        (GM11(order=0.5, spacing="actual"), "order"),
        (skgrey.GreyMarkovForecaster(GM11(spacing="actual")), "needs even times"),
    ],
)
def test_a_model_that_cannot_says_which_can(model, remedy):
    with pytest.raises(ValueError, match=remedy):
        model.fit(S_CURVE)


def test_timestamps_to_the_second():
    seconds = DAYS * 86_400 + np.arange(10) ** 3
    times = pd.Timestamp("2024-01-02 16:12:53") + pd.to_timedelta(seconds, "s")
    model = GreyVerhulst(order=0).fit(S_CURVE.set_axis(times))
    by_day = ahead(GreyVerhulst(order=0), S_CURVE, at(365))
    assert_allclose(model.predict(["2025-01-01"]), by_day, rtol=1e-3)
    assert "Time is in the unit" in " ".join(str(model.summary(["2025-01-01"])).split())


def test_nearly_monthly_dates_are_refused():
    months = pd.date_range("2020-01-01", periods=24, freq="MS")
    y = pd.Series(np.arange(24.0), months)
    mistyped = y.rename({months[9]: months[9] + pd.Timedelta(days=1)})
    mixed = pd.concat({"a": y, "b": y.shift(14, freq="D")})
    for data in mistyped, mixed:
        with pytest.raises(ValueError, match=r'to_period\("M"\)'):
            AutoGreyForecaster().fit(data)


def test_seasons_at_uneven_times_are_pointed_out():
    days = pd.bdate_range("2024-01-01", periods=12, freq="C", weekmask="Mon Wed Fri")
    y = pd.Series(np.tile([100, 120, 200], 4), list(days))
    with pytest.warns(GreyWarning, match="clear seasons"):
        AutoGreyForecaster().fit(y)
