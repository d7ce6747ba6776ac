"""Future driver values are used as given, or refused."""

import numpy as np
import pandas as pd
import pytest
from helpers import panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose

from skgrey import GM1N, GM11, ForecasterRegressor

pytestmark = repairs_allowed

X = yearly(walk(8), name="x")
Y = 2 * X.rename("y")


def test_rows_for_one_time_are_separate_scenarios():
    model = ForecasterRegressor(GM1N()).fit(np.c_[X.index, X], Y)
    low, high = [[2021, 100], [2022, 110]], [[2021, 200], [2022, 220]]
    mixed = model.predict([low[0], high[0], [2015, 0], low[1], high[1]])
    assert_allclose(mixed[[0, 3]], model.predict(low))
    assert_allclose(mixed[[1, 4]], model.predict(high))


def test_drivers_for_other_ids_are_refused():
    model = GM1N(driver_forecaster=GM11()).fit(panel_of(al=Y), panel_of(al=X))
    with pytest.raises(ValueError, match="none of the ids"):
        model.predict(1, panel_of(AL=yearly([150], 2021, "x")))


@pytest.mark.parametrize("forecaster", [None, GM11()])
def test_only_an_update_revises_the_past(forecaster):
    model = GM1N(lags=1, driver_forecaster=forecaster).fit(Y, X)
    revised = pd.Series({2020: 500.0}, name="x")
    n_steps = 2 if forecaster else 1
    before = model.predict(n_steps)
    assert_allclose(model.predict(n_steps, revised), before)
    assert not np.allclose(model.update(None, revised).predict(n_steps), before)
