"""Models without seasons, given data that has them."""

import numpy as np
import pytest
from helpers import ahead, repairs_allowed, yearly
from numpy.testing import assert_allclose
from seasonal import as_panel, dated, noisy

from skgrey import (
    GM11,
    GM21,
    AutoGreyForecaster,
    BrownForecaster,
    BufferOperator,
    GreyMarkovForecaster,
    GreyWarning,
)
from skgrey.kernels.gaps import fill_gaps
from skgrey.kernels.seasonality import is_seasonal


@pytest.mark.parametrize(
    "model",
    [GM11(), GM11(shift=0), GM11(window=8), BrownForecaster(), GreyMarkovForecaster()],
)
def test_a_curve_warns_of_clear_seasons(model):
    with pytest.warns(GreyWarning, match="clear seasons.*AutoGreyForecaster"):
        model.fit(dated(noisy(12)))


@repairs_allowed
def test_the_report_says_so_too():
    model = GM11().fit(dated(noisy(12)))
    assert "clear seasons, which" in model.summary().to_markdown()
    assert "可改用 AutoGreyForecaster" in model.summary(language="zh").to_markdown()


@pytest.mark.filterwarnings("error")
def test_no_warning_without_a_calendar_or_when_seasons_are_followed():
    GM11().fit(yearly(noisy(12)))
    GreyMarkovForecaster(AutoGreyForecaster()).fit(dated(noisy(12)))


@pytest.mark.parametrize(("period", "n"), [(4, 16), (7, 28), (12, 36), (52, 156)])
def test_alarms_are_rare_without_seasons_and_sure_with_them(period, n):
    noise = np.random.default_rng(0).normal(size=(200, n))

    def share(values):
        observed = np.ones(values.shape, dtype=bool)
        return is_seasonal(100 + values, observed, np.full(200, period)).mean()

    for plain in noise, noise.cumsum(1), noise.cumsum(1).cumsum(1), noise**3:
        assert share(plain) <= 0.03
    assert share(noise + 4 * np.sin(2 * np.pi * np.arange(n) / period)) > 0.97


@repairs_allowed
@pytest.mark.parametrize("model", [GM11(), BufferOperator() * GM11()])
def test_the_intervals_allow_for_the_seasons(model):
    rows = np.array([noisy(16, seed, 0.08) for seed in range(100)])
    lower, upper = (
        model.fit(as_panel(rows[:, :12])).predict_interval(4, None, 0.95).values.T
    )
    actual = rows[:, 12:].ravel()
    assert ((lower <= actual) & (actual <= upper)).mean() >= 0.92


def test_a_degenerate_curve_gives_way_to_the_seasonal_forecast():
    y = dated(noisy(12))
    with pytest.warns(GreyWarning, match="degenerate") as caught:
        forecast = ahead(GM21(), y, 4)
    assert "clear seasons" not in str(caught[0].message)
    assert_allclose(forecast, ahead(AutoGreyForecaster(), y, 4))


@pytest.mark.parametrize("zero", [2, 6])
def test_a_zero_does_not_switch_how_a_blank_is_filled(zero):
    rows = np.tile(noisy(16), (2, 1))
    rows[:, 7] = np.nan
    rows[:, zero] = [0, 1e-6]
    at_zero, near_zero = fill_gaps(rows, np.full(2, 4))[:, 7]
    assert near_zero == pytest.approx(at_zero, rel=1e-4)
