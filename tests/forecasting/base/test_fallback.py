"""A curve that blows up or collapses gives way to the automatic forecast."""

import numpy as np
import pandas as pd
import pytest
from helpers import LOSS, ahead, panel_of, repairs_allowed, yearly
from numpy.testing import assert_allclose

import skgrey
from skgrey import GM1N, GM11, AutoGreyForecaster, GreyWarning

EXPLODING = [2, 0, 1, 0, 1, 3, 131, 283]
COLLAPSED = [128, 134, 138, 139, 141, 145, 27, 32]
DIPPED = [100, 103, 106, 109, 112, 115, 20, 118]


@pytest.mark.parametrize(
    ("cls", "values"),
    [
        (GM11, EXPLODING),
        (GM11, [2, 1, 2, 3, 2, 25]),
        (skgrey.NGM11, COLLAPSED),
        (skgrey.DGM21, [10.6, 9.6, 7.9, 7.8, 7.4, 7.0, 6.8, 6.9, 6.7, 6.0, 2.2]),
        (skgrey.GM21, DIPPED),
    ],
)
def test_the_automatic_forecast_stands_in_and_the_user_is_told(cls, values):
    y = yearly(values)
    with pytest.warns(GreyWarning, match="degenerate.*shift=0"):
        model = cls().fit(y)
    assert_allclose(model.predict(5), ahead(AutoGreyForecaster(), y, 5))
    assert "shift=0" in str(model.summary())
    assert_allclose(model.coef_, cls(shift=0).fit(y).coef_)


def test_the_named_setting_gives_the_textbook_formula():
    x = np.array(EXPLODING, dtype=float)
    background = x.cumsum()[1:] - x[1:] / 2
    slope, b = np.polyfit(background, x[1:], 1)
    textbook = (x[0] + b / slope) * np.diff(np.exp(slope * np.array([7, 8])))
    assert_allclose(ahead(GM11(shift=0), x), textbook)


@repairs_allowed
@pytest.mark.parametrize(
    "cls", [skgrey.GreyMarkovForecaster, skgrey.ResidualCorrectionForecaster, GM1N]
)
def test_what_is_built_on_a_degenerate_curve_is_sound(cls):
    assert (ahead(cls(), EXPLODING, 3) < 10 * max(EXPLODING)).all()


def test_steep_or_inaccurate_is_not_degenerate():
    for values in 2.0 ** np.arange(7), [10, 30, 12, 28, 15, 33]:
        assert_allclose(ahead(GM11(), values, 5), ahead(GM11(shift=0), values, 5))


@repairs_allowed
def test_only_the_degenerate_series_of_a_panel_is_replaced():
    panel = panel_of(wild=yearly(EXPLODING[2:]), tame=yearly(LOSS))
    assert GM11().fit(panel).predict(1)["tame"].item() == pytest.approx(33.063, 1e-4)


def test_gm1n_does_not_run_away_from_steady_sales():
    y = yearly([123.2, 129.7, 133.9, 131.6, 122.1, 122.3, 120.5, 119.8])
    price = yearly([45.2, 48.4, 48.9, 53.9, 62.4, 64.3, 66.2, 75.1, 88.2])
    income = yearly([4251.1, 4646.6, 5074.3, 5526, 6080.1, 6593, 7109, 7633, 7830.7])
    X = pd.DataFrame({"price": price, "income": income})
    with pytest.warns(GreyWarning, match="stable model.*least_squares"):
        assert 100 < ahead(GM1N(), y, 1, X) < 130  # the outcome was 116
    assert ahead(GM1N(estimation="least_squares"), y, 1, X) > 300


@repairs_allowed
@pytest.mark.parametrize(
    "values", [[5, 5, 5, 5, 5, 6], [3] * 7 + [2], [3, 1, 0, 0, 0, 0, 0, 3]]
)
def test_a_combination_after_a_flat_run(values):
    assert 1 / 3 < ahead(skgrey.CombinationForecaster(), values) / values[-1] < 3


def test_gm1n_does_not_overreact_to_a_driver():
    """Egypt's female life expectancy and its deposit rate, from the World Bank."""
    life = [70.83, 70.97, 71.1, 71.23, 71.38, 71.53, 71.69, 71.9, 72.07, 72.31]
    rate = [7.22, 6.02, 6.1, 6.58, 6.49, 6.23, 6.74, 7.64, 7.68, 6.92]
    with pytest.warns(GreyWarning, match="stable model"):
        model = GM1N().fit(life, rate)
    assert_allclose(model.predict(3, X=[6.91, 7.86, 12.09])[-1], 73.0, atol=1)
