"""MGM, against outside programs and an ODE solver."""

import numpy as np
import pandas as pd
import pytest
from helpers import LOSS, ahead, repairs_allowed
from numpy.testing import assert_allclose
from scipy.integrate import solve_ivp
from scipy.linalg import expm

from skgrey import GM11, MGM, AutoGreyForecaster, GreyWarning, backtest
from skgrey.kernels.system import exponential

# From Si Shoukui and Sun Xijing, Python数学实验与建模.
# fmt: off
TABLE = pd.DataFrame({
    "a": [7.123, 7.994, 8.272, 7.96, 7.147, 7.092, 6.858,
          5.804, 6.433, 6.354, 6.254, 5.197, 5.654],
    "b": [0.796, 0.832, 0.917, 0.976, 1.075, 1.121, 1.281,
          1.35, 1.41, 1.432, 1.507, 1.559, 1.611],
    "c": [13.108, 12.334, 12.216, 12.201, 12.132, 11.99, 11.926,
          10.478, 9.176, 11.368, 12.764, 11.143, 10.737],
    "d": [27.475, 27.473, 27.49, 27.5, 27.51, 27.542, 27.536,
          27.55, 27.567, 27.584, 27.6, 27.602, 27.63],
})
# fmt: on


def test_the_books_program():
    terms = [[1, 0, 0, 0, 1], [1, 1, 0, 0, 0], [0, 0, 1, 0, 1], [1, 0, 1, 1, 0]]
    forecast = ahead(MGM(terms, fallback=False), TABLE)
    assert_allclose(
        forecast, [[5.234706731, 1.459933913, 10.70700942, 26.57561822]], atol=3e-4
    )


def test_a_trend_as_in_greymodels():
    """The figures come from running nhmgm1() of the R package."""
    forecast = ahead(MGM(trend=True), TABLE[["a", "c"]], [1, 4])
    assert_allclose(forecast, [[3.791475798, 10.83491464], [2.546829974, 10.80086617]])


def test_the_plain_model_against_lapack_and_an_ode_solver():
    x = TABLE[["a", "b", "c"]].to_numpy()
    z = x.cumsum(axis=0)[1:] - x[1:] / 2
    coef = np.linalg.lstsq(np.c_[z, np.ones(12)], x[1:])[0].T
    solved = solve_ivp(
        lambda t, X: coef @ [*X, 1], (1, 15), x[0], t_eval=[13, 14, 15], rtol=1e-11
    )
    model = MGM(fallback=False).fit(x)
    assert_allclose(model.coef_, coef, rtol=1e-7)
    assert_allclose(model.predict(2), np.diff(solved.y).T, rtol=1e-6)


def test_one_column_is_gm11():
    with pytest.warns(UserWarning, match="only one column"):
        assert_allclose(ahead(MGM(), LOSS, 3), ahead(GM11(), LOSS, 3))


def test_an_exploding_system_gives_way():
    short = TABLE[:8]
    assert np.abs(ahead(MGM(fallback=False, nonnegative=False), short, 3)).max() > 1e6
    with pytest.warns(GreyWarning, match="fallback=False"):
        assert_allclose(ahead(MGM(), short, 3), ahead(AutoGreyForecaster(), short, 3))


@repairs_allowed
def test_each_id_is_a_system_and_units_do_not_matter():
    pair = TABLE[["a", "b"]]
    units = [1e9, 1e-3]
    forecast = MGM().fit(pd.concat({"p": pair, "q": pair * units})).predict(2)
    assert_allclose(forecast.loc["p"], ahead(MGM(), pair, 2))
    assert_allclose(forecast.loc["q"], forecast.loc["p"] * units)


@repairs_allowed
def test_a_held_out_forecast_is_a_refit_of_the_whole_system():
    pair = TABLE[["a", "b"]].copy()
    pair.loc[4, "b"] = np.nan
    folds = backtest(MGM(), pair, max_origins=1, detail="forecasts")
    assert_allclose(folds["forecast"][:2], ahead(MGM(), pair[:-1])[0])


def test_columns_must_cover_the_same_times():
    pair = TABLE[["a", "b"]].copy()
    pair.loc[12, "b"] = np.nan
    with pytest.raises(ValueError, match=r"ends later than 'b'.*dropna"):
        MGM().fit(pair)


@pytest.mark.parametrize("size", [0, 1e-9, 0.3, 5, 40])
def test_the_batched_exponential_is_scipys(size):
    matrices = size * np.random.default_rng(0).normal(size=(20, 5, 5))
    matrices[0] *= 1e-3  # each matrix is halved by its own need
    expected = expm(matrices)
    scale = np.abs(expected).max(axis=(1, 2), keepdims=True)
    assert_allclose(exponential(matrices) / scale, expected / scale, atol=1e-11)
