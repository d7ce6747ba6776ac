import numpy as np
import pytest
from helpers import ahead
from numpy.testing import assert_allclose
from scipy.stats import linregress

from skgrey import (
    BrownForecaster,
    ExponentialCurveForecaster,
    GreyWarning,
)
from skgrey.datasets import load_highway_deaths

RATE = load_highway_deaths()


def test_the_exponential_curve_against_scipy():
    line = linregress(np.arange(1, 22), np.log(RATE))
    model = ExponentialCurveForecaster().fit(RATE)
    assert_allclose(
        model.coef_,
        [
            np.exp(line.intercept),
            line.slope,
            line.rvalue**2,
            (line.slope / line.stderr) ** 2,
        ],
    )
    assert_allclose(model.r2_, line.rvalue**2)
    assert_allclose(model.f_statistic_, (line.slope / line.stderr) ** 2)
    assert_allclose(model.predict(1), np.exp(line.intercept + 22 * line.slope))
    with pytest.warns(GreyWarning, match="straight line"):
        assert_allclose(ahead(ExponentialCurveForecaster(), [-2, 0, 2, 4]), 6)


def test_brown_against_the_textbook_formulas():
    a, h = 0.48, np.arange(1, 4)
    s1 = RATE.ewm(alpha=a, adjust=False).mean()
    s2 = s1.ewm(alpha=a, adjust=False).mean()
    s1, s2, s3 = s1.iloc[-1], s2.iloc[-1], s2.ewm(alpha=a, adjust=False).mean().iloc[-1]
    k = a / (2 * (1 - a) ** 2)
    slope = k * ((6 - 5 * a) * s1 - 2 * (5 - 4 * a) * s2 + (4 - 3 * a) * s3)
    assert_allclose(ahead(BrownForecaster(a, 1), RATE, 3), s1)
    assert_allclose(
        ahead(BrownForecaster(a, 2), RATE, 3), 2 * s1 - s2 + a / (1 - a) * (s1 - s2) * h
    )
    assert_allclose(
        ahead(BrownForecaster(a), RATE, 3),
        3 * s1 - 3 * s2 + s3 + slope * h + k * a * (s1 - 2 * s2 + s3) * h**2,
    )


def test_browns_search_finds_the_best_hundredth():
    errors = {
        a / 100: (BrownForecaster(a / 100).fit(RATE).predict_residuals() ** 2).sum()
        for a in range(5, 96)
    }
    assert BrownForecaster().fit(RATE).alpha_ == pytest.approx(
        min(errors, key=errors.get)
    )
