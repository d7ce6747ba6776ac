"""Textbook seasons, against printed tables, outside programs and sktime."""

import numpy as np
import pandas as pd
import pytest
from helpers import ahead, repairs_allowed, walk
from numpy.testing import assert_allclose
from sktime.forecasting.trend import TrendForecaster
from sktime.transformations.detrend import Deseasonalizer

from skgrey import (
    DGM11,
    GM1N,
    GM11,
    AutoGreyForecaster,
    GreyWarning,
    SeasonalForecaster,
)

METHODS = "moving_average", "mean", "grouped"
# fmt: off
GDP = [
    129449.6, 143518.7, 152222.7, 167772.3, 140759.8, 156489.6, 165484.7, 180828.9,
    151137.9, 168549.7, 176597.7, 192572.9, 162410.0, 181408.2, 191010.6, 211566.2,
    181867.7, 201950.3, 212789.3, 235428.7, 202035.7, 223962.2, 234474.3, 258808.9,
    217168.3, 241502.6, 251046.3, 276798.0,
]
ELECTRICITY = [
    190.96, 261.0, 314.99, 217.77, 193.36, 280.0, 320.0, 218.41,
    194.67, 276.0, 327.06, 213.0, 182.0, 271.96, 313.0, 226.0,
    172.0, 261.09, 348.0, 205.33, 166.67, 270.0, 364.97, 214.67,
]
# fmt: on


def quarterly(values):
    return pd.Series(values, pd.period_range("2013Q1", periods=len(values), freq="Q"))


def test_the_printed_sgm():
    """Gou et al., Chinese Journal of Management Science 33(7), 2025, 178-186."""
    fitted = SeasonalForecaster(method="mean").fit(quarterly(GDP)).fitted_values_
    assert_allclose(
        fitted.iloc[[1, 4, 10]], [141198.563, 135521.105, 180233.203], atol=6e-4
    )


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("mean", [182.4370641, 268.7094614, 329.666777, 214.7259118]),
        ("grouped", [160.1379128, 261.4186727, 369.8518055, 210.9822476]),
    ],
)
def test_outside_programs(method, expected):
    """The figures come from running wangxiaolei0721/Non-linear_grey_Fourier_model."""
    model = SeasonalForecaster(method=method)
    assert_allclose(ahead(model, quarterly(ELECTRICITY), 4), expected)


@repairs_allowed
@pytest.mark.parametrize("base", [GM11(), TrendForecaster()], ids=repr)
@pytest.mark.parametrize(("kind", "shift"), [("multiplicative", 0), ("additive", -250)])
def test_moving_averages_are_sktimes(base, kind, shift):
    y = quarterly(ELECTRICITY[:22]) + shift
    pipeline = Deseasonalizer(4, kind) * base
    assert_allclose(
        ahead(SeasonalForecaster(base), y, 6), ahead(pipeline, y, [*range(1, 7)])
    )


def test_groups_follow_their_own_trends_from_any_season():
    truth = (
        np.outer([1] * 7, [100, 50, 80, 20]) * [1.1, 0.9, 1, 1.3] ** np.c_[:7]
    ).ravel()
    model = SeasonalForecaster(DGM11(), method="grouped")
    assert_allclose(ahead(model, quarterly(truth[:18]), 7), truth[18:25])


@repairs_allowed
@pytest.mark.parametrize("method", METHODS)
def test_a_missing_row_shifts_no_season(method):
    y = quarterly(GDP)
    model = SeasonalForecaster(method=method)
    assert_allclose(ahead(model, y.drop(y.index[10]), 4), ahead(model, y, 4), rtol=0.01)


@repairs_allowed
@pytest.mark.parametrize("method", METHODS)
def test_a_panel_with_other_lengths_and_steps(method):
    months = pd.Series(walk(60), pd.period_range("2013-01", periods=60, freq="M"))
    series = {"monthly": months, "short": months[:20], "quarterly": months[::3]}
    model = SeasonalForecaster(method=method)
    together = model.clone().fit(pd.concat(series)).predict(3)
    for name, y in series.items():
        assert_allclose(together[name], ahead(model, y, 3))


def test_too_few_cycles_give_the_automatic_forecast():
    y = quarterly(GDP[:12])
    with pytest.warns(GreyWarning, match="too few cycles"):
        forecast = ahead(SeasonalForecaster(method="grouped"), y, 4)
    assert_allclose(forecast, ahead(AutoGreyForecaster(), y, 4))


def test_labels_without_a_calendar_need_sp():
    with pytest.warns(GreyWarning, match="Set sp"):
        SeasonalForecaster().fit(GDP)


def test_groups_take_no_drivers():
    with pytest.raises(ValueError, match="takes no drivers"):
        SeasonalForecaster(GM1N(), 4, "grouped").fit(GDP, GDP[::-1])


def test_the_report_gives_the_forecast():
    report = SeasonalForecaster().fit(quarterly(GDP)).summary(fh=4).tables
    factors = report["seasons"]["Factor"].to_numpy()
    adjusted = np.divide(GDP, np.tile(factors, 7))
    assert_allclose(
        report["forecast_table"]["Forecast"], ahead(GM11(), adjusted, 4) * factors
    )
