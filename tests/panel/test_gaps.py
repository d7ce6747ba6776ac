"""Blanks are filled in one way, and never pass for observations."""

import warnings

import numpy as np
import pandas as pd
import pytest
from helpers import LOSS, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose

from skgrey import (
    GM11,
    AutoGreyForecaster,
    GreyMarkovForecaster,
    GreyWarning,
    SeasonalForecaster,
)
from skgrey.kernels.gaps import fill_gaps

pytestmark = repairs_allowed


def filled(values, blanks, period=1):
    values = np.array([values], dtype=float)
    values[0, blanks] = np.nan
    return fill_gaps(values, np.array([period]))[0]


@pytest.mark.parametrize("truth", [2.0 ** np.arange(7), np.arange(-5.0, 2)])
def test_a_clean_trend_is_restored(truth):
    assert_allclose(filled(truth, [2, 3]), truth)


def test_a_blank_gets_its_own_season():
    truth = np.tile([100, 120, 110, 300], 4) * 1.02 ** np.arange(16)
    assert_allclose(filled(truth, [7], period=4), truth, rtol=1e-6)


def test_a_report_counts_and_shows_observations_only():
    y = pd.Series([100, 150, 130, 170.0], [2000, 2005, 2010, 2016])
    tables = GM11().fit(y).summary().tables
    assert tables["sample"].loc["Points"].item() == 4
    assert tables["fit_table"]["Actual"].dropna().tolist() == y.tolist()


def test_a_filled_value_has_no_residual_and_no_state():
    y = yearly([*LOSS, 33, 31]).drop(2016)
    model = GreyMarkovForecaster().fit(y)
    assert model.predict_residuals().dropna().index.equals(y.index)
    assert model.states_.dropna().index.equals(y.index)


def test_a_mistyped_year_is_not_taken_for_a_gap():
    y = pd.Series(LOSS, [2013, 2014, 2015, 2016, 2017, 2081])
    with pytest.raises(ValueError, match="2081"):
        GM11().fit(y)


@repairs_allowed
@pytest.mark.parametrize("cls", [AutoGreyForecaster, SeasonalForecaster])
def test_a_season_that_was_never_seen_is_warned_of_and_has_a_wide_interval(cls):
    months = pd.period_range("2020-01", periods=48, freq="M")
    to_date = pd.Series(walk(48, growth=0), months).groupby(months.year).cumsum()
    model = cls().fit(to_date[months.month > 1])
    with pytest.warns(GreyWarning, match="blank in every cycle"):
        low, high = model.predict_interval([1]).iloc[0]
    assert low < to_date.iloc[-12] < high
    with warnings.catch_warnings(action="error"):
        model.predict([2, 3])
