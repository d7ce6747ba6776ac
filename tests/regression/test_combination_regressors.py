from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, minimize
from sklearn.model_selection import GridSearchCV

from skgrey import (
    BPCombinationRegressor,
    LinearCombinationRegressor,
)
from skgrey.kernels.networks import backprop
from skgrey.kernels.networks.idle import train_unless_idle

TREND = 100 * 1.1 ** np.arange(22)
MEMBERS = TREND[:, None] * (1 + 0.02 * np.random.default_rng(0).normal(size=(22, 3)))


def test_linear_weights_match_a_general_optimiser():
    X = MEMBERS * [1, 1.03, 1.2] / 100
    best = minimize(
        lambda w: np.sum((X @ w - TREND / 100) ** 2),
        np.ones(3) / 3,
        bounds=[(0, 1)] * 3,
        tol=1e-13,
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
    )
    assert_allclose(
        LinearCombinationRegressor().fit(X * 1e12, TREND * 1e10).weights_,
        best.x,
        atol=1e-5,
    )


@pytest.mark.parametrize(
    ("weighting", "X", "weights"),
    [
        ("least_squares", [[9, 11], [11, 13], [14, 16], [17, 19]], [0.5, 0.5]),
        ("least_squares", [[9, 9], [11, 11], [14, 14], [17, 17]], [0.5, 0.5]),
        ("least_squares", [[10, 11], [12, 13], [15, 16], [18, 19]], [1, 0]),
        ("inverse_error", [[9, 12], [11, 14], [14, 17], [17, 20]], [0.8, 0.2]),
        ("inverse_error", [[10, 11], [12, 13], [15, 16], [18, 19]], [1, 0]),
        ("equal", [[10, 11], [12, 13], [15, 16], [18, 19]], [0.5, 0.5]),
    ],
)
def test_linear_weights_by_hand(weighting, X, weights):
    model = LinearCombinationRegressor(weighting).fit(X, [10, 12, 15, 18])
    assert_allclose(model.weights_, weights, atol=1e-4)
    assert_allclose(model.predict([[20, 22]]), np.dot(weights, [20, 22]), atol=1e-3)


def test_the_network_follows_a_trend_in_any_unit_and_for_any_seed():
    def forecast(unit=1, seed=0):
        model = BPCombinationRegressor(random_state=seed).fit(
            unit * MEMBERS[:12], unit * TREND[:12]
        )
        return model.predict(unit * MEMBERS[12:]) / unit

    assert_allclose(forecast(), TREND[12:], rtol=0.03)
    assert_allclose(forecast(unit=1e12), forecast())
    assert_allclose(forecast(seed=1), forecast(), rtol=1e-3)
    plain = BPCombinationRegressor.from_paper(random_state=0).fit(
        MEMBERS[:12], TREND[:12]
    )
    assert plain.predict(MEMBERS[-1:])[0] < 0.7 * TREND[-1]


def test_the_network_removes_bias_and_copes_with_zeros_and_negative_values():
    y = np.arange(-6.0, 12)
    X = y[:, None] * [0.7, 0.8, 0.9]
    assert_allclose(
        BPCombinationRegressor(random_state=0).fit(X[:12], y[:12]).predict(X),
        y,
        atol=0.05,
    )


def test_with_many_rows_the_network_learns_what_no_weights_can():
    rng = np.random.default_rng(0)
    X = rng.uniform(50, 150, (3000, 1)) * rng.uniform(0.8, 1.2, (3000, 2))
    errors = [
        np.abs(model.fit(X, X.max(axis=1)).predict(X) - X.max(axis=1)).mean()
        for model in (
            BPCombinationRegressor(random_state=0),
            LinearCombinationRegressor(),
        )
    ]
    assert errors[0] < errors[1] / 3


@pytest.mark.parametrize(
    ("decay", "robust"), [(None, False), (np.array([[0.3]]), True)]
)
def test_the_backward_pass_against_finite_differences(decay, robust):
    rng = np.random.default_rng(0)
    inputs, targets, shares = (
        rng.normal(size=(1, 4, 12)),
        rng.normal(size=(1, 12)),
        rng.dirichlet(np.ones(12), 1),
    )
    start = backprop.initial_weights(4, 5, rng)

    def loss(weights):
        errors = backprop.forward(weights[None], inputs) - targets
        terms = 2 * (np.sqrt(1 + errors**2) - 1) if robust else errors**2
        return (shares * terms).sum() + (0.3 * weights @ weights if robust else 0)

    objective = backprop.Objective(
        start[None], backprop.Problem(inputs, targets, shares, decay, robust)
    )
    assert objective().item() == pytest.approx(2 * loss(start))
    assert_allclose(objective.gradient[0], approx_fprime(start, loss, 1e-7), atol=1e-5)


def test_the_hidden_size_is_tunable():
    search = GridSearchCV(
        BPCombinationRegressor.from_paper(max_iter=200, random_state=0),
        {"n_hidden": [2, 30]},
        cv=3,
    )
    assert len(set(search.fit(MEMBERS, TREND).cv_results_["mean_test_score"])) == 2


def test_no_optimiser_improves_on_an_idle_network():
    rng = np.random.default_rng(0)
    inputs = np.concatenate([rng.normal(0, 0.6, (20, 3, 18)), np.ones((20, 1, 18))], 1)
    targets = 2 * inputs[:, 0] + rng.normal(0.5, 0.5, (20, 18))
    decay = np.geomspace(0.02, 3, 20)[:, None]
    problem = backprop.Problem(inputs, targets, np.full((20, 18), 1 / 18), decay, True)
    start = backprop.initial_weights(4, 8, rng)
    descend = partial(backprop.train, rate=0.1, max_iter=1, goal=0)
    found = train_unless_idle(problem, np.tile(start, (20, 1)), descend).weights
    is_idle = (found[:, :-1] == 0).all(axis=1)
    assert not is_idle[:10].any() and is_idle[-3:].all()

    def loss(weights, network):
        objective = backprop.Objective(weights[None], problem.take([network]))
        return objective().item() / 2, objective.gradient[0]

    for network in np.flatnonzero(is_idle):
        best = minimize(loss, start, (network,), jac=True)
        assert loss(found[network], network)[0] == pytest.approx(best.fun, abs=1e-8)
