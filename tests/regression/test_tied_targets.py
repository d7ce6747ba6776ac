"""The default PSO-ELM on targets with many equal values, or with a long tail."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from skgrey import PSOELMRegressor

#: Each kind of target, from whether a row leaves the pile and by how much.
KINDS = {
    "yes or no": lambda leaves, size: 1.0 * leaves,
    "counts": lambda leaves, size: leaves * np.ceil(4 * size),
    "amounts": lambda leaves, size: leaves * size,
    "ceiling": lambda leaves, size: 100 - 10 * leaves * size,
}


def fit(X, y):
    return PSOELMRegressor(random_state=0).fit(X, y)


def rms(values):
    return np.sqrt(np.mean(np.square(values)))


def tied_table(kind, n_rows, levels=1000):
    rng = np.random.default_rng(0)
    X = rng.integers(levels, size=(n_rows, 3)) / (levels - 1)
    leaves = rng.uniform(size=n_rows) < 0.05 + 0.4 * X[:, 0]
    return X, KINDS[kind](leaves, rng.exponential(size=n_rows))


@pytest.mark.parametrize("levels", [2, 1000], ids=["repeated rows", "distinct rows"])
@pytest.mark.parametrize("kind", KINDS)
def test_ties_bias_neither_the_mean_nor_the_std(kind, levels):
    X, y = tied_table(kind, 150, levels)
    model = fit(X, y)
    predicted, std = model.predict(X, return_std=True)
    assert abs(predicted.mean() - y.mean()) < 0.02 * y.std()
    assert 0.8 < rms(std) / rms(predicted - y) < 1.35
    assert not len(model.outliers_)


@pytest.mark.parametrize("seed", range(4))
def test_a_fit_through_the_few_untied_rows_is_not_certain(seed):
    X = np.random.default_rng(seed).lognormal(size=(1040, 8))
    y = np.zeros(40)
    # Chance alone may give the two large values to the rows with an extreme input.
    y[np.argsort(X[:40, 0])[-2:]] = 12, 14
    y[:2] += 1, 2
    _, std = fit(X[:40], y).predict(X[40:], return_std=True)
    assert std.min() > 0.4 * y.std()


def test_a_pile_that_the_inputs_explain_is_still_learnt():
    X = np.random.default_rng(0).uniform(size=(300, 3))
    y = np.maximum(X[:, 0] + X[:, 1] - 1.1, 0)
    assert fit(X[:60], y[:60]).score(X[60:], y[60:]) > 0.95


@pytest.mark.parametrize("sign", [1, -1])
def test_the_tail_of_a_pile_is_kept_and_a_typo_is_not(sign):
    X = np.random.default_rng(0).uniform(size=(200, 3))
    y = np.zeros(200)
    y[:28] = [*[1, 1, 2, 3, 5] * 4, 10, 12, *[14] * 6]
    assert not len(fit(X, sign * y).outliers_)
    y[-1] = 9999
    assert_array_equal(fit(X, sign * y).outliers_, [sign * 9999])


def test_a_pile_in_the_middle_keeps_both_its_tails():
    X = np.random.default_rng(0).uniform(size=(100, 3))
    y = np.zeros(100)
    y[:12] = -14, -8, -5, -3, -2, -1, 1, 2, 3, 5, 8, 14
    assert not len(fit(X, y).outliers_)


def test_a_lognormal_target_gets_its_mean_and_deviation():
    rng = np.random.default_rng(0)
    X = rng.uniform(size=(600, 2))
    y = np.exp(X[:, 0] + rng.normal(size=600))
    predicted, std = fit(X, y).predict(X, return_std=True)
    mean = np.exp(X[:, 0] + 0.5)
    assert_allclose(predicted.mean(), mean.mean(), rtol=0.07)
    assert_allclose(std.mean(), mean.mean() * np.sqrt(np.e - 1), rtol=0.2)
