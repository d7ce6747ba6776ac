import numpy as np
import pandas as pd
import pytest
from helpers import FAMILY, ahead, panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestRegressor
from sktime.forecasting.naive import NaiveForecaster

from skgrey import (
    GM11,
    AutoGreyForecaster,
    BrownForecaster,
    CombinationForecaster,
    LinearCombinationRegressor,
)
from skgrey.datasets import load_highway_deaths

RATE = load_highway_deaths()
TREND = 100 * 1.1 ** np.arange(22)


def test_the_papers_network_fits_twelve_points_to_within_one_percent():
    model = CombinationForecaster.from_paper().fit(RATE[:12])
    assert (model.fitted_values_ / RATE[:12] - 1).abs().mean() < 0.01
    assert model.regressor_.n_iter_ == len(model.regressor_.loss_curve_) <= 10_000


@repairs_allowed
def test_any_forecasters_as_members():
    members = [*(cls() for cls in FAMILY), NaiveForecaster()]
    model = CombinationForecaster(members, LinearCombinationRegressor("equal")).fit(
        RATE
    )
    assert_allclose(
        model.predict(3), np.mean([ahead(m.clone(), RATE, 3) for m in members], axis=0)
    )
    assert_allclose(model.weights_, 1 / len(members))


def test_a_trend_is_followed_by_default_and_by_a_forest():
    assert_allclose(
        ahead(CombinationForecaster(), TREND[:12], 10), TREND[12:], rtol=0.03
    )
    forest = CombinationForecaster(regressor=RandomForestRegressor(10, random_state=0))
    assert_allclose(ahead(forest, TREND[:12], 3), TREND[12:15], rtol=0.03)


def test_six_points_are_enough():
    assert_allclose(ahead(CombinationForecaster(), TREND[:6]), TREND[6], rtol=0.02)
    with pytest.raises(ValueError, match="at least 6"):
        CombinationForecaster().fit(TREND[:5])


def test_nested_parameters_reach_the_defaults():
    model = CombinationForecaster().set_params(
        gm__order=0.5, regressor__n_hidden=3, brown=BrownForecaster(0.2)
    )
    fitted = model.clone().fit(RATE)
    assert (
        fitted.forecasters_["gm"].order_,
        fitted.forecasters_["brown"].alpha_,
        fitted.regressor_.n_hidden,
    ) == (0.5, 0.2, 3)
    assert model.get_params()["gm__order"] == 0.5


def test_global_pooling_shares_one_combiner_across_lengths():
    y = panel_of(**{f"s{i}": yearly(walk(8 + i, i)) for i in range(4)})
    members = {"gm": GM11(), "brown": BrownForecaster()}
    model = CombinationForecaster(
        members, LinearCombinationRegressor(), pooling="global"
    ).fit(y)
    forecasts = pd.DataFrame(
        {name: fit.predict(2) for name, fit in model.forecasters_.items()}
    )
    assert_allclose(model.predict(2), forecasts @ model.regressor_.weights_)


@repairs_allowed
def test_a_series_that_starts_at_zero_has_no_unit_either():
    y = np.array([0, 0, 0, 0, 0, 3, 5, 6, 9, 11])
    assert_allclose(
        ahead(CombinationForecaster(), 1e6 * y, 2),
        1e6 * ahead(CombinationForecaster(), y, 2),
    )


@repairs_allowed
def test_a_regressor_that_learns_nothing_leaves_the_pooled_member():
    panel = panel_of(**{f"s{i}": yearly(walk(10, i)) for i in range(8)})
    idle = DummyRegressor(strategy="constant", constant=0)
    combined = CombinationForecaster(regressor=idle, pooling="global").fit(panel)
    pooled = AutoGreyForecaster(pooling="global").fit(panel)
    assert_allclose(combined.predict(3), pooled.predict(3))
    assert_allclose(combined.weights_["auto"], 1)
