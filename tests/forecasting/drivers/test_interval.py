"""LagIntervalGM1N, grey numbers and rolling bounds."""

import numpy as np
import pandas as pd
import pytest
from helpers import ahead, yearly
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import trapezoid

from skgrey import GM1N, GreyWarning, LagIntervalGM1N, rolling_bounds
from skgrey.datasets import load_leeds_air
from skgrey.kernels.grey_numbers import to_bounds, to_kernel

PM10, NO2 = (rolling_bounds(column).dropna() for _, column in load_leeds_air().items())


@given(st.floats(-100, 100), st.floats(0.01, 100), st.floats(0, 1), st.floats(0, 1))
def test_grey_numbers_are_moments_and_survive_the_round_trip(lower, width, one, other):
    left, right = sorted([round(one, 3), round(other, 3)])
    kernel, greyness = to_kernel(lower, lower + width, (left, right), 500)
    shape = trapezoid(left, right, lower, width)
    assert_allclose(
        [kernel, greyness], [shape.mean(), shape.std() * 12**0.5 / 500], atol=1e-8
    )
    assert_allclose(
        to_bounds(kernel, greyness, (left, right), 500),
        [lower, lower + width],
        atol=1e-9,
    )


def test_the_paper_on_exact_values_is_the_textbook_gm1n():
    y, x = (
        yearly([100, 104, 109, 115, 120, 126]),
        yearly([50, 53, 55, 58, 61, 64, 67, 70]),
    )
    textbook = ahead(GM1N(estimation="least_squares", response="approximate"), y, 2, x)
    assert_allclose(ahead(LagIntervalGM1N.from_paper(lags=0), y, 2, x), textbook)
    paired = ahead(
        LagIntervalGM1N.from_paper(lags=0),
        rolling_bounds(y, 1),
        2,
        rolling_bounds(x, 1),
    )
    assert_allclose(paired.T, [textbook, textbook])


def test_the_papers_kernel_and_greyness():
    model = LagIntervalGM1N.from_paper().fit(PM10[:12], NO2)
    assert_allclose(model.kernel_["pm10"], PM10[:12].mean(axis=1))
    assert_allclose(model.greyness_["pm10"], np.ptp(PM10[:12].to_numpy(), axis=1) / 500)


def test_the_fitted_attributes_reproduce_the_forecast():
    model, logs = LagIntervalGM1N(lags=1).fit(PM10[:12], NO2), np.log(NO2)
    assert model.log_scale_.all()
    following = []
    for own, coef, driver in (
        (model.kernel_, model.kernel_coef_, logs.mean(axis=1)),
        (model.greyness_, model.greyness_coef_, logs["no2_upper"] - logs["no2_lower"]),
    ):
        following.append(coef @ [1, own.iloc[-1, 0], driver.iloc[11], driver.iloc[10]])
    assert_allclose(
        model.predict(1).iloc[0],
        np.exp(following[0] + following[1] * np.array([-0.5, 0.5])),
    )


def test_kernel_and_greyness_have_lags_of_their_own():
    rng = np.random.default_rng(0)
    level, width = (
        pd.Series(rng.normal(4, 0.3, 30)),
        pd.Series(rng.uniform(0.1, 0.6, 30)),
    )

    def bounds(level, width):
        return np.exp(pd.DataFrame({"lower": level - width, "upper": level + width}))

    model = LagIntervalGM1N().fit(
        bounds(level.shift(1), width.shift(3)), bounds(level, width)
    )
    assert (model.kernel_lags_.item(), model.greyness_lags_.item()) == (1, 3)
    assert model.lag_scores_.idxmin().tolist() == [("value", 1), ("value", 3)]


@given(st.integers(0, 10**6), st.booleans())
def test_bounds_never_cross_or_leave_the_domain(seed, paper):
    y, x = (
        rolling_bounds(np.random.default_rng(seed + i).uniform(1, 99, 24))
        for i in range(2)
    )
    make = LagIntervalGM1N.from_paper if paper else LagIntervalGM1N
    lower, upper = (
        make(domain=(1, 100), possibility=(0.1, 0.4))
        .fit(y[:14], x)
        .predict(range(-11, 11))
        .T.to_numpy()
    )
    assert ((lower >= 1) & (lower <= upper) & (upper <= 100)).all()


def test_each_observation_can_have_its_own_possibility():
    shapes = pd.DataFrame({"left": 0.2, "right": 0.5}, PM10.index[:12])
    assert_allclose(
        ahead(LagIntervalGM1N(possibility=shapes), PM10[:12], 3, NO2),
        ahead(LagIntervalGM1N(possibility=(0.2, 0.5)), PM10[:12], 3, NO2),
    )
    shapes.iloc[4] = 1.0  # a rising triangle, whose centroid is two thirds along
    model = LagIntervalGM1N.from_paper(possibility=shapes.add_prefix("pm10_")).fit(
        PM10[:12], NO2
    )
    assert model.kernel_.iloc[4, 0] == pytest.approx(PM10.iloc[4] @ [1 / 3, 2 / 3])


def test_columns_pair_by_name_or_by_level():
    expected = ahead(LagIntervalGM1N(), PM10[:12], 2, NO2)
    assert_allclose(
        ahead(LagIntervalGM1N(), PM10.iloc[:12, ::-1], 2, NO2)[:, ::-1], expected
    )
    for columns in (
        pd.MultiIndex.from_product([["pm10"], ["lower", "upper"]]),
        ["浓度下限", "浓度上限"],
    ):
        assert_allclose(
            ahead(LagIntervalGM1N(), PM10[:12].set_axis(columns, axis=1), 2, NO2),
            expected,
        )


def test_faulty_bounds_name_the_row():
    crossed = PM10.copy()
    crossed.loc[7] = [60, 50]
    with pytest.raises(ValueError, match="at 7: the lower bound is above"):
        LagIntervalGM1N().fit(crossed, NO2)
    with pytest.raises(ValueError, match=r"X has .* at 7"):
        LagIntervalGM1N().fit(NO2, crossed)
    with pytest.raises(ValueError, match="at 4, outside the domain"):
        LagIntervalGM1N(domain=(0, 100)).fit(PM10, NO2)
    with pytest.warns(GreyWarning, match="no drivers"):
        assert np.isfinite(ahead(LagIntervalGM1N(), PM10)).all()
