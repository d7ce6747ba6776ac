"""The automatic forecast uses drivers as far as the evidence goes."""

import numpy as np
import pandas as pd
import pytest
from helpers import ahead, panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose

from skgrey import AutoGreyForecaster, GreyWarning, LagIntervalGM1N

X = yearly(walk(15, noise=0.1), name="x")
NOISE = yearly(walk(15, 1, 0, 0.005))


def test_without_future_values_it_is_the_forecast_without_drivers():
    y = (X**0.7 * NOISE)[:12]
    model = AutoGreyForecaster().fit(y, X[:12])
    with pytest.warns(GreyWarning, match="were forecast"):
        assert_allclose(model.predict(3), ahead(AutoGreyForecaster(), y, 3))
    assert "were forecast" in str(model.summary())
    assert "were forecast" not in str(model.summary(X=X[12:]))


@pytest.mark.parametrize("elasticity", [-1.5, 0.4, 1, 3])
def test_a_planted_elasticity_is_found(elasticity):
    y = X**elasticity * NOISE
    model = AutoGreyForecaster().fit(y[:12], X)
    assert model.elasticities_["x"] == pytest.approx(elasticity, rel=0.1)
    low, high = (model.predict([1], factor * X[12:13]).item() for factor in (1, 1.1))
    assert high / low == pytest.approx(1.1**elasticity, rel=0.03)


@repairs_allowed
def test_constant_duplicate_and_irrelevant_drivers():
    drivers = pd.DataFrame(
        {"x": X, "copy": X, "flat": 7.0, "noise": yearly(walk(15, 5))}
    )
    found = AutoGreyForecaster().fit((X * NOISE)[:12], drivers).elasticities_
    assert_allclose(found, [0.5, 0.5, 0, 0], atol=0.06)


def test_a_linear_relation_through_zero():
    x = yearly(np.random.default_rng(0).normal(0, 1, 15).cumsum())
    y = 3 * x
    assert_allclose(ahead(AutoGreyForecaster(), y[:12], 3, x), y[12:], atol=0.1)


def test_units_do_not_matter():
    y = (X * NOISE)[:12]
    scaled = ahead(AutoGreyForecaster(), 1e6 * y, 3, X / 1e4)
    assert_allclose(scaled / 1e6, ahead(AutoGreyForecaster(), y, 3, X), rtol=1e-5)


@repairs_allowed
def test_only_given_values_narrow_the_interval():
    y = (X * NOISE)[:12]
    blind, known, first_only = (
        np.ptp(AutoGreyForecaster().fit(y, own).predict_interval([3]).to_numpy())
        for own in (None, X, X[:13])
    )
    assert known < blind / 4 < first_only


def test_shared_seasons_are_no_evidence():
    index = pd.period_range("2020Q1", periods=24, freq="Q")
    seasons = np.tile([1, 2, 3, 1], 6)
    y, x = (pd.Series(seasons * walk(24, seed, 0, 0.02), index) for seed in (3, 4))
    assert abs(AutoGreyForecaster().fit(y, x).elasticities_.item()) < 0.4


def test_a_series_without_drivers_is_told_and_forecast_alone():
    y = (X * NOISE)[:12]
    with pytest.warns(GreyWarning, match="1 of 2 series, first 'b'.*not used"):
        model = AutoGreyForecaster().fit(panel_of(a=y, b=y), panel_of(a=X))
    assert_allclose(model.predict(2)["b"], ahead(AutoGreyForecaster(), y, 2))


def test_the_report_gives_the_forecast():
    y = (X**0.7 * NOISE)[:12]
    tables = AutoGreyForecaster().fit(y, X).summary().tables
    _, elasticity, _, expected = tables["driver_effects"].reset_index().iloc[0]
    by_hand = ahead(AutoGreyForecaster(), y) * (X[2025] / expected) ** elasticity
    assert_allclose(tables["forecast_table"]["Forecast"], by_hand)


def test_the_stable_model_follows_a_trend_that_its_driver_lacks():
    y = X**0.5 * 1.06 ** np.arange(15) * NOISE
    assert_allclose(ahead(LagIntervalGM1N(), y[:12], 3, X), y[12:], rtol=0.04)


@repairs_allowed
@pytest.mark.parametrize("n_late", [1, 3])
def test_a_late_drivers_growth_is_not_counted_twice(n_late):
    x = yearly(100 * 1.05 ** np.arange(13) * walk(13, 2, 0, 0.01) / 100, name="x")
    y = 2 * x
    late = AutoGreyForecaster().fit(y[:12], x[: 12 - n_late])
    assert_allclose(late.predict(1, x[12:]), y[12:], rtol=0.02)
    with_gap = x.drop(x.index[12 - n_late : 12])
    assert_allclose(late.predict(1, x[12:]), ahead(late.clone(), y[:12], 1, with_gap))
    assert_allclose(late.predict(1, x[8:]), y[12:], rtol=0.005)


@pytest.mark.parametrize("past", [0, np.nan])
def test_a_driver_that_never_varied_changes_nothing(past):
    with pytest.warns(GreyWarning, match="not used"):
        model = AutoGreyForecaster().fit(X[:12], X[:12] * past)
    without = AutoGreyForecaster().fit(X[:12]).predict_interval(1)
    assert_allclose(model.predict_interval(1, X=[140]), without)
