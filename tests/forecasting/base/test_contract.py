"""sktime's words keep sktime's meaning, and all answers come from one distribution."""

import numpy as np
import pandas as pd
import pytest
from helpers import FORECASTERS, LOSS, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from sktime.forecasting.compose import TransformedTargetForecaster
from sktime.forecasting.naive import NaiveForecaster
from sktime.performance_metrics.forecasting.probabilistic import CRPS
from sktime.transformations.boxcox import LogTransformer

from skgrey import GM1N, GM11, AutoGreyForecaster, BufferOperator, GreyMarkovForecaster

Y = yearly(walk(12))


def test_the_cutoff_is_the_last_label_even_if_blank():
    model = GM11().fit(yearly([*LOSS, np.nan]))
    assert model.cutoff[0] == 2019
    assert model.predict(1).to_dict() == GM11().fit(yearly(LOSS)).predict([2]).to_dict()


def test_plain_steps_are_the_datas_own():
    y = pd.Series(LOSS, range(1995, 2025, 5))
    assert GM11().fit(y).predict(2).index.tolist() == [2025, 2030]


def test_older_data_takes_the_forecaster_back():
    rewound = GM11().fit(Y).update(Y[:8])
    assert_allclose(rewound.predict(2), GM11().fit(Y[:8]).predict(2))


def test_a_failed_update_changes_nothing():
    model = GM11().fit(Y)
    before = model.predict(2)
    with pytest.raises(ValueError, match="2026"):
        model.update(yearly([150, np.inf], 2025))
    assert model.predict(2).equals(before)


def test_a_subclass_can_use_sktimes_hooks():
    class Doubled(GM11):
        def _fit(self, y, X, fh):
            return super()._fit(2 * y, X, fh)

    assert_allclose(Doubled().fit(Y).predict(1), 2 * GM11().fit(Y).predict(1))


def test_an_array_of_drivers_may_begin_with_their_past():
    x = Y.to_numpy()[:, None] / 2
    model = GM1N(estimation="stable").fit(Y.to_numpy()[:9], x[:9])
    assert_allclose(model.predict(3, x), model.predict(3, x[9:]))


def test_residuals_of_an_array_are_for_the_stored_horizon():
    values = Y.to_numpy()
    model = GM11().fit(values[:9], fh=3)
    assert_allclose(model.predict_residuals(values[9:]), values[9:] - model.predict())


@repairs_allowed
@pytest.mark.parametrize("cls", FORECASTERS)
def test_the_distribution_has_the_forecasts_own_quantiles(cls):
    model = cls().fit(Y)
    levels = [0.025, 0.3, 0.5, 0.975]
    quantiles = model.predict_quantiles([3], alpha=levels)
    # The distribution is a table, which rounds off the corner at a bound.
    slack = 0.005 * np.ptp(quantiles.to_numpy())
    assert_allclose(model.predict_proba([3]).quantile(levels), quantiles, atol=slack)
    assert_allclose(quantiles.iloc[:, 2], model.predict([3]))


def test_variance_and_crps_are_integrals_of_the_quantiles():
    model = GM11(domain=(0, 300)).fit(Y)
    levels = (np.arange(20_000) + 0.5) / 20_000
    values = model.predict_quantiles([2], alpha=levels).to_numpy()[0]
    assert_allclose(model.predict_var([2]), values.var(), rtol=0.02)

    outcome = model.predict([2]) + 10
    pinball = (levels - (outcome.item() < values)) * (outcome.item() - values)
    score = CRPS()(outcome.to_frame(), model.predict_proba([2]))
    assert_allclose(score, 2 * pinball.mean(), rtol=0.02)


def width(model, y):
    return np.ptp(model.fit(y).predict_interval([1]).to_numpy())


def test_a_correction_builds_on_a_foreign_bases_uncertainty():
    noise = np.random.default_rng(0).normal(1, 0.005, 16)
    y = yearly(np.tile([100, 150, 220, 90], 4) * noise)
    base = NaiveForecaster(sp=4)
    assert 0.5 < width(GreyMarkovForecaster(base), y) / width(base, y) < 3


def test_a_buffer_does_not_hide_the_noise():
    assert width(BufferOperator(order=2) * GM11(), Y) >= width(AutoGreyForecaster(), Y)


def test_a_buffer_is_applied_afresh_at_an_update():
    updated = (BufferOperator() * GM11()).fit(Y[:8]).update(Y[8:])
    by_hand = GM11().fit(BufferOperator().fit_transform(Y))
    assert_allclose(updated.predict(2), by_hand.predict(2))


@pytest.mark.parametrize(
    "steps",
    [
        LogTransformer() * BufferOperator(),
        BufferOperator() * LogTransformer(),
        BufferOperator() * BufferOperator(),
    ],
    ids=["log first", "log last", "two buffers"],
)
def test_a_buffer_in_a_longer_pipeline(steps):
    flat = TransformedTargetForecaster([*steps.steps, GM11()])
    assert_allclose((steps * GM11()).fit(Y).predict(2), flat.fit(Y).predict(2))
    assert width(steps * GM11(), Y) >= width(AutoGreyForecaster(), Y)
