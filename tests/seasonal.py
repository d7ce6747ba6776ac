"""Series on a calendar, for the tests of seasons."""

import numpy as np
import pandas as pd

SHAPE = [100.0, 120.0, 110.0, 300.0]


def dated(values, freq="Q"):
    times = pd.period_range("2020", periods=len(values), freq=freq)
    return pd.Series(values, times, dtype=float)


def as_panel(rows, freq="Q"):
    times = dated(rows[0], freq).index
    return pd.Series(
        np.ravel(rows), pd.MultiIndex.from_product([range(len(rows)), times])
    )


def noisy(n, seed=0, noise=0.03):
    return np.resize(SHAPE, n) * np.exp(np.random.default_rng(seed).normal(0, noise, n))
