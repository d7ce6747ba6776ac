"""The predictive distribution that all forecasters share."""

import numpy as np
import pandas as pd
import pytest
from helpers import FORECASTERS, repairs_allowed, walk
from numpy.testing import assert_allclose

from skgrey import GM11, AutoGreyForecaster, GreyMarkovForecaster, LagIntervalGM1N
from skgrey.datasets import load_traffic_deaths


@repairs_allowed
@pytest.mark.parametrize("cls", FORECASTERS)
@pytest.mark.parametrize("y", [walk(8), walk(12, 1, -0.1, 0.3), [3, 0, 2, 0, 1, 4]])
def test_quantiles_are_ordered_positive_and_widen(cls, y):
    model = cls().fit(y)
    forecast = model.predict(6)
    quantiles = model.predict_quantiles(
        6, alpha=[0.025, 0.1, 0.5, 0.9, 0.975]
    ).to_numpy()
    assert (quantiles >= 0).all() and (np.diff(quantiles) >= 0).all()
    assert_allclose(quantiles[:, 2], forecast)
    width = quantiles[:, -1] - quantiles[:, 0]
    assert (width > 0).all()
    assert (np.diff(width[forecast > 0] / forecast[forecast > 0]) >= -1e-9).all()
    assert_allclose(
        model.predict_interval([2, 5], coverage=0.8), quantiles[[1, 4]][:, [1, 3]]
    )


@repairs_allowed
@pytest.mark.parametrize("cls", [AutoGreyForecaster, GM11, GreyMarkovForecaster])
def test_intervals_cover_real_outcomes(cls):
    deaths = load_traffic_deaths()["deaths"]
    model = cls().fit(deaths.loc[:, :1986])

    def covered(coverage):
        lower, upper = model.predict_interval(2, coverage=coverage).T.to_numpy()
        return deaths.loc[:, 1987:].between(lower, upper).mean()

    # The states share these two years, so their outcomes are far from independent.
    assert covered(0.95) >= 0.88
    assert 0.7 <= covered(0.8) <= 0.94


@repairs_allowed
@pytest.mark.parametrize("cls", [AutoGreyForecaster, GM11])
def test_quantiles_exist_at_any_level_and_horizon(cls):
    levels = [1e-6, 0.01, 0.3, 0.499, 0.5, 0.501, 0.7, 0.99, 1 - 1e-6]
    model = cls(nonnegative=False).fit(walk(8, growth=0))
    quantiles = model.predict_quantiles([1, 7, 200], alpha=levels).to_numpy()
    assert np.isfinite(quantiles).all() and (np.diff(quantiles) > 0).all()


@pytest.mark.parametrize("pooling", ["local", "global"])
def test_intervals_hold_on_random_walks(pooling):
    walks = pd.DataFrame([walk(11, seed, 0.02) for seed in range(400)]).stack()
    model = AutoGreyForecaster(pooling=pooling).fit(walks.loc[:, :7])
    lower, upper = model.predict_interval(3, coverage=0.8).T.to_numpy()
    assert 0.72 < walks.loc[:, 8:].between(lower, upper).mean() < 0.92


def test_drivers_that_explain_the_moves_narrow_the_interval():
    x = pd.Series(walk(21, noise=0.3))
    y = 2 * x[:20] * walk(20, 1, 0, 0.01)
    driven, blind = (
        np.ptp(m.fit(y, x).predict_interval(1).to_numpy())
        for m in (LagIntervalGM1N(), GM11())
    )
    assert driven < blind / 5
