import numpy as np
from helpers import ahead, walk, yearly
from numpy.testing import assert_allclose

from skgrey import (
    DGM11,
    GM11,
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
