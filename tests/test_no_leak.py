"""Nothing after an origin changes its forecast, except drivers declared as known."""

import numpy as np
import pandas as pd
import pytest
from helpers import FORECASTERS, panel_of, walk, yearly
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sktime.transformations.boxcox import LogTransformer

import skgrey
from skgrey import GM1N, GM11, LagIntervalGM1N, backtest

pytestmark = pytest.mark.filterwarnings("ignore::skgrey.GreyWarning")

START, LENGTH = 2000, 14
MODELS = [
    *(cls() for cls in FORECASTERS),
    GM11(order="auto", window=6),
    skgrey.NGBM11(power="auto"),
    GM1N("auto", max_lag=2, driver_forecaster=GM11()),
    LagIntervalGM1N(max_lag=2, driver_forecaster=skgrey.AutoGreyForecaster()),
    skgrey.GreyMarkovForecaster(GM1N(driver_forecaster=GM11())),
    skgrey.AutoGreyForecaster(pooling="global"),
    skgrey.SeasonalForecaster(sp=2),
    skgrey.CombinationForecaster(pooling="global"),
    skgrey.BufferOperator() * GM11(),
]


def panel(seed, blank_year):
    ids = enumerate("abc")
    data = panel_of(**{id_: yearly(walk(LENGTH, seed + i), START) for i, id_ in ids})
    data["a", blank_year] = np.nan
    return data


def until(data, year):
    return data[data.index.get_level_values("year") <= year]


def disturbed(data, after):
    later = data.index.get_level_values("year") > after
    factors = np.random.default_rng(0).uniform(0.2, 5, len(data))
    return data * np.where(later, factors, 1)


def held_out(model, y, X, origin):
    """Return the forecasts from that origin, by each of the three routes."""
    table = backtest({"model": model}, y, X, fh=2, detail="forecasts")
    fitted = model.clone().fit(y, X)
    one_step = fitted.predict_one_step().xs(origin + 1, level="year")
    reported = fitted.results().held_out(series=1)
    return (
        table.query("forecaster == 'model' and cutoff == @origin")["forecast"],
        one_step,
        reported.forecast[origin + 1 - START - LENGTH],
    )


@pytest.mark.parametrize("model", MODELS, ids=repr)
@settings(max_examples=2, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 999), origin=st.integers(2008, 2010), gap=st.integers(-1, 2))
def test_the_future_changes_no_held_out_forecast(model, seed, origin, gap):
    y = panel(seed, origin + gap)
    X = panel(seed + 3, origin + 1 - gap).to_frame("driver")
    known_steps = 2 if model.needs().known_drivers else 0
    other_X = disturbed(X["driver"], origin + known_steps).to_frame()

    before = held_out(model, y, X, origin)
    after = held_out(model, disturbed(y, origin), other_X, origin)
    assert len(before[0]) >= 2
    for own, other in zip(before, after, strict=True):
        assert_allclose(own, other, rtol=1e-9)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_held_out_forecast_is_a_real_refit(model):
    y = panel(0, 2008)
    X = panel(3, 2007).to_frame("driver")
    last_driver = 2012 if model.needs().known_drivers else 2010
    refit = model.clone().fit(until(y, 2010), until(X, last_driver)).predict(2)
    steps, one_step, reported = held_out(model, y, X, 2010)
    assert_allclose(steps, refit, rtol=1e-6)
    assert_allclose(one_step, refit.xs(2011, level="year"), rtol=1e-6)
    assert_allclose(reported, refit["b", 2011], rtol=1e-6)


def test_reports_say_when_drivers_were_known():
    y = yearly(walk(10))
    X = pd.DataFrame({"driver": yearly(walk(11, 1))})
    models = {"known": GM1N(), "forecast": GM1N(driver_forecaster=GM11())}
    known = backtest(models, y, X).set_index("forecaster")["drivers_known"]
    for name, model in models.items():
        said = "taken as known" in str(model.fit(y, X).summary())
        assert said == known[name] == (name == "known")


def test_a_driver_forecaster_is_used_inside_a_pipeline_too():
    y = yearly(walk(10))
    X = pd.DataFrame({"driver": yearly(walk(10, 1))})
    model = LogTransformer() * GM1N(driver_forecaster=GM11())
    fold = backtest(model, y, X, max_origins=1, detail="forecasts").iloc[0]
    assert not fold["drivers_known"]
    assert_allclose(fold["forecast"], model.fit(y[:-1], X[:-1]).predict([1]))
