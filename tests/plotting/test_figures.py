import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from helpers import LOSS, panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose

import skgrey
from skgrey import (
    GM11,
    CombinationForecaster,
    GreyMarkovForecaster,
    LagIntervalGM1N,
    backtest,
    plotting,
    rolling_bounds,
)


@pytest.mark.parametrize(
    "index",
    [
        range(2013, 2019),
        pd.period_range("2013", "2018", freq="Y"),
        pd.date_range("2013", periods=6, freq="YE"),
    ],
)
def test_a_forecast_on_given_axes_with_years_as_years(index):
    _, ax = plt.subplots()
    model = GM11().fit(pd.Series(LOSS, index, name="$a^$"))
    display = plotting.plot_forecast(model, fh=2, ax=ax)
    display.figure_.canvas.draw()
    assert display.ax_ is ax
    assert_allclose(
        display.artists_["forecast"].get_xydata()[1:],
        np.c_[[2019, 2020], model.predict(2)],
    )
    band = display.artists_["band_0.95"].get_paths()[0].vertices[:, 1]
    assert band.max() == pytest.approx(
        model.predict_interval(2, coverage=0.95).max(axis=None)
    )
    assert {label.get_text() for label in ax.get_xticklabels()} <= set(
        map(str, range(2010, 2025))
    )


def test_markov_figures_of_one_series_in_a_panel():
    model = GreyMarkovForecaster().fit(panel_of(a=yearly(walk(6)), b=yearly(LOSS)))
    errors = (
        plotting.plot_markov_states(model, series="b").artists_["errors"].get_ydata()
    )
    assert_allclose(errors, 100 * (LOSS / GM11().fit(LOSS).fitted_values_ - 1))
    image = plotting.plot_transitions(model, 2, series="b").artists_["image"]
    assert_allclose(image.get_array(), model.transition_matrices_[1, 1])
    with pytest.raises(ValueError, match="series='a'"):
        plotting.plot_forecast(model)
    with pytest.raises(ValueError, match="needs a GreyMarkovForecaster"):
        plotting.plot_transitions(GM11().fit(LOSS))


def test_interval_figures():
    y, X = (rolling_bounds(yearly(walk(20, seed), name="v")) for seed in (0, 1))
    model = LagIntervalGM1N().fit(y[:16], X[:16])
    bars = plotting.plot_bounds(model, 2, X).artists_["forecast"].lines[2][0]
    assert_allclose(np.array(bars.get_segments())[..., 1], model.predict(2, X))
    assert (
        plotting.plot_lag_scores(model).artists_["v (Kernel)"].get_ydata().argmin()
        == model.kernel_lags_.item()
    )
    with pytest.raises(ValueError, match="missing the driver values"):
        plotting.plot_bounds(model, 9)


def test_backtest_and_convergence():
    scores = backtest({"gm": GM11()}, LOSS)
    bars = plotting.plot_backtest(scores, "mae").artists_["bars"]
    assert_allclose(
        [bar.get_width() for bar in bars], scores["mae"].sort_values(ascending=False)
    )
    model = CombinationForecaster().fit(walk(12))
    assert_allclose(
        plotting.plot_convergence(model).artists_["curve"].get_ydata(),
        model.regressor_.loss_curve_,
    )


def test_the_extras_are_imported_only_on_use():
    code = """if True:
        import sys
        for extra in "matplotlib", "openpyxl", "jinja2", "tabulate", "dask":
            sys.modules[extra] = None
        import skgrey
        model = skgrey.GM11().fit([1, 2, 3, 4])
        print(model.summary(), model.summary().to_html())
        skgrey.plotting.plot_forecast(model)
    """
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", code],
        capture_output=True,
        encoding="utf-8",
    )
    assert "<table" in run.stdout and 'pip install "skgrey[report]"' in run.stderr


QUARTERS = pd.Series(
    np.tile([1, 1.5, 2, 0.9], 5) * walk(20),
    pd.period_range("2020Q1", periods=20, freq="Q"),
)
READINGS = pd.Series(walk(8), [1, 3, 7, 15, 30, 45, 60, 90])


@repairs_allowed
@pytest.mark.parametrize(
    ("model", "y"),
    [
        (skgrey.BufferOperator() * skgrey.GM11(), QUARTERS),
        (skgrey.SeasonalForecaster(), QUARTERS),
        (skgrey.SeasonalForecaster(method="grouped"), QUARTERS),
        (skgrey.MGM(), QUARTERS),
        (skgrey.GreyVerhulst(order=0), READINGS),
        (skgrey.AutoGreyForecaster(), READINGS),
    ],
    ids=["buffered", "seasonal", "grouped", "system", "uneven", "uneven automatic"],
)
def test_figures_and_reports_show_the_observations_and_the_forecast(model, y):
    forecast = model.fit(y).predict(3)
    lines = skgrey.plotting.plot_forecast(model, fh=3).ax_.get_lines()
    drawn = np.concatenate([np.asarray(line.get_ydata(), float) for line in lines])
    for value in *y, *forecast:
        assert np.isclose(drawn, value).any()
    tables = model.summary(fh=3, language="zh").tables
    assert_allclose(tables["fit_table"]["实际值"], y)
    assert_allclose(tables["forecast_table"]["预测值"], forecast)
