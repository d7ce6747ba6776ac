"""The default PSO-ELM on the tables that trouble small models."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.feature_selection import SelectFromModel

from skgrey import ELMRegressor, PSOELMRegressor

RNG = np.random.default_rng(0)
X = RNG.uniform(0, 1, (37, 3))
NEW = RNG.uniform(0, 1, (200, 3))
NOISE = RNG.normal(0, 0.15, 37)


def truth(X):
    return 3 * X[:, 0] + np.sin(5 * X[:, 1])


Y = truth(X) + NOISE


def fit(X, y, **params):
    return PSOELMRegressor(random_state=0, **params).fit(X, y)


def test_the_swarms_find_two_inputs_among_twenty():
    table = np.random.default_rng(1).uniform(0, 1, (237, 20))
    y = truth(table)
    model = fit(table[:37], y[:37] + NOISE)
    unsearched = fit(table[:37], y[:37] + NOISE, n_particles=1, max_iter=0)
    unexplained = [1 - m.score(table[37:], y[37:]) for m in (model, unsearched)]
    assert unexplained[0] < 0.75 * unexplained[1]
    assert model.feature_importances_[:2].sum() > 0.95
    assert (np.diff(model.convergence_curve_) <= 0).all()


@pytest.mark.parametrize("n_rows", [150, 400])
def test_a_curve_along_the_sum_of_many_inputs(n_rows):
    table = np.random.default_rng(1).uniform(0, 1, (n_rows + 200, 10))
    y = np.sin(table.sum(axis=1))
    assert fit(table[:n_rows], y[:n_rows]).score(table[-200:], y[-200:]) > 0.85


@pytest.mark.parametrize("cls", [ELMRegressor, PSOELMRegressor])
def test_importances_are_the_shares_of_variance_of_a_linear_function(cls):
    slopes = np.array([2, -1, 0])
    model = cls(random_state=0).fit(X, X @ slopes)
    variances = (X * slopes).var(axis=0)
    assert_allclose(model.feature_importances_, variances / variances.sum(), atol=0.01)
    assert (
        SelectFromModel(model, threshold=0.05).fit(X, X @ slopes).get_support().sum()
        == 2
    )
    assert not cls().fit(X, np.ones(37)).feature_importances_.any()


def test_constant_and_duplicate_columns_change_nothing():
    def padded(X):
        return np.c_[np.full(len(X), 7), X, 32 - 1.8 * X[:, 0], X[:, 2]]

    model = fit(padded(X), Y)
    assert_allclose(model.predict(padded(NEW)), fit(X, Y).predict(NEW))
    assert not model.feature_importances_[[0, 4, 5]].any()
    assert model.hidden_weights_.shape == (10 * model.n_hidden_, 7)


def test_the_zero_and_the_order_of_the_rows_change_nothing():
    y = np.exp(Y)
    moved = fit(np.exp(5 * X[::-1]) - 273, y[::-1] - 1000)
    expected = fit(np.exp(5 * X), y).predict(np.exp(5 * NEW))
    assert_allclose(moved.predict(np.exp(5 * NEW) - 273) + 1000, expected, rtol=1e-6)


def test_skewed_inputs_need_no_logarithm():
    assert fit(np.exp(6 * X), Y).score(np.exp(6 * NEW), truth(NEW)) > 0.9


@pytest.mark.parametrize("sign", [1, -1])
def test_a_skewed_target_needs_no_logarithm(sign):
    model = fit(X, sign * np.exp(1.5 * Y))
    misses = sign * model.predict(NEW) / np.exp(1.5 * truth(NEW)) - 1
    assert np.median(np.abs(misses)) < 0.15
    assert not len(model.outliers_)


@pytest.mark.parametrize("wild", [-1e6, -10, 15, 1e12])
def test_an_outlier_is_set_aside(wild):
    model = fit(X, np.r_[wild, Y[1:]])
    assert_array_equal(model.outliers_, [wild])
    assert_allclose(model.predict(NEW), fit(X[1:], Y[1:]).predict(NEW))


def test_extremes_that_have_a_reason_are_kept():
    first = np.arange(37) == 0
    giant = np.where(first[:, None], [20, 0.5, 0.5], X)
    assert not len(fit(giant, truth(giant) + NOISE).outliers_)
    assert not len(fit(np.c_[X, first], Y + 50 * first).outliers_)
    assert not len(fit(X, 1.0 * first).outliers_)
    heavy = PSOELMRegressor(random_state=0).fit(X, Y + 50 * first, 1 + 99 * first)
    assert not len(heavy.outliers_)


def test_a_line_is_followed_for_one_range():
    x = np.arange(11.0)[:, None]
    assert_allclose(fit(x, 2 * x[:, 0]).predict([[-10], [20]]), [-20, 40], rtol=0.01)


@pytest.mark.parametrize("y", [Y, np.exp(2 * Y)])
def test_far_inputs_give_modest_predictions_and_wide_intervals(y):
    model = fit(X, y)
    far = [[distance, 0.5, 0.5] for distance in (0.5, 3, 1e3, 1e50)]
    assert (np.abs(model.predict(far) - y.mean()) < 20 * np.ptp(y)).all()
    widths = np.ptp(model.predict_interval(far), axis=1)
    assert (widths[1:] > 2 * widths[:-1]).all()


@pytest.mark.parametrize(
    "params",
    [
        {"scaling": "minmax"},
        {"direct_links": False},
        {"alpha": 0.01},
        {"max_samples": 25},
        {"n_swarms": 1},
        {"fitness": "training"},
    ],
    ids=str,
)
def test_every_setting_has_an_effect_and_still_learns(params):
    model = fit(X, Y, **params)
    assert model.score(NEW, truth(NEW)) > 0.85
    assert not np.allclose(model.predict(NEW), fit(X, Y).predict(NEW))


def test_too_many_columns_are_refused():
    with pytest.raises(ValueError, match="the limit is 5,000"):
        fit(np.ones((2, 5001)), [1, 2], n_hidden=1)
