"""The stated domain, and the guessed floor of zero."""

import numpy as np
import pytest
from helpers import FORECASTERS, ahead, repairs_allowed, yearly
from numpy.testing import assert_allclose
from sktime.forecasting.compose import TransformedTargetForecaster
from sktime.transformations.boxcox import LogTransformer

import skgrey
from skgrey import GM11, AutoGreyForecaster, GreyWarning
from skgrey.datasets import load_leeds_air

PERCENT = [70, 74.5, 79, 84, 88, 93, 97.5]
FALLING = [13, 11, 9, 7, 5, 3, 1]


@repairs_allowed
@pytest.mark.parametrize("cls", FORECASTERS)
def test_a_percentage_stays_within_its_domain(cls):
    model = cls(domain=(0, 100)).fit(yearly(PERCENT))
    quantiles = model.predict_quantiles(10, alpha=[0.001, 0.5, 0.999]).to_numpy()
    assert quantiles.min() >= 0
    assert quantiles.max() == 100
    assert_allclose(model.predict(10), quantiles[:, 1])
    assert model.fitted_values_.max() <= 100


def test_data_outside_the_domain_is_refused_with_its_place():
    with pytest.raises(ValueError, match=r"97\.5 at 2019, outside the domain"):
        GM11(domain=(0, 95)).fit(yearly(PERCENT))


@pytest.mark.parametrize("domain", [100, (100, 0), ("0", "100"), (0, 1, 2)])
def test_a_faulty_domain(domain):
    with pytest.raises((ValueError, TypeError), match="domain"):
        GM11(domain=domain).fit(PERCENT)


def test_the_user_is_told_when_the_floor_changes_a_forecast():
    with pytest.warns(GreyWarning, match="raised to 0"):
        assert ahead(AutoGreyForecaster(), FALLING, 2).tolist() == [0, 0]


@pytest.mark.parametrize("stated", [{"nonnegative": False}, {"domain": (-50, None)}])
def test_no_floor_is_guessed_once_the_user_has_spoken(stated):
    assert_allclose(
        ahead(AutoGreyForecaster(**stated), FALLING, 2), [-1, -3], atol=0.01
    )


def test_logarithms_have_no_floor():
    truth = 4 * 0.8 ** np.arange(10)
    y = yearly(truth[:7])
    model = LogTransformer() * AutoGreyForecaster()
    assert_allclose(ahead(model, y, [1, 2, 3]), truth[7:], rtol=1e-3)
    # A forecaster cannot tell that it is in a list of steps, so it warns.
    spelt_out = TransformedTargetForecaster([LogTransformer(), AutoGreyForecaster()])
    with pytest.warns(GreyWarning, match="nonnegative=False"):
        ahead(spelt_out, y, [3])


@repairs_allowed
@pytest.mark.parametrize(
    "cls", [skgrey.ResidualCorrectionForecaster, skgrey.GreyMarkovForecaster]
)
def test_corrected_bounds_do_not_cross(cls):
    air = load_leeds_air()
    y, X = skgrey.rolling_bounds(air["pm10"]), skgrey.rolling_bounds(air["no2"])
    for end in range(10, 26):
        forecast = cls(skgrey.LagIntervalGM1N()).fit(y.loc[:end], X).predict(3)
        assert (forecast["pm10_lower"] <= forecast["pm10_upper"]).all()


def test_a_correction_has_no_floor_if_its_base_has_none():
    model = skgrey.GreyMarkovForecaster(AutoGreyForecaster(nonnegative=False))
    assert ahead(model, FALLING, [2]) < 0
