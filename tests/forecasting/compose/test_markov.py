import numpy as np
import pytest
from helpers import FAMILY, LOSS, ahead, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from sktime.forecasting.trend import TrendForecaster

from skgrey import GM11, GreyMarkovForecaster, accuracy_grade
from skgrey.datasets import load_china_fires
from skgrey.kernels import markov

FIRES = load_china_fires().loc[:2018]


def test_the_fire_paper():
    model = GreyMarkovForecaster().fit(FIRES)
    assert model.predict(1).loc[2019, "loss"] == pytest.approx(31.63, abs=0.005)
    assert round(model.predict(1).loc[2019, "injuries"]) == 636
    assert model.forecaster_.predict(1).loc[2019, "loss"] == pytest.approx(
        33.063, abs=5e-4
    )
    assert model.states_["injuries"].tolist() == [2, 3, 1, 3, 1, 3]
    assert_allclose(model.state_edges_[3, :2], [-0.06, -0.027], atol=5e-4)


def test_the_papers_accuracy_is_fit_with_known_states():
    model = GreyMarkovForecaster().fit(FIRES["loss"])
    fit_error = (model.fitted_values_ / FIRES["loss"] - 1).abs().mean()
    assert 100 * (1 - fit_error) == pytest.approx(98.89, abs=0.03)  # as printed
    assert (model.predict_one_step() / FIRES["loss"] - 1).abs().mean() > 5 * fit_error
    assert accuracy_grade(FIRES["loss"], model.fitted_values_).C < 0.35


def test_transitions_and_votes_by_hand():
    model = GreyMarkovForecaster().fit(LOSS)  # states 2 2 2 3 1 3
    assert_allclose(
        model.transition_matrices_[0], [[0, 0, 1], [0, 2 / 3, 1 / 3], [1, 0, 0]]
    )
    assert_allclose(model.votes_, [5 / 3, 2 / 3, 2 / 3])


def test_a_last_state_never_left_before():
    model = GreyMarkovForecaster().fit([10, 20, 21, 23, 24, 26, 18])
    assert_allclose(model.transition_matrices_.sum(axis=-1), 1)
    assert 15 < model.predict(1)[0] < 30


def test_a_cycle_goes_on_for_any_horizon():
    y = 100 * 1.02 ** np.arange(18) * np.resize([0.9, 1, 1.1], 18)
    for correction in "vote", "weighted":
        assert_allclose(
            ahead(GreyMarkovForecaster(correction=correction), y[:12], 6),
            y[12:],
            rtol=0.1,
        )
    assert_allclose(
        np.argsort(ahead(GreyMarkovForecaster(), y[:12], 30)[-3:]), [0, 1, 2]
    )


def test_the_weighted_correction_averages_the_midpoints():
    model = GreyMarkovForecaster(correction="weighted").fit(LOSS)
    midpoints = np.convolve(model.state_edges_, [0.5, 0.5], "valid")
    assert_allclose(
        model.predict(1), ahead(GM11(), LOSS) * (1 + model.votes_ @ midpoints / 3)
    )


def test_a_tie_goes_to_the_smallest_correction():
    _, correction = markov.walk(
        np.array([[0]]),
        np.full((1, 1, 3, 3), 1 / 3),
        np.array([[-0.1, -0.04, 0.02]]),
        1,
        False,
    )
    assert correction[0, 0] == 0.02


def test_quantile_and_given_states():
    states = GreyMarkovForecaster(states="quantile", n_states=4).fit(walk(12)).states_
    assert states.value_counts().tolist() == [3] * 4
    assert GreyMarkovForecaster(states=[-0.05, 0, 0.05]).fit(LOSS).states_.tolist() == [
        1,
        2,
        1,
        2,
        1,
        2,
    ]
    with pytest.raises(ValueError, match="rising edges"):
        GreyMarkovForecaster(states=[-5, 0, 5]).fit(LOSS)


def test_rounding_noise_is_not_an_error():
    assert_allclose(
        ahead(GreyMarkovForecaster(GM11(response="recursion")), 1.1 ** np.arange(6)),
        1.1**6,
    )


@repairs_allowed
@pytest.mark.parametrize("cls", [*FAMILY, TrendForecaster])
def test_any_base(cls):
    y = yearly(walk(9))
    model = GreyMarkovForecaster(cls()).fit(y)
    factor = 1 + np.convolve(model.state_edges_, [0.5, 0.5], "valid")
    assert np.isclose(model.predict(1).iloc[0], ahead(cls(), y)[0] * factor).any()
