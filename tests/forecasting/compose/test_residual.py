from functools import partial

import numpy as np
import pytest
from helpers import ahead, panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose

from skgrey import (
    DGM11,
    GM1N,
    GM11,
    GreyMarkovForecaster,
    ResidualCorrectionForecaster,
)

Y = yearly(walk(12))


def test_fourier_correction_is_least_squares_on_harmonics():
    residuals, k = GM11().fit(Y).predict_residuals()[1:], np.arange(2, 15)
    angles = 2 * np.pi * np.outer(k, [1, 2, 3, 4]) / 11
    design = np.c_[np.ones(len(k)), np.cos(angles), np.sin(angles)]
    correction = design[-2:] @ np.linalg.lstsq(design[:-2], residuals)[0]
    assert_allclose(
        ahead(ResidualCorrectionForecaster(method="fourier"), Y, 2),
        ahead(GM11(), Y, 2) + correction,
    )


def test_grey_correction_is_gm11_on_lifted_residuals():
    residuals = DGM11().fit(Y).predict_residuals()[1:]
    lift = -2 * residuals.min()
    expected = ahead(DGM11(), Y, 2) + ahead(GM11(), residuals + lift, 2) - lift
    assert_allclose(ahead(ResidualCorrectionForecaster(DGM11()), Y, 2), expected)


@repairs_allowed
@pytest.mark.parametrize(
    "wrapper",
    [
        GreyMarkovForecaster,
        ResidualCorrectionForecaster,
        partial(ResidualCorrectionForecaster, method="fourier"),
    ],
)
def test_times_that_only_serve_lags_teach_a_correction_nothing(wrapper):
    X = yearly(walk(12, 1), name="x")
    y = (2 * X.shift(2) * walk(12, 2, 0, 0.02) / 100).bfill()[:11]
    model = wrapper(GM1N(lags=2, estimation="least_squares"))
    assert_allclose(ahead(model, y, 1, X), ahead(model, y[2:], 1, X))
    both = model.fit(
        panel_of(a=y, b=y), panel_of(a=X, b=X.reindex(range(2011, 2025)).bfill())
    )
    assert_allclose(both.predict(1)["a"], ahead(model.clone(), y, 1, X))
