"""Oversized input and wrong parameters are refused before any work is done."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from helpers import FORECASTERS, LOSS, SKLEARN

from skgrey import (
    GM1N,
    GM11,
    ForecasterRegressor,
    GreyMarkovForecaster,
    PSOELMRegressor,
    backtest,
)

TABLE = np.arange(18.0).reshape(6, 3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: GM11().fit(np.ones(100_001)), "limit of 100,000"),
        (lambda: GM11().fit(pd.Series(LOSS, [1, 2, 3, 4, 5, 10**15])), "widest gap"),
        (
            lambda: GM11().fit(
                pd.Series(LOSS, pd.to_datetime([0, 1, 2, 3, 4, 10**18]))
            ),
            "widest gap",
        ),
        (lambda: GM11().fit([*LOSS, 1e200]), "1e\\+60"),
        (lambda: GM11().fit(LOSS).predict(10**12), "limit is 10,000"),
        (lambda: GM11().fit(LOSS).predict(range(1, 10**12)), "at most 10,000"),
        (lambda: GM11().fit(np.ones((4, 20_000))).predict(9000), "100,000,000"),
        (lambda: GM11().fit([1, 3, 9, 27]).predict(5000), "shorter horizon"),
        (lambda: GreyMarkovForecaster(n_states=10**9).fit(LOSS), "from 1 to 20"),
        (lambda: GM1N("auto", max_lag=10**9).fit(LOSS, LOSS), "from 0 to 100"),
        (lambda: GM1N().fit(LOSS, np.ones((6, 101))), "limit is 100"),
        (
            lambda: PSOELMRegressor(n_particles=10**9).fit(TABLE, LOSS),
            "from 1 to 1,000",
        ),
        (
            lambda: PSOELMRegressor(n_hidden=2000).fit(TABLE, LOSS),
            "20,000 hidden units",
        ),
        (
            lambda: ForecasterRegressor().fit(TABLE[:, :1], LOSS).predict([[1e12]]),
            "limit is 10,000",
        ),
        (lambda: backtest(GM11(), np.ones(90_000), fh=9000), "max_origins"),
    ],
)
def test_limits_refuse_within_little_memory(call, message):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=message):
            call()
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("cls", FORECASTERS + SKLEARN)
def test_every_parameter_is_checked_at_fit(cls):
    for name in cls().get_params(deep=False):
        model = cls(**{name: "nonsense"})
        with pytest.raises((ValueError, TypeError), match="nonsense"):
            model.fit(*((LOSS, TABLE) if cls in FORECASTERS else (TABLE, LOSS)))


def test_refitting_a_very_long_series_at_every_origin_is_refused():
    with pytest.raises(ValueError, match="set max_origins or max_train"):
        backtest(GM11(), np.linspace(1, 2, 50_000))
