import numpy as np
import pandas as pd
import pytest
from helpers import FAMILY, ahead, panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, minimize
from scipy.stats import linregress
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import GridSearchCV
from sktime.forecasting.naive import NaiveForecaster

from skgrey import (
    GM11,
    BPCombinationRegressor,
    BrownForecaster,
    CombinationForecaster,
    ExponentialCurveForecaster,
    GreyWarning,
    LinearCombinationRegressor,
)
from skgrey.datasets import load_highway_deaths
from skgrey.kernels.networks import backprop

RATE = load_highway_deaths()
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

    objective = backprop.Objective(start[None], inputs, targets, shares, decay, robust)
    assert objective().item() == pytest.approx(2 * loss(start))
    assert_allclose(objective.gradient[0], approx_fprime(start, loss, 1e-7), atol=1e-5)


def test_the_papers_network_fits_twelve_points_to_within_one_percent():
    model = CombinationForecaster.from_paper().fit(RATE[:12])
    assert (model.fitted_values_ / RATE[:12] - 1).abs().mean() < 0.01
    assert model.regressor_.n_iter_ == len(model.regressor_.loss_curve_) <= 10_000


def test_the_hidden_size_is_tunable():
    search = GridSearchCV(
        BPCombinationRegressor.from_paper(max_iter=200, random_state=0),
        {"n_hidden": [2, 30]},
        cv=3,
    )
    assert len(set(search.fit(MEMBERS, TREND).cv_results_["mean_test_score"])) == 2


def test_the_exponential_curve_against_scipy():
    line = linregress(np.arange(1, 22), np.log(RATE))
    model = ExponentialCurveForecaster().fit(RATE)
    assert_allclose(
        model.coef_,
        [
            np.exp(line.intercept),
            line.slope,
            line.rvalue**2,
            (line.slope / line.stderr) ** 2,
        ],
    )
    assert_allclose(model.predict(1), np.exp(line.intercept + 22 * line.slope))
    with pytest.warns(GreyWarning, match="straight line"):
        assert_allclose(ahead(ExponentialCurveForecaster(), [-2, 0, 2, 4]), 6)


def test_brown_against_the_textbook_formulas():
    a, h = 0.48, np.arange(1, 4)
    s1 = RATE.ewm(alpha=a, adjust=False).mean()
    s2 = s1.ewm(alpha=a, adjust=False).mean()
    s1, s2, s3 = s1.iloc[-1], s2.iloc[-1], s2.ewm(alpha=a, adjust=False).mean().iloc[-1]
    k = a / (2 * (1 - a) ** 2)
    slope = k * ((6 - 5 * a) * s1 - 2 * (5 - 4 * a) * s2 + (4 - 3 * a) * s3)
    assert_allclose(ahead(BrownForecaster(a, 1), RATE, 3), s1)
    assert_allclose(
        ahead(BrownForecaster(a, 2), RATE, 3), 2 * s1 - s2 + a / (1 - a) * (s1 - s2) * h
    )
    assert_allclose(
        ahead(BrownForecaster(a), RATE, 3),
        3 * s1 - 3 * s2 + s3 + slope * h + k * a * (s1 - 2 * s2 + s3) * h**2,
    )


def test_browns_search_finds_the_best_hundredth():
    errors = {
        a / 100: (BrownForecaster(a / 100).fit(RATE).predict_residuals() ** 2).sum()
        for a in range(5, 96)
    }
    assert BrownForecaster().fit(RATE).alpha_ == pytest.approx(
        min(errors, key=errors.get)
    )


@repairs_allowed
def test_any_forecasters_as_members():
    members = [*(cls() for cls in FAMILY), NaiveForecaster()]
    model = CombinationForecaster(members, LinearCombinationRegressor("equal")).fit(
        RATE
    )
    assert_allclose(
        model.predict(3), np.mean([ahead(m.clone(), RATE, 3) for m in members], axis=0)
    )
    assert_allclose(model.weights_, 1 / len(members))


def test_a_trend_is_followed_by_default_and_by_a_forest():
    assert_allclose(
        ahead(CombinationForecaster(), TREND[:12], 10), TREND[12:], rtol=0.03
    )
    forest = CombinationForecaster(regressor=RandomForestRegressor(10, random_state=0))
    assert_allclose(ahead(forest, TREND[:12], 3), TREND[12:15], rtol=0.03)


def test_six_points_are_enough():
    assert_allclose(ahead(CombinationForecaster(), TREND[:6]), TREND[6], rtol=0.02)
    with pytest.raises(ValueError, match="at least 6"):
        CombinationForecaster().fit(TREND[:5])


def test_nested_parameters_reach_the_defaults():
    model = CombinationForecaster().set_params(
        gm__order=0.5, regressor__n_hidden=3, brown=BrownForecaster(0.2)
    )
    fitted = model.clone().fit(RATE)
    assert (
        fitted.forecasters_["gm"].order_,
        fitted.forecasters_["brown"].alpha_,
        fitted.regressor_.n_hidden,
    ) == (0.5, 0.2, 3)
    assert model.get_params()["gm__order"] == 0.5


def test_global_pooling_shares_one_combiner_across_lengths():
    y = panel_of(**{f"s{i}": yearly(walk(8 + i, i)) for i in range(4)})
    members = {"gm": GM11(), "brown": BrownForecaster()}
    model = CombinationForecaster(
        members, LinearCombinationRegressor(), pooling="global"
    ).fit(y)
    forecasts = pd.DataFrame(
        {name: fit.predict(2) for name, fit in model.forecasters_.items()}
    )
    assert_allclose(model.predict(2), forecasts @ model.regressor_.weights_)


@repairs_allowed
def test_a_series_that_starts_at_zero_has_no_unit_either():
    y = np.array([0, 0, 0, 0, 0, 3, 5, 6, 9, 11])
    assert_allclose(
        ahead(CombinationForecaster(), 1e6 * y, 2),
        1e6 * ahead(CombinationForecaster(), y, 2),
    )
