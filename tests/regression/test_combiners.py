import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from skgrey import BPCombinationRegressor, CombinationForecaster

NOISE_ROWS = np.array([[1.0, 0, 0], [0, 0, 0], [2, 0, 1]])
LATER = [[0.1, 0.1, 0.1]]
settings = pytest.mark.parametrize("relative", [True, False])


def combiner(**params):
    return BPCombinationRegressor(random_state=0, **params)


def batch():
    rng = np.random.default_rng(0)
    y = rng.normal(1, 1, (4, 12))
    members = y[..., None] + rng.normal(0, 0.5, (4, 12, 3))
    weights = rng.integers(0, 3, (4, 12)) * [[1], [1e6], [1e-6], [1]]
    return members, y, weights


@pytest.mark.parametrize("size", [0, 1e-15, 1e-9, 1e-6])
def test_members_that_missed_a_jump_leave_the_damped_mean(size):
    model = combiner().fit(size * NOISE_ROWS, [0, 0, 0.2])
    assert_allclose(model.predict(LATER), 0.3 * 0.1, rtol=1e-3)


@pytest.mark.parametrize("size", [0, 1e-15, 1e-9])
def test_training_on_rounding_noise_leaves_the_plain_mean(size):
    model = combiner().fit(size * NOISE_ROWS, size * np.array([-3, 1, 7]))
    assert_allclose(model.predict(LATER), 0.1, rtol=1e-6)


def test_the_result_is_of_the_order_of_the_members_whatever_the_training():
    rng = np.random.default_rng(0)

    def wild(*shape):
        return rng.normal(size=shape) * 10.0 ** rng.integers(-18, 6, shape)

    combine = combiner().fit_batch(wild(500, 4, 3), wild(500, 4), np.ones((500, 4)))
    later = wild(500, 10, 3)
    assert (np.abs(combine(later)) <= 3.001 * np.abs(later).max(axis=-1)).all()


def test_rows_that_differ_by_rounding_are_repeats():
    members, y, _ = batch()
    nearly_twice = np.vstack([members[0], members[0] + 1e-13])
    model = combiner().fit(nearly_twice, np.tile(y[0], 2))
    expected = combiner().fit(members[0], y[0]).predict(members[1])
    assert_allclose(model.predict(members[1]), expected, atol=1e-6)


@pytest.mark.filterwarnings("ignore::skgrey.GreyWarning")
@pytest.mark.parametrize(
    "values",
    [
        [5, 5, 5, 5, 5, 6],
        [100, 100, 100, 100, 100.01, 100.01, 110],
        [3, 3, 3, 3, 3, 3, 3, 2],
        [3, 1, 0, 0, 0, 0, 0, 3],
    ],
)
def test_a_forecast_after_a_flat_run_is_near_the_last_value_in_any_unit(values):
    def forecast(unit):
        y = unit * pd.Series(values, dtype=float)
        return CombinationForecaster().fit(y).predict([1]).iloc[0] / unit

    assert forecast(1) == pytest.approx(values[-1], rel=0.25)
    assert forecast(3.7e5) == pytest.approx(forecast(1), rel=1e-6)


@settings
def test_a_batch_gives_each_series_its_own_fit(relative):
    members, y, weights = batch()
    ignored = weights == 0
    regressor = combiner(relative=relative)
    combine = regressor.fit_batch(
        np.where(ignored[..., None], np.nan, members),
        np.where(ignored, np.inf, y),
        weights,
    )
    assert vars(regressor) == vars(combiner(relative=relative))
    combined = pickle.loads(pickle.dumps(combine))(members)
    for series, kept in enumerate(~ignored):
        regressor.fit(members[series, kept], y[series, kept], weights[series, kept])
        assert_allclose(combined[series], regressor.predict(members[series]), atol=1e-6)


@settings
def test_a_series_without_rows_fails_alone(relative):
    members, y, weights = batch()
    expected = combiner(relative=relative).fit_batch(members, y, weights)(members)
    weights[1] = 0
    expected[1] = np.nan
    combine = combiner(relative=relative).fit_batch(members, y, weights)
    assert_allclose(combine(members), expected, atol=1e-6)


def test_a_batch_is_checked():
    members, y, weights = batch()
    with pytest.raises(ValueError, match="n_hidden must be"):
        combiner(n_hidden=0).fit_batch(members, y, weights)
    with pytest.raises(ValueError, match="must have the shape"):
        combiner().fit_batch(members, y[0], weights)
    with pytest.raises(ValueError, match="not negative"):
        combiner().fit_batch(members, y, -weights)
