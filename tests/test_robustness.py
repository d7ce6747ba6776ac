"""A small version of benchmarks/robustness.py, on generated shapes."""

import numpy as np
import pandas as pd
import pytest
from helpers import FORECASTERS, repairs_allowed

N_EACH, AHEAD = 60, 3


def shapes(length):
    """Return (series, time) values: trends, zeros, both signs, flat runs, shocks."""
    rng = np.random.default_rng(length)
    size = N_EACH, length + AHEAD
    trend = 100 * np.exp(rng.normal(0.03, 0.05, size).cumsum(axis=1))
    counts = rng.poisson(1.5, size)
    balance = rng.normal(0, 1, size).cumsum(axis=1)
    steps = 5 + (rng.random(size) < 0.15).cumsum(axis=1)
    shocked = trend * np.where(rng.random(size) < 0.1, rng.uniform(0.1, 4, size), 1)
    return np.vstack([trend, counts, balance, steps, shocked])


@repairs_allowed
@pytest.mark.parametrize("cls", FORECASTERS)
def test_forecasts_are_sane_and_intervals_cover(cls):
    absurd, covered = [], []
    for length in 6, 8, 12, 20:
        history, actual = np.hsplit(shapes(length), [length])
        model = cls().fit(pd.DataFrame(history).stack())
        quantiles = model.predict_quantiles(AHEAD, alpha=[0.025, 0.5, 0.975])
        lower, forecast, upper = quantiles.to_numpy().T.reshape(3, -1, AHEAD)
        naive_miss = np.abs(actual - history[:, -1:])
        yardstick = np.maximum(np.ptp(history, axis=1, keepdims=True), naive_miss)
        sane = np.abs(forecast - actual) <= 10 * yardstick + 1e-6
        absurd.append(~sane.all(axis=1))
        covered.append((lower <= actual) & (actual <= upper))
    assert np.mean(absurd) <= 0.001
    assert np.mean(covered) > 0.85
