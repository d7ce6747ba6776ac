"""Slips that would give a plausible answer are refused, or else warned of."""

import numpy as np
import pandas as pd
import pytest
from helpers import ahead, walk, yearly
from numpy.testing import assert_allclose
from seasonal import noisy
from sklearn.linear_model import Ridge

import skgrey as sg
from skgrey import GM11, AutoGreyForecaster
from skgrey.plotting import plot_backtest

Y = yearly(walk(12), name="y")
TABLE = pd.DataFrame({"rownames": range(1, 13), "y": Y, "x": walk(12, 1)})
QUARTERS = 1965 + np.arange(12) / 4
MONTHS = pd.Series(walk(12), pd.period_range("2015-01", periods=12, freq="M"))
SUMMERS = MONTHS.set_axis([f"{y}-0{m}" for y in range(2015, 2019) for m in (6, 7, 8)])
CODED = Y.mask(Y.index == 2020, -999)
FITTED = GM11().fit(Y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: GM11().fit(Y.set_axis(range(1711, 1699, -1))), "out of order"),
        (lambda: GM11().fit(Y.set_axis(range(5011, 4999, -1))), "out of order"),
        (lambda: GM11().fit(TABLE[::-1].set_index("rownames")), "out of order"),
        (lambda: sg.compare([GM11()], TABLE), "numbers the rows"),
        (lambda: sg.GM1N().fit(Y, TABLE[["rownames", "x"]]), "numbers the rows"),
        (lambda: sg.compare_regressors(Ridge(), TABLE, "y"), "numbers the rows"),
        (lambda: sg.grey_relational_grade(TABLE, Y), "numbers the rows"),
        (lambda: GM11().fit(pd.DataFrame({"time": QUARTERS, "y": Y})), "holds times"),
        (lambda: GM11().fit(QUARTERS, Y.to_numpy()), "holds years"),
        (lambda: sg.backtest(sg.GM1N(), Y, TABLE[["y", "x"]]), "is y itself"),
        (lambda: FITTED.predict_interval(2, 0.8), "coverage="),
        (lambda: FITTED.predict_quantiles(2, [0.1, 0.9]), "alpha="),
        (lambda: sg.backtest(GM11(), Y, [1, 2, 3]), "fh="),
        (lambda: GM11().fit(walk(12)).predict([2014, 2015]), "not read as a year"),
        (lambda: GM11().fit(MONTHS).predict([2016]), "'2016-01'"),
        (lambda: FITTED.summary("zh"), "language="),
        (lambda: FITTED.summary().to_docx("a.pdf"), "End the name"),
        (lambda: FITTED.summary().to_excel("a.csv"), "End the name"),
        (lambda: plot_backtest(FITTED), "must come from backtest"),
        (lambda: sg.GreyMarkovForecaster(Y).fit(Y), "Expected a forecaster"),
        (lambda: sg.CombinationForecaster(GM11(), GM11()).fit(Y), "in one list"),
        (lambda: sg.BufferOperator * GM11(), "is a class"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_a_level_named_year_comes_last_whatever_it_holds():
    index = pd.MultiIndex.from_product([range(1, 7), [1, 2]], names=["year", "airline"])
    with pytest.raises(ValueError, match="swaplevel"):
        GM11().fit(Y.set_axis(index))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: AutoGreyForecaster().fit(Y).predict(1, [3.0]), "fitted without X"),
        (lambda: AutoGreyForecaster().fit(CODED), "na_values"),
        (lambda: sg.backtest(GM11(), CODED), "na_values"),
        (lambda: sg.GM1N().fit(TABLE["x"], CODED), "'y' of X is -999"),
        (lambda: sg.GM1N().fit(Y[:9], TABLE["x"][:9]).predict(1, [-99]), "is -99,"),
        (lambda: sg.GM1N().fit(Y, Y.rename("earlier")), "is y itself"),
        (lambda: sg.GM1N().fit(np.log(Y).rename("ln"), Y), "but for a logarithm"),
        (lambda: AutoGreyForecaster().fit(SUMMERS).predict(["2019-01"]), "never"),
        (
            lambda: GM11().fit(Y[:5].set_axis([32, 80, 131, 183, 230])).predict(1),
            "left by a filter",
        ),
    ],
)
def test_warnings(call, message):
    with pytest.warns(sg.GreyWarning) as caught:
        call()
    assert any(message in str(warning.message) for warning in caught)


@pytest.mark.parametrize(("per_year", "freq"), [(4, "Q"), (12, "M")])
def test_decimal_years_are_quarters_or_months(per_year, freq):
    y = pd.Series(noisy(36), (1965 + np.arange(36) / per_year).round(3))
    periods = y.set_axis(pd.period_range("1965-01", periods=36, freq=freq))
    forecast = AutoGreyForecaster().fit(y).predict(3)
    assert_allclose(forecast, ahead(AutoGreyForecaster(), periods, 3))
    assert forecast.index[0] == periods.index[-1] + 1


def test_y_among_the_drivers_is_found_beyond_a_flat_first_series():
    table = pd.concat({"a": TABLE[["y", "x"]].assign(y=5.0), "b": TABLE[["y", "x"]]})
    with pytest.raises(ValueError, match="is y itself"):
        sg.GM1N().fit(table["y"], table)


def test_a_flag_is_not_the_logarithm_of_a_target_of_zeros_and_ones():
    target = np.tile([0.0, 0, 1], 4)
    factors = pd.DataFrame({"flag": np.tile([1, 0, 0], 4), "x": walk(12)})
    report = sg.compare_regressors(Ridge(), factors, target, test_size=3)
    expected = Ridge().fit(factors[:9], target[:9]).predict(factors[9:])
    assert_allclose(report.tables["test_cases"]["Ridge", "predicted"], expected)
