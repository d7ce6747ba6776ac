"""Weights and repeated rows say what matters; they are not evidence."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from skgrey import BPCombinationRegressor, ELMRegressor, PSOELMRegressor

elms = pytest.mark.parametrize("cls", [ELMRegressor, PSOELMRegressor])
learners = pytest.mark.parametrize(
    "cls", [ELMRegressor, PSOELMRegressor, BPCombinationRegressor]
)


def truth(X):
    return 3 * X[:, 0] + np.sin(3 * X[:, 1])


RNG = np.random.default_rng(0)
X = RNG.uniform(0, 1, (37, 4))
NEW = RNG.uniform(0, 1, (200, 4))
Y = truth(X) + RNG.normal(0, 0.5, 37)
COUNTS = RNG.integers(1, 5, 37)


def predict(cls, X, y, weights=None):
    return cls(random_state=0).fit(X, y, weights).predict(NEW)


@learners
@pytest.mark.parametrize("scale", [1e-200, 1e3, 1e307])
def test_the_scale_of_the_weights_changes_nothing(cls, scale):
    expected = predict(cls, X, Y, COUNTS)
    assert_allclose(predict(cls, X, Y, scale * COUNTS), expected, atol=1e-6)


@learners
def test_a_table_given_twice_is_the_same_table(cls):
    twice = predict(cls, np.tile(X, (2, 1)), np.tile(Y, 2))
    assert_allclose(twice, predict(cls, X, Y), atol=1e-6)


@learners
def test_a_weight_is_a_number_of_repeats(cls):
    repeated = predict(cls, X.repeat(COUNTS, axis=0), Y.repeat(COUNTS))
    assert_allclose(repeated, predict(cls, X, Y, COUNTS), atol=1e-6)


@elms
@pytest.mark.parametrize("heavy", [1e3, 1e6])
def test_one_heavy_row_is_fitted_and_the_others_still_teach(cls, heavy):
    weights = np.ones(37)
    weights[0] = heavy
    model = cls(random_state=0).fit(X, Y, weights)
    assert model.predict(X[:1])[0] == pytest.approx(Y[0], abs=0.02)
    assert model.score(NEW, truth(NEW)) > 0.7
