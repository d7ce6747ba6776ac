"""AutoGreyForecaster."""

import numpy as np
import pytest
from helpers import LOSS, ahead, walk
from numpy.testing import assert_allclose

from skgrey import AutoGreyForecaster

K = np.arange(60.0)


@pytest.mark.parametrize("n", [3, 6, 40])
@pytest.mark.parametrize(
    "trend", [5 * 1.1**K, 5 * 0.9**K, 10 + 3 * K, 200 - 3 * K, K - 4, -5 * 1.0**K, K]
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
