"""Other accumulations and forcing terms, against outside numbers and an ODE solver.

Figures marked "run" come from running the named repository's program on GitHub.
"""

import numpy as np
import pytest
from helpers import FAMILY, ahead, repairs_allowed, walk
from numpy.testing import assert_allclose
from scipy.integrate import solve_ivp

from skgrey import (
    DGM1N,
    DGM11,
    GM11,
    GPM11,
    NGM11,
    GreyForecaster,
    GreyWarning,
    TimePowerGM11,
)
from skgrey.equations import Concurrent, Constant, Discrete, Drivers, Time

KINDS = "conformable", "hausdorff", "damped"
RISING = [46.7, 54, 55.7, 59.5, 61.8, 66.6, 76, 96.4, 112.8]
WATER = [17.2, 21.96, 22.7, 25.7, 28.74, 31.16, 33.12, 44.8, 44.6, 49.94, 57.46, 64.5]
PEAKED = [19306, 21984, 23492, 24762, 27869, 29567, 28163, 25515]


@pytest.mark.parametrize(
    ("model", "y", "expected"),
    [
        # Run: mytruth126/RFGM
        (
            GM11(order=0.7, accumulation="conformable"),
            RISING,
            [109.398216, 127.7930539],
        ),
        (GM11(order=1.3, accumulation="hausdorff"), RISING, [125.8451236, 172.5545261]),
        (GM11(order=0.9, accumulation="damped"), RISING, [117.764234, 153.1270749]),
        (TimePowerGM11(), WATER, [68.40262509, 85.00425555]),
        (TimePowerGM11(1.5, shift=0), PEAKED, [647091.3788, 2191565.592]),
        # Run: wangxiaolei0721/Grey_Fourier_model
        (GPM11(), WATER, [71.29177357, 86.86029676]),
        (GPM11(1), PEAKED, [28200.51879, 28353.15565]),
    ],
)
def test_outside_programs(model, y, expected):
    assert_allclose(ahead(model, y, [1, 3]), expected, rtol=1e-8)


def test_the_printed_polynomial_model():
    """Wei and Xie, On unified framework for continuous-time grey models, Tables 3-4."""
    model = GPM11(basis="trapezoid", initial=21.5509).fit(WATER)
    assert_allclose(model.coef_, [0.04578, 20.6123, 0.9626, 0.3865], atol=6e-5)
    assert_allclose(model.predict(5), [71.14, 78.72, 86.72, 95.12, 103.89], atol=0.006)


@pytest.mark.parametrize("power", [0.3, 1.5, 3])
def test_the_time_power_response_solves_its_equation(power):
    model = TimePowerGM11(power, shift=0).fit(WATER)
    a, b, c = model.coef_
    times = np.arange(1, 16)
    solved = solve_ivp(
        lambda t, X: b * t**power + c - a * X,
        (1, 15),
        WATER[:1],
        t_eval=times,
        rtol=1e-11,
    )
    assert_allclose(model.predict(3), np.diff(solved.y[0])[-3:], rtol=1e-7)


def test_limiting_cases():
    assert_allclose(ahead(GPM11(0), WATER, 3), ahead(GM11(), WATER, 3))
    assert_allclose(ahead(TimePowerGM11(1), WATER, 3), ahead(NGM11(), WATER, 3))
    quadratic = Discrete(forcing=(Time("s", 2), Time("r"), Constant("q")))
    values = np.arange(1.0, 10) + 1.5 ** np.arange(9)
    assert_allclose(ahead(GreyForecaster(quadratic), values[:7], 2), values[7:])


@repairs_allowed
@pytest.mark.parametrize("cls", FAMILY)
@pytest.mark.parametrize("kind", KINDS)
def test_every_accumulation_is_the_running_sum_at_order_one(cls, kind):
    assert_allclose(ahead(cls(accumulation=kind), WATER), ahead(cls(), WATER))


def test_conformable_accumulation_above_one_sums_twice():
    weights = np.arange(1, 11) ** -0.4
    by_hand = ahead(DGM11(shift=0), np.cumsum(RISING * weights[:9]), [0, 1])
    model = DGM11(order=1.6, accumulation="conformable", shift=0)
    assert_allclose(ahead(model, RISING), np.diff(by_hand) / weights[9])


@pytest.mark.parametrize("kind", KINDS)
def test_a_planted_order_is_found(kind):
    i = np.arange(1.0, 15)
    weights = {
        "conformable": i**-0.3,
        "hausdorff": i**0.7 - (i - 1) ** 0.7,
        "damped": 0.7 ** (1 - i),
    }
    y = 100 * 1.05**i / weights[kind]
    model = DGM11(order="auto", accumulation=kind).fit(y)
    # Damping only changes the growth of a geometric series, so every order fits it.
    assert model.order_ == pytest.approx(1 if kind == "damped" else 0.7, abs=0.01)


@pytest.mark.parametrize(
    "model",
    [
        GM11(order=1.2, accumulation="damped"),
        GM11(accumulation="fractional"),
        GPM11(basis="middle"),
        TimePowerGM11(0),
    ],
)
def test_faulty_settings(model):
    with pytest.raises(ValueError, match="must be"):
        model.fit(WATER)


def test_dgm1n():
    """Run: cauchy7203/PyGM."""
    hardness = [514, 495, 444, 401, 352, 293, 269, 235, 201, 187]
    model = DGM1N().fit([897, 897, 890, 876, 848], hardness[:5])
    assert_allclose(model.coef_, [0.8651910927, 0.2595122246, 755.7447143])
    assert_allclose(model.predict([1, 5], hardness[5:]), [810.0280097, 638.4084814])


def test_dgm1n_on_background_values_from_the_last_point():
    """Run: weibl9/DTGMs."""
    driver = [401, 388, 375, 375, 363, 352, 321, 293, 269, 229]
    forcing = Drivers("b", averaged=True), Constant("c")
    model = GreyForecaster(Concurrent(forcing=forcing, initial="last"), shift=0)
    model.fit([1297, 1283, 1269, 1242, 1214], driver[:5])
    assert_allclose(model.predict([1, 5], driver[5:]), [1185.45529, 809.8637119])


def test_an_amplifying_dgm1n_gives_way():
    y = 10 * 1.3 ** np.arange(8)
    with pytest.warns(GreyWarning, match="stable model"):
        DGM1N().fit(y, walk(8, growth=0))
