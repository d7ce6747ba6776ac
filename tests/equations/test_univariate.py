"""Each equation against its own difference equation and SciPy's ODE solvers."""

import numpy as np
import pytest
from helpers import LOSS, ahead, walk
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.integrate import solve_bvp, solve_ivp
from scipy.optimize import brentq
from scipy.special import binom

from skgrey import DGM11, DGM21, GM11, GM21, NDGM11, NGBM11, NGM11, GreyVerhulst
from skgrey import equations as eq
from skgrey.kernels.accumulation import accumulate
from skgrey.kernels.least_squares import least_squares

pytestmark = pytest.mark.filterwarnings("ignore:.*encountered in divide")
TIMES = np.arange(1.0, 9)


def generate(balance, n=9):
    """Solve balance(x, previous x, z, previous X, k) = 0 for each next value."""
    x = [3.0]
    for k in range(2, n + 1):
        x.append(
            brentq(
                lambda v, k=k: balance(v, x[-1], sum(x) + v / 2, sum(x), k),
                1e-6,
                1e3,
                xtol=1e-14,
            )
        )
    return x


@pytest.mark.parametrize(
    ("model", "balance", "coef"),
    [
        (GM11(), lambda x, _, z, X, k: x - 0.2 * z - 3, {"a": -0.2, "b": 3}),
        (
            GM11(background=0.3),
            lambda x, _, z, X, k: x - 0.2 * (X + 0.3 * x) - 3,
            {"a": -0.2, "b": 3},
        ),
        (DGM11(), lambda x, _, z, X, k: X + x - 1.1 * X - 2, {"p": 1.1, "q": 2}),
        (
            NDGM11(),
            lambda x, _, z, X, k: X + x - 0.8 * X - 2 * (k - 1) - 3,
            {"p": 0.8, "q": 3, "r": 2},
        ),
        (
            NGM11(),
            lambda x, _, z, X, k: x + 0.3 * z - 2 * k - 1,
            {"a": 0.3, "b": 2, "c": 1},
        ),
        (
            NGBM11(power=0.4),
            lambda x, _, z, X, k: x + 0.1 * z - 2 * z**0.4,
            {"a": 0.1, "b": 2},
        ),
        (
            GreyVerhulst(),
            lambda x, _, z, X, k: x - 0.6 * z + 0.01 * z**2,
            {"a": -0.6, "b": -0.01},
        ),
        (
            GM21(),
            lambda x, p, z, X, k: x - p + 0.2 * x - 0.05 * z - 1,
            {"a1": 0.2, "a2": -0.05, "b": 1},
        ),
        (DGM21(), lambda x, p, z, X, k: x - p + 0.4 * x - 5, {"a": 0.4, "b": 5}),
    ],
)
def test_coefficients_are_recovered(model, balance, coef):
    assert model.fit(generate(balance)).coef_.to_dict() == pytest.approx(coef, rel=1e-7)


def respond(equation, **coef):
    """Solve from X(1) = 3 and, where it is needed, X(6) = 40."""
    numbers = {name: np.array([[float(value)]]) for name, value in coef.items()}
    return equation.respond(numbers, eq.Sample(np.linspace([3.0], 40, 6).T), 8)[0]


def integrate(slope, start):
    return solve_ivp(slope, (1, 8), start, t_eval=TIMES, rtol=1e-11, atol=1e-12).y[0]


@pytest.mark.parametrize("a", [-0.4, 0, 1e-13, 5e-4, 2e-3, 1.5])
def test_linear_responses(a):
    assert_allclose(
        respond(eq.Continuous(), a=a, b=2),
        integrate(lambda t, X: 2 - a * X, [3]),
    )
    assert_allclose(
        respond(eq.Continuous(forcing=(eq.Time("b"), eq.Constant("c"))), a=a, b=2, c=1),
        integrate(lambda t, X: 2 * t + 1 - a * X, [3]),
    )
    assert_allclose(
        respond(eq.Saturating(), a=a, b=2),
        integrate(lambda t, X: [X[1], 2 - a * X[1]], [3, 3]),
    )


@pytest.mark.parametrize("a", [-0.3, 0, 0.2])
@pytest.mark.parametrize("power", [-0.5, 0, 0.5, 1 - 1e-5, 1 - 1e-12, 1, 1 + 1e-5, 2])
def test_bernoulli_response(a, power):
    equation, b = eq.Bernoulli(power=power), -0.01 if power == 2 else 0.3
    path = respond(equation, a=a, b=b)
    assert_allclose(path, integrate(lambda t, X: b * X**power - a * X, [3]), rtol=1e-5)


@pytest.mark.parametrize(
    ("a1", "a2"), [(-0.5, 0.04), (0.4, 0.04), (0.1, 0.2), (0.3, 0), (0, 0), (0, -0.5)]
)
def test_second_order_response_with_real_double_complex_and_zero_roots(a1, a2):
    def slope(t, X):
        return np.array([X[1], 2 - a1 * X[1] - a2 * X[0]])

    ends = solve_bvp(
        slope,
        lambda u, v: [u[0] - 3, v[0] - 40],
        TIMES[:6],
        np.zeros((2, 6)),
        tol=1e-9,
        max_nodes=10**5,
    )
    path = respond(eq.SecondOrder(), a1=a1, a2=a2, b=2)
    assert_allclose(path, integrate(slope, ends.y[:, 0]), rtol=1e-6)


@given(st.floats(0, 2), st.floats(0.1, 1))
def test_accumulation_is_binomial_and_invertible(order, discount):
    x, lags = walk(8), np.arange(1, 8)
    accumulated = accumulate(x, order, discount)
    assert_allclose(accumulate(accumulated, -order, discount), x)
    if order > 1e-3:
        weights = np.r_[1, binom(order + lags - 1, lags) * discount**lags]
        assert_allclose(accumulated, np.convolve(x, weights)[:8])


def test_least_squares_matches_lapack_whatever_the_units():
    design, target = np.random.default_rng(0).normal(size=(3, 9)), walk(9)
    units = np.array([1e-9, 1, 1e14])
    found = least_squares(
        dict(zip("abc", design * units[:, None], strict=True)), target
    )
    assert_allclose(
        np.ravel(list(found.values())) * units, np.linalg.lstsq(design.T, target)[0]
    )


def test_general_models_collapse_onto_simpler_ones():
    assert_allclose(ahead(NGBM11(power=0), LOSS, 3), ahead(GM11(), LOSS, 3))
    assert_allclose(ahead(NGBM11(power=2), LOSS, 3), ahead(GreyVerhulst(), LOSS, 3))
    assert_allclose(ahead(GM11(window=6), LOSS), ahead(GM11(), LOSS))
    geometric = 5 * 1.2 ** np.arange(8)
    assert_allclose(ahead(GM11(response="recursion"), geometric[:6], 2), geometric[6:])


def test_verhulst_can_take_an_s_curve_as_its_accumulation():
    curve = 100 / (1 + 20 * np.exp(-0.5 * np.arange(14)))
    assert_allclose(ahead(GreyVerhulst(order=0), curve[:10], 4), curve[10:], rtol=0.01)


@pytest.mark.parametrize("cls", [GM11, DGM11, NGM11, NDGM11])
def test_initial_conditions(cls):
    gaps = {
        how: (cls(initial=how, shift=0).fit(walk(8)).fitted_values_ - walk(8))
        .cumsum()
        .to_numpy()
        for how in ("first", "last", "least_squares")
    }
    assert gaps["first"][0] == pytest.approx(0)
    assert gaps["last"][-1] == pytest.approx(0, abs=1e-9)
    assert min(gaps, key=lambda how: gaps[how] @ gaps[how]) == "least_squares"


def test_a_window_rolls_over_the_data_and_then_over_its_own_forecasts():
    model = GM11(window=4).fit(LOSS)
    first, second = model.predict(2)
    assert first == pytest.approx(33.56673, abs=1e-5)
    assert second == pytest.approx(ahead(GM11(), [*LOSS[-3:], first])[0])
    assert model.fitted_values_[5] == pytest.approx(ahead(GM11(), LOSS[1:5])[0])


@pytest.mark.parametrize(
    ("cls", "name", "value"),
    [(GM11, "order", 0.6), (NGBM11, "power", 0.6), (DGM11, "discount", 0.6)],
)
def test_a_search_finds_a_planted_setting(cls, name, value):
    y = (
        cls(**{name: value})
        .fit([2, 8, 12, 15, 17, 18, 18.5, 19, 19, 18.5])
        .fitted_values_
    )
    assert getattr(cls(**{name: "auto"}).fit(y), f"{name}_") == pytest.approx(
        value, abs=0.1
    )


def test_a_search_keeps_the_textbook_settings_without_clear_gain():
    y = 100 * 1.03 ** np.arange(12) + np.resize([2, -2], 12)
    model = NGBM11(order="auto", background="auto").fit(y)
    assert (model.power_, model.order_, model.background_) == (0, 1, 0.5)
