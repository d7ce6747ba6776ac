"""Intervals hold what they promise, and agree with the textbook where there is one."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from skgrey import (
    BPCombinationRegressor,
    ELMRegressor,
    LinearCombinationRegressor,
    PSOELMRegressor,
)

MODELS = {
    "elm": lambda: ELMRegressor(random_state=0),
    "pso": lambda: PSOELMRegressor(random_state=0),
    "pso paper": lambda: PSOELMRegressor.from_paper(max_iter=20, random_state=0),
    "bp": lambda: BPCombinationRegressor(random_state=0),
    "bp paper": lambda: BPCombinationRegressor.from_paper(max_iter=200, random_state=0),
    "linear": LinearCombinationRegressor,
}
every = pytest.mark.parametrize("make", MODELS.values(), ids=MODELS)


def forecasts(seed, n_rows=237):
    rng = np.random.default_rng(seed)
    level = rng.uniform(20, 40, n_rows)
    members = level[:, None] + rng.normal(0, 1, (n_rows, 3))
    return members, level + rng.normal(0, 1, n_rows)


def covered(model, X, y, coverage=0.9):
    low, high = model.predict_interval(X, coverage).T
    return np.mean((low <= y) & (y <= high))


X, Y = forecasts(0)


@every
def test_new_rows_are_covered_as_often_as_promised(make):
    shares = []
    for members, y in map(forecasts, range(12)):
        model = make().fit(members[:37], y[:37])
        shares.append([covered(model, members[37:], y[37:], c) for c in (0.6, 0.9)])
    assert_allclose(np.mean(shares, axis=0), [0.6, 0.9], atol=0.06)


@every
def test_intervals_nest_around_the_prediction_in_any_unit(make):
    model = make().fit(X[:37], Y[:37])
    wide = model.predict_interval(X, 0.99)
    narrow = model.predict_interval(X)
    y, std = model.predict(X, return_std=True)
    assert_allclose(y, model.predict(X))
    assert (
        np.diff(np.c_[wide[:, 0], narrow[:, 0], y, narrow[:, 1], wide[:, 1]]) >= 0
    ).all()
    assert 0.8 < np.median(std) < 2  # the least possible is 1.15

    rescaled = make().fit(1e6 * X[:37], 1e6 * Y[:37])
    assert_allclose(rescaled.predict_interval(1e6 * X), 1e6 * narrow, rtol=1e-5)


@every
def test_a_weight_is_a_number_of_repeats(make):
    counts = np.arange(30) % 3
    weighted = make().fit(X[:30], Y[:30], counts)
    repeated = make().fit(X[:30].repeat(counts, axis=0), Y[:30].repeat(counts))
    assert_allclose(weighted.predict_interval(X), repeated.predict_interval(X), 1e-5)


def test_an_unpenalised_machine_gives_the_interval_of_least_squares():
    x = X[:20, :1]
    model = ELMRegressor(2, alpha=0, random_state=0).fit(x, Y[:20])
    scaled = np.c_[(X[:, :1] - x.mean()) / x.std(), np.ones(len(X))]
    design = np.c_[scaled, np.tanh(scaled @ model.hidden_weights_.T)]
    coef, (squares,), *_ = np.linalg.lstsq(design[:20], Y[:20])
    leverage = np.square(design @ np.linalg.pinv(design[:20])).sum(axis=1)
    std = np.sqrt(squares / 16 * (1 + leverage))
    expected = np.transpose(stats.t.interval(0.9, 16, design @ coef, std))
    assert_allclose(model.predict_interval(X[:, :1]), expected, rtol=2e-3)


def test_one_constant_forecast_gives_students_interval():
    model = LinearCombinationRegressor().fit(np.full((4, 1), 10), [9, 12, 8, 11])
    expected = stats.t.interval(0.9, 4, 10, np.sqrt(2.5))
    assert_allclose(model.predict_interval([[10]]), [expected])


@pytest.mark.parametrize("name", ["bp", "linear", "pso"])
def test_intervals_widen_with_the_level_where_errors_do(name):
    rng = np.random.default_rng(0)
    level = np.geomspace(1, 100, 80)
    members = level[:, None] * rng.lognormal(0, 0.03, (80, 2))
    model = MODELS[name]().fit(members, level * rng.lognormal(0, 0.1, 80))
    small, large = np.ptp(model.predict_interval([[3, 3], [60, 60]]), axis=1)
    assert large > 8 * small


@pytest.mark.parametrize("name", ["elm", "pso", "pso paper"])
def test_several_targets(name):
    model = MODELS[name]().fit(X[:37], np.c_[Y, -2 * Y][:37])
    ends = model.predict_interval(X)
    assert ends.shape == (len(X), 2, 2)
    assert_allclose(ends[:, 1], -2 * ends[:, 0, ::-1], rtol=1e-6)
    assert_allclose(*(model.predict(X, return_std=True)[1] / [1, 2]).T, rtol=1e-6)


def test_a_pipeline_hands_on_return_std():
    pipeline = make_pipeline(StandardScaler(), MODELS["pso"]()).fit(X[:37], Y[:37])
    y, std = pipeline.predict(X[37:], return_std=True)
    assert np.std((Y[37:] - y) / std) == pytest.approx(1, abs=0.3)


def test_refitting_with_other_settings_forgets_the_old_intervals():
    model = MODELS["pso"]().set_params(fitness="training").fit(X[:37], Y[:37])
    model.set_params(fitness="evidence").fit(X[:37], Y[:37])
    expected = MODELS["pso"]().fit(X[:37], Y[:37]).predict_interval(X)
    assert_allclose(model.predict_interval(X), expected)


def test_the_call_is_checked():
    with pytest.raises(NotFittedError):
        ELMRegressor().predict_interval(X)
    with pytest.raises(ValueError, match="coverage must be"):
        ELMRegressor().fit(X, Y).predict_interval(X, coverage=90)
    with pytest.raises(ValueError, match="expecting 3 features"):
        ELMRegressor().fit(X, Y).predict_interval(X[:, :2])
