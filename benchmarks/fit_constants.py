"""Fit how far a forecast's distance from the automatic one widens its intervals.

Run ``python benchmarks/fit_constants.py FOLDER`` after ``train_auto.py``, on the same
folder. It prints the weight that stands in ``skgrey/kernels/intervals.py``: the one
that brings the coverage of some textbook models nearest to what is promised.
"""

import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
from accuracy import BUFFERED, forecaster
from scipy.optimize import minimize_scalar
from training_windows import m3_years, tuning_tables
from windows import AHEAD, as_panel, random_windows

from skgrey.kernels import intervals

MODELS = "GM11", "NGM11", "DGM21", "BrownForecaster", BUFFERED
LENGTHS = 4, 6, 8, 12, 20
PER_SOURCE = 1000
COVERAGES = np.array([0.95, 0.8])


def trials(folder, rng):
    """Yield each model's noise, its forecast and the outcomes, at each length."""
    tables = [table.to_numpy() for table in tuning_tables(folder)]
    years = m3_years()
    width = max(map(len, years))
    tables.append(np.array([np.r_[x, np.full(width - len(x), np.nan)] for x in years]))
    for length in LENGTHS:
        drawn = [random_windows(table, length, PER_SOURCE, rng) for table in tables]
        history, actual = np.hsplit(np.vstack(drawn), [length])
        noise = intervals.series_noise(history, np.ones(history.shape), AHEAD)
        for name in MODELS:
            forecast = forecaster(name).fit(as_panel(history)).predict(AHEAD)
            yield noise, forecast.to_numpy().reshape(actual.shape), actual


def covered(noise, forecast, actual):
    bounds = noise.quantiles(forecast, intervals.central_levels(COVERAGES))
    outcomes = actual[..., None]
    inside = (bounds[..., ::2] <= outcomes) & (outcomes <= bounds[..., 1::2])
    return inside.mean(axis=(0, 1))


def main(folder):
    found = list(trials(folder, np.random.default_rng(0)))

    def miss(weight):
        with patch.object(intervals, "DISAGREEMENT", weight):
            shares = np.array([covered(*trial) for trial in found])
        return ((shares - COVERAGES) ** 2 / (COVERAGES * (1 - COVERAGES))).mean()

    best = minimize_scalar(miss, bounds=(0.1, 2), options={"xatol": 0.005})
    print(f"DISAGREEMENT = {best.x:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
