import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.base import clone
from sklearn.callback import ProgressBar
from sklearn.datasets import load_diabetes
from sklearn.decomposition import PCA
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler, minmax_scale

from skgrey import ELMRegressor, PSOELMRegressor
from skgrey.kernels.networks.activations import ACTIVATIONS
from skgrey.kernels.networks.swarm import MAX_VELOCITY, swarm

X, Y = load_diabetes(return_X_y=True)
both = pytest.mark.parametrize("cls", [ELMRegressor, PSOELMRegressor])


@both
@pytest.mark.parametrize("seed", range(5))
def test_raw_years_give_the_trend(cls, seed):
    model = cls(random_state=seed).fit(
        np.arange(2011, 2019)[:, None], [2.1, 2.9, 4.2, 4.8, 6.3, 6.9, 8.2, 8.8]
    )
    first, second = model.predict([[2019], [2020]])
    assert 8 < first < second < 13


@both
def test_repeatability(cls):
    model = cls(random_state=3).fit(X[:37], Y[:37])
    assert_array_equal(clone(model).fit(X[:37], Y[:37]).predict(X), model.predict(X))
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(X), model.predict(X))
    assert_allclose(
        *(cross_val_predict(model, X[:60], Y[:60], cv=2, n_jobs=n) for n in (1, 2))
    )


@both
def test_units_and_constant_columns_do_not_matter(cls):
    padded = np.c_[X, np.full(len(X), 0.1)]
    expected = cls(random_state=0).fit(padded[:37], Y[:37]).predict(padded)
    other = padded * np.logspace(-9, 12, 11)
    model = cls(random_state=0).fit(other[:37], 1e9 * Y[:37])
    other[:, -1] = 7
    assert_allclose(model.predict(other), 1e9 * expected, rtol=1e-6)


@both
def test_a_constant_target_one_row_and_more_features_than_rows(cls):
    assert_allclose(cls().fit(X[:20], np.full(20, 0.3)).predict(X), 0.3)
    assert_allclose(cls().fit(X[:1], [5]).predict(X), 5)
    rng = np.random.default_rng(0)
    factor = rng.normal(size=200)
    wide = factor[:, None] * rng.normal(size=500) + rng.normal(size=(200, 500))
    assert (
        cls(random_state=0).fit(wide[:15], factor[:15]).score(wide[15:], factor[15:])
        > 0.8
    )


@both
def test_several_outputs(cls):
    model = cls(random_state=0).fit(X[:50], np.c_[Y, -3 * Y][:50])
    assert_allclose(*(model.predict(X) / [1, -3]).T)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_activation_learns_a_curve(activation):
    points = np.random.default_rng(0).uniform(-2, 2, (300, 2))
    y = points[:, 0] ** 2 + np.sin(points[:, 1])
    model = PSOELMRegressor(activation=activation, random_state=0).fit(
        points[:60], y[:60]
    )
    assert (
        model.score(points[60:], y[60:])
        > 0.95
        > RidgeCV().fit(points, y).score(points, y)
    )


def test_the_paper_is_a_pseudo_inverse_whose_training_error_the_swarm_lowers():
    model = PSOELMRegressor.from_paper(random_state=0).fit(X[:37, :4], Y[:37])
    hidden = expit(
        np.c_[minmax_scale(X[:37, :4]), np.ones(37)] @ model.hidden_weights_.T
    )
    fitted = hidden @ np.linalg.pinv(hidden) @ Y[:37]
    assert_allclose(model.predict(X[:37, :4]), fitted)
    curve = model.convergence_curve_
    assert (model.n_hidden_, model.n_iter_, len(curve)) == (12, 100, 100)
    assert (np.diff(curve) <= 0).all() and curve[-1] < curve[0]
    assert curve[-1] == pytest.approx(
        np.mean((fitted - Y[:37]) ** 2) / np.mean(Y[:37] ** 2), rel=0.02
    )


def test_the_paper_gives_the_numbers_of_the_first_release():
    model = PSOELMRegressor.from_paper(random_state=0).fit(X[:37], Y[:37])
    assert_allclose(model.predict(X[37:40]), [128.2344, 203.3556, 168.3089], atol=1e-4)


def test_the_default_generalises_where_the_paper_overfits():
    scores = [
        make_pipeline(StandardScaler(), PCA(0.85), MinMaxScaler(), model)
        .fit(X[:37], Y[:37])
        .score(X[37:], Y[37:])
        for model in (
            PSOELMRegressor(random_state=0),
            PSOELMRegressor.from_paper(random_state=0),
        )
    ]
    assert scores[0] > 0.25 > scores[1]


def test_independent_swarms_find_their_own_minima_at_bounded_speed():
    minima, visited = np.array([[[0.3, -0.5]], [[-0.8, 0.1]]]), []

    def score(positions):
        visited.append(positions.copy())
        return ((positions - minima) ** 2).sum(axis=-1)

    *_, (best, _) = swarm(score, (2, 20, 2), 100, np.random.default_rng(0))
    assert_allclose(best, minima[:, 0], atol=1e-4)
    assert np.abs(np.diff(visited, axis=0)).max() <= MAX_VELOCITY + 1e-12


class StopAfterThree:
    def setup(self, estimator, context): ...

    def teardown(self, estimator, context): ...

    def on_fit_task_begin(self, estimator, context): ...

    def on_fit_task_end(self, estimator, context):
        return context.task_id == 2


def test_callbacks(capsys):
    assert (
        PSOELMRegressor().set_callbacks(StopAfterThree()).fit(X[:37], Y[:37]).n_iter_
        == 3
    )
    PSOELMRegressor().set_callbacks(ProgressBar()).fit(X[:37], Y[:37])
    assert "100%" in capsys.readouterr().out


def test_memory_stays_bounded_on_a_large_table():
    table = np.random.default_rng(0).normal(size=(100_000, 20))
    tracemalloc.start()
    model = PSOELMRegressor(random_state=0).fit(table, table[:, 0])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6
    assert model.score(table, table[:, 0]) > 0.999
