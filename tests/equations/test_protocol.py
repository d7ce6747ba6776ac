"""A user's own equation."""

import numpy as np
import pytest
from helpers import ahead, panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from sktime.forecasting.model_selection import ForecastingGridSearchCV
from sktime.split import ExpandingWindowSplitter

from skgrey import GM1N, GM11, GreyForecaster, equations
from skgrey.equations import Continuous, Drivers, Regression, check_equation


class Line(equations.Equation):
    formula = "x(k) = {b} + {c} k"

    def regression(self, accumulated):
        k = accumulated.times[1:]
        return Regression({"b": np.ones_like(k), "c": k}, accumulated.increments)

    def respond(self, coef, accumulated, n_times):
        k = np.arange(1, n_times + 1)
        sums = coef["b"] * (k - 1) + coef["c"] * (k * (k + 1) / 2 - 1)
        return accumulated.values[..., :1] + sums


class Misnamed(Line):
    formula = "x(k) = {b} + {slope} k"


class Doubled(Line):
    def respond(self, coef, accumulated, n_times):
        return 2 * super().respond(coef, accumulated, n_times)


class Mixed(Line):
    def respond(self, coef, accumulated, n_times):
        shared = {name: 0 * value + value.mean() for name, value in coef.items()}
        return super().respond(shared, accumulated, n_times)


@pytest.mark.parametrize(
    "equation",
    [
        Line(),
        Line(order="auto"),
        Continuous(),
        Continuous(forcing=(Drivers("b", averaged=True), equations.Constant("u"))),
        equations.Discrete(),
        equations.Bernoulli(power=0.3),
        equations.SecondOrder(),
        equations.Saturating(),
    ],
    ids=repr,
)
def test_sound_equations_pass(equation):
    assert check_equation(equation) is None


@pytest.mark.parametrize(
    ("cls", "fault"),
    [
        (Misnamed, "formula names"),
        (Doubled, "misses"),
        (Mixed, "depends on the others"),
    ],
)
def test_faults_are_named(cls, fault):
    with pytest.raises(AssertionError, match=fault):
        check_equation(cls())


def test_it_gets_panels_intervals_and_reports():
    series = {"a": yearly(walk(8)), "b": yearly(walk(10, 1))}
    model = GreyForecaster(Line()).fit(panel_of(**series))
    for name, y in series.items():
        slope, level = np.polyfit(np.arange(2, len(y) + 1), y[1:], 1)
        assert_allclose(model.predict(1)[name], level + slope * (len(y) + 1))
        assert f"x(k) = {level:.6g} + {slope:.6g} k" in str(model.summary(series=name))
    lower, upper = model.predict_interval(1).to_numpy().T
    assert ((lower < model.predict(1)) & (model.predict(1) < upper)).all()


@repairs_allowed
def test_its_settings_can_be_tuned():
    cv = ExpandingWindowSplitter(fh=[1], initial_window=6)
    grid = {"equation__order": [0.2, 1]}
    search = ForecastingGridSearchCV(GreyForecaster(Line()), cv, grid, backend=None)
    assert search.fit(yearly(range(5, 35, 3))).best_params_ == {"equation__order": 1}


@repairs_allowed
def test_the_named_models_are_such_equations():
    y, x = yearly(walk(9)), yearly(walk(11, 1))
    own = GreyForecaster(Continuous(order=0.7))
    assert_allclose(ahead(own, y, 2), ahead(GM11(order=0.7), y, 2))
    driven = GreyForecaster(Continuous(forcing=(Drivers("b"),), response="recursion"))
    assert_allclose(ahead(driven, y, 2, x), ahead(GM1N(), y, 2, x))


def test_an_unknown_setting_is_an_error():
    with pytest.raises(TypeError, match="ordre"):
        Line(ordre=0.5)
    with pytest.raises(ValueError, match="no setting 'power'"):
        GreyForecaster(Line()).set_params(equation__power=2)
    with pytest.raises(ValueError, match="order"):
        GreyForecaster(Line(order=7)).fit(walk(8))
