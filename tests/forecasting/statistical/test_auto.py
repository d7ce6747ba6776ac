"""AutoGreyForecaster."""

import numpy as np
import pytest
from helpers import LOSS, ahead, repairs_allowed, walk
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from skgrey import AutoGreyForecaster

K = np.arange(60.0)


@pytest.mark.parametrize("n", [3, 6, 40])
@pytest.mark.parametrize(
    "trend",
    [
        5 * 1.1**K,
        5 * 0.9**K,
        10 + 3 * K,
        200 - 3 * K,
        K - 4,
        -5 * 1.0**K,
        K,
        -3 * 1.2**K,
        2**K,
    ],
)
def test_a_clean_trend_is_followed(trend, n):
    assert_allclose(
        ahead(AutoGreyForecaster(), trend[:n], 4),
        trend[n : n + 4],
        rtol=1e-4,
        atol=1e-6,
    )


@pytest.mark.parametrize(
    ("y", "low", "high"),
    [
        ([10, 10, 10, 20, 20, 20], 19, 23),  # a level shift
        ([10, 10, 10, 90, 10, 10, 10], 9, 12),  # an outlier
        ([20, 55, 78, 90, 96, 98, 99, 99.5], 92, 106),  # saturation
        ([50, 44, 57, 46, 53, 45, 55, 49], 46, 55),  # noise
        ([3, 0, 2, 0, 1, 4], 1, 5),  # counts
        ([1, 2, 10, 30, 200], 400, 3000),  # an outbreak
        (LOSS, 30, 36.75),  # decline
    ],
)
def test_awkward_shapes_three_steps_ahead(y, low, high):
    assert low < ahead(AutoGreyForecaster(), y, 3)[-1] < high


@pytest.mark.parametrize(
    "y",
    [
        [0, 1, 3, 8, 20, 55, 140, 390],
        [0, 0, 0, 10, 20, 30, 40, 50],
        [0.8, 1.3, 1.8, 7.5, 33.1, 50.7, 77.7, 125.6],
        [11, 12, 14, 18, 26],
        *([0] * zeros + list(q ** K[:6]) for zeros in (1, 4) for q in (1.5, 2, 3)),
    ],
)
def test_unbroken_growth_goes_on(y):
    assert ahead(AutoGreyForecaster(), y)[0] > 1.1 * y[-1]


@pytest.mark.parametrize("factor", [0, 0.2, 0.6, 3, 20])
@pytest.mark.parametrize("age", [1, 2, 4])
def test_a_recovered_dip_or_spike_is_over(factor, age):
    y = 100 + 3 * K[:8]
    y[-1 - age] *= factor
    forecast = ahead(AutoGreyForecaster(), y, 5)
    assert ((forecast > 110) & (forecast < 150)).all()


COUNTS = st.lists(st.integers(-3, 9), min_size=3, max_size=18).filter(np.ptp)


@given(COUNTS)
def test_a_deficit_mirrors_a_surplus(y):
    up, down = (
        AutoGreyForecaster(nonnegative=False)
        .fit(sign * np.array(y, float))
        .predict_quantiles(4, alpha=[0.1, 0.5, 0.9])
        .to_numpy()
        for sign in (1, -1)
    )
    assert_allclose(-down[:, ::-1], up, atol=1e-6)


@given(COUNTS, st.integers(0, 99))
def test_a_small_change_changes_little_even_at_zero(y, seed):
    model = AutoGreyForecaster(nonnegative=False)
    nudged = y + np.random.default_rng(seed).uniform(-1e-6, 1e-6, len(y))
    assert_allclose(ahead(model, nudged, 3), ahead(model, y, 3), rtol=1e-3, atol=1e-3)


@repairs_allowed
@pytest.mark.parametrize("y", [[0, 0, 0, 0, 5], [1, 1e-3, 1e-4], [9, 0, 0.01, 0, 4]])
def test_a_leap_from_nothing_is_not_a_growth_rate(y):
    assert (ahead(AutoGreyForecaster(), y, 10) < 5 * max(y)).all()


def test_the_report_explains_the_forecast():
    y, model = walk(9), AutoGreyForecaster().fit(walk(9))
    laws = model.summary().tables["laws"]
    exponential, linear = laws["Rate g"] * laws["Damping d"] + laws["Momentum m"]
    assert model.predict(1)[0] == pytest.approx(
        model.weights_ @ [y[-1] * np.exp(exponential), y[-1] + y[-3:].mean() * linear]
    )
    assert 0 < model.growth_rate_ < 0.1 and 0.8 < model.damping_ < 1


def test_fitted_values_are_one_step_predictions():
    model = AutoGreyForecaster().fit(walk(40))
    assert_allclose(model.fitted_values_[3:], model.predict_one_step()[3:])


@pytest.mark.parametrize(
    "y",
    [
        100 * 1.02**K * np.resize([0.8, 1, 1.3, 0.9], 60),
        K - 9 + np.resize([-4, 0, 5, -1], 60),
    ],
)
def test_seasons(y):
    model = AutoGreyForecaster(sp=4).fit(y[:14])
    assert_allclose(model.predict(6), y[14:20], rtol=1e-4)
    assert_allclose(
        model.predict_quantiles(6, alpha=0.5).iloc[:, 0], y[14:20], rtol=1e-4
    )


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    "y",
    [
        [7.1, 5.9, 5.3, 3.4, 1.5, 0.3],
        [52, 39, 31, 18, 11, 2],
        [9, 8.2, 6.8, 6.1, 5, 3.7, 3.1, 1.9, 1.1, 0.2],
        [3.1, 1.8, 1.1, -0.1],
    ],
)
def test_a_steady_decline_crosses_zero(y, sign):
    slope = np.diff(y).mean()
    forecast = ahead(AutoGreyForecaster(nonnegative=False), sign * np.array(y), 3)
    assert_allclose(sign * forecast - y[-1], slope * K[1:4], rtol=0.4)


@pytest.mark.parametrize(
    ("y", "ceiling"),
    [
        ([10, 30, 50, 65, 75, 81, 84, 85, 85.3, 85.4], 85.5),
        (25 - 22 * 0.7 ** K[:8], 25),
        (100 / (1 + np.exp(4 - K[:10])), 100),
        (40 + 60 * 0.6 ** K[:8], 40),
    ],
)
def test_a_series_that_has_levelled_off_stays_level(y, ceiling):
    forecast = ahead(AutoGreyForecaster(), y, 30)
    assert np.abs(forecast - ceiling).max() < 0.08 * np.ptp(y)


def test_growth_on_a_base_keeps_its_pace():
    assert 181 + 54 < ahead(AutoGreyForecaster(), 100 + 3 ** K[:5])[0] < 181 + 3 * 54


@pytest.mark.parametrize("last", [2, 1, 0, -1, -3])
@pytest.mark.parametrize("n", [5, 6, 12])
def test_the_interval_of_a_line_stays_in_proportion_near_zero(n, last):
    model = AutoGreyForecaster(nonnegative=False).fit(last + K[:n][::-1])
    lower, upper = model.predict_interval([3], coverage=0.95).to_numpy()[0]
    assert last - 12 < lower < last - 3 < upper < last + 6


@repairs_allowed
def test_the_floor_does_not_lengthen_the_reach_above_a_forecast():
    y = [50, 40, 30, 20, 10, 0]
    floored, free = (
        AutoGreyForecaster(nonnegative=nonnegative)
        .fit(y)
        .predict_quantiles(4, alpha=[0.5, 0.975])
        .to_numpy()
        for nonnegative in (True, False)
    )
    assert_allclose(np.diff(floored), np.diff(free))
