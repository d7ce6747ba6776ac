"""AutoGreyForecaster on series whose calendar has seasons."""

import numpy as np
import pandas as pd
import pytest
from helpers import ahead, panel_of, repairs_allowed, walk
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from seasonal import SHAPE, as_panel, dated

from skgrey import AutoGreyForecaster
from skgrey.forecasting.base import Bounds, automatic_fit, shared_seasons

pytestmark = repairs_allowed
K = np.arange(200.0)
TRENDS = {"flat": 50 + 0 * K, "line": 50 + 3 * K, "curve": 50 * 1.03**K}


def wave(period):
    return np.sin(2 * np.pi * K / period + 1) + (K % period == 1)


@pytest.mark.parametrize(
    ("times", "period"),
    [
        (pd.period_range("2020", periods=14, freq="Q"), 4),
        (pd.date_range("2020", periods=30, freq="MS"), 12),
        (pd.date_range("2020", periods=7, freq="6MS"), 2),
        (pd.date_range("2020", periods=110, freq="W"), 52),
        (pd.date_range("2020", periods=20, freq="D"), 7),
        (pd.date_range("2020", periods=20, freq="B"), 5),
        (pd.date_range("2020", periods=60, freq="h"), 24),
        (pd.period_range("2020", periods=14, freq="3M"), 4),
        ([f"{2020 + k // 4}Q{k % 4 + 1}" for k in range(10)], 4),
        ([20201 + k // 4 * 10 + k % 4 for k in range(10)], 4),
        ([20201 + k // 2 * 10 + k % 2 for k in range(7)], 2),
        ([202001 + k // 12 * 100 + k % 12 for k in range(30)], 12),
    ],
)
def test_the_calendar_gives_the_period(times, period):
    values = 100 + 20 * wave(period)
    n = len(times)
    forecast = ahead(AutoGreyForecaster(), pd.Series(values[:n], times), period)
    assert_allclose(forecast, values[n : n + period], rtol=1e-6)


@pytest.mark.parametrize(
    ("period", "n"), [(4, 6), (4, 13), (4, 50), (12, 18), (12, 37)]
)
@pytest.mark.parametrize("trend", TRENDS)
def test_clean_trends_are_followed_with_any_kind_of_season(trend, period, n):
    seasons = wave(period)
    rows = TRENDS[trend] * [1 + 0 * K, 1 + 0.3 * seasons]
    rows = np.vstack([rows, TRENDS[trend] + 10 * seasons])
    forecast = ahead(AutoGreyForecaster(period), pd.DataFrame(rows.T[:n]), period)
    assert_allclose(forecast, rows.T[n : n + period], rtol=5e-3)


@pytest.mark.parametrize("sp", [1, None])
def test_seasons_can_be_turned_off(sp):
    y = dated(SHAPE * 3)
    assert_allclose(
        ahead(AutoGreyForecaster(sp), y, 4), ahead(AutoGreyForecaster(), y.values, 4)
    )


@pytest.mark.parametrize("n", [3, 4, 5])
def test_a_single_cycle_gives_the_plain_forecast(n):
    y = np.resize(SHAPE, n)
    assert_allclose(
        ahead(AutoGreyForecaster(4), y, 4), ahead(AutoGreyForecaster(), y, 4)
    )


@pytest.mark.parametrize(("n", "growth"), [(8, 1), (12, 1), (12, 1.03)])
def test_any_one_blank_keeps_the_seasons(n, growth):
    values = np.resize(SHAPE, n + 4) * growth ** K[: n + 4]
    rows = np.where(np.eye(n), np.nan, values[:n])
    forecast = ahead(AutoGreyForecaster(), as_panel(rows), 4).reshape(n, 4)
    assert_allclose(forecast, np.tile(values[n:], (n, 1)), rtol=0.01)


def test_filled_values_are_no_evidence():
    y = dated([100, 120, 110, 300, np.nan, np.nan, np.nan, np.nan, 100])
    y[y.index[1]] = 121
    assert AutoGreyForecaster(spacing="fill").fit(y).coef_["season_belief"] < 1e-6


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    "values",
    [
        [0, 40, 100, 20, 0, 60, 150, 30, 0, 90, 225, 45],
        [0, 43, 100, 20, 0, 38, 120, 27, 0, 45, 95, 22],
        [0, 0, 210, 95, 0, 0, 190, 110],
    ],
)
def test_a_closed_quarter_stays_closed(values, sign):
    forecast = sign * ahead(AutoGreyForecaster(), sign * dated(values), 4)
    assert forecast[0] == pytest.approx(0, abs=0.5)
    assert 0.9 * values[-2] < forecast[2] < 1.55 * values[-2]


def test_leading_zeros_close_nothing():
    assert (
        ahead(AutoGreyForecaster(), dated([0, 0, 0, 0, 0, 0, 10, 20]), 4) > 15
    ).all()


def test_seasons_survive_one_lost_quarter():
    y = dated(SHAPE * 4)
    y.iloc[7] = 0
    assert_allclose(ahead(AutoGreyForecaster(), y, 4), SHAPE, rtol=0.1)


@pytest.mark.parametrize("blank", [0, 5])
def test_one_zero_switches_nothing(blank):
    rows = np.tile(np.resize(SHAPE, 16) * walk(16) / 100, (3, 1))
    rows[:, blank] = np.nan
    rows[:, 6] = [-1e-4, 0, 1e-4]
    model = AutoGreyForecaster(nonnegative=False).fit(as_panel(rows))
    bounds = model.predict_interval(4).to_numpy().reshape(3, -1)
    assert_allclose(bounds, bounds[[1, 1, 1]], rtol=1e-3)


@given(st.integers(0, 999), st.integers(6, 40), st.sampled_from([1e-9, 0.37, 1e13]))
def test_neither_the_unit_nor_other_series_matter(seed, n, unit):
    y = np.resize(SHAPE, n) * walk(n, seed, noise=0.2) / 100
    other = walk(n, seed + 1)
    other[2] = np.nan
    alone = AutoGreyForecaster().fit(dated(y)).predict_interval(5)
    together = AutoGreyForecaster().fit(as_panel([y * unit, other])).predict_interval(5)
    assert_allclose(together.loc[0] / unit, alone, rtol=1e-6, atol=1e-6)


@given(st.lists(st.sampled_from([0, 0, 1, -1, 1e-12, 1e15]), min_size=6, max_size=12))
def test_awkward_values_give_finite_output(values):
    model = AutoGreyForecaster().fit(dated(values))
    assert np.isfinite(model.fitted_values_).all()
    assert np.isfinite(model.predict_interval(5).to_numpy()).all()


def test_the_rows_of_a_batch_may_differ_in_period():
    series = {
        step: pd.Series(
            (100 + 20 * wave(12 / step) + K)[:16] * walk(16, step, 0, 0.02),
            pd.period_range("2000", periods=16 * step, freq="M")[::step],
        )
        for step in (1, 3, 12)
    }
    model = AutoGreyForecaster().fit(pd.concat(series))
    for step, y in series.items():
        alone = AutoGreyForecaster().fit(y)
        assert_allclose(model.predict_interval(3).loc[step], alone.predict_interval(3))
        assert_allclose(model.fitted_values_.loc[step], alone.fitted_values_)
        assert model.growth_rate_[step] == pytest.approx(alone.growth_rate_)
        assert ("seasons" in model.summary(series=step).tables) == (step < 12)


@pytest.mark.parametrize("freq", ["Q", "M", "D"])
def test_series_without_seasons_lose_nothing(freq):
    steps = np.random.default_rng(0).normal(size=(3, 100, 28))
    rows = 100 + np.vstack([5 * steps[0], steps[1].cumsum(1), (steps[2] + 1).cumsum(1)])
    y = as_panel(rows[:, :24], freq)
    auto, plain = (
        np.abs(ahead(AutoGreyForecaster(sp), y, 4) - rows[:, 24:].ravel()).mean()
        for sp in ("auto", 1)
    )
    assert auto < 1.02 * plain


def test_the_attributes_describe_the_adjusted_series():
    model = AutoGreyForecaster().fit(dated(np.resize(SHAPE, 12) * 1.05 ** K[:12]))
    assert model.growth_rate_ == pytest.approx(np.log(1.05), rel=1e-3)
    assert model.damping_ == pytest.approx(1, abs=1e-3)
    assert model.weights_.sum() == pytest.approx(1)
    assert model.coef_["season_belief"] == pytest.approx(1)


def errors_alone_and_shared(y, actual):
    fits = AutoGreyForecaster().fit(y).panel_fit_.fits
    batches = [fit.batch for fit in fits]
    shared = [
        automatic_fit(batch, Bounds.open(len(batch)), expected=own)
        for batch, own in zip(batches, shared_seasons(batches), strict=True)
    ]
    return [
        sum(np.abs(fit.forecast(4, None) - actual[fit.batch.rows]).sum() for fit in own)
        for own in (fits, shared)
    ]


@pytest.mark.parametrize(("related", "most"), [(True, 0.95), (False, 1.03)])
def test_series_share_seasons_as_far_as_they_agree(related, most):
    rng = np.random.default_rng(0)
    shapes = (
        np.tile([-12, 0, 20, -8], (40, 1)) if related else rng.normal(0, 12, (40, 4))
    )
    values = 100 + np.tile(shapes, 4) + rng.normal(0, 8, (40, 16))
    ends = 8 + np.arange(40) % 3  # so that they end in different seasons
    y = panel_of(**{f"{i:02}": dated(values[i, :end]) for i, end in enumerate(ends)})
    actual = np.take_along_axis(values, ends[:, None] + np.arange(4), axis=1)
    alone, shared = errors_alone_and_shared(y, actual)
    assert shared < most * alone


def test_columns_share_nothing():
    table = pd.DataFrame(
        {name: dated(np.resize(SHAPE, 12) * walk(12)) for name in "abcd"}
    )
    alone, shared = errors_alone_and_shared(table, np.zeros((4, 4)))
    assert shared == pytest.approx(alone)


@pytest.mark.parametrize(("freq", "period"), [("60min", 24), ("30min", 48), ("24h", 7)])
def test_the_spelling_of_the_frequency_does_not_matter(freq, period):
    values = np.tile([100.0] + [10] * (period - 1), 4)
    y = pd.Series(values, pd.date_range("2024-03-20", periods=len(values), freq=freq))
    assert_allclose(AutoGreyForecaster().fit(y).predict(2), [100, 10], rtol=0.02)
