"""Runs StatsForecast's seasonal models in their own environment; see ``seasons.py``."""

import os
import pickle
import sys
import time
import warnings

os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
from statsforecast import models

KEYS = ["mean", "lo-95", "hi-95", "lo-80", "hi-80"]


def run(name, histories, period):
    """Forecast a cycle: (series, step, KEYS), NaN where refused, and the seconds."""
    values = np.full((len(histories), period, len(KEYS)), np.nan)
    start = time.perf_counter()
    for row, history in enumerate(histories):
        model = getattr(models, name)(season_length=period)
        try:
            result = model.forecast(np.array(history), period, level=[80, 95])
        except Exception:  # each model refuses short series in its own way
            continue
        values[row] = np.transpose([result[key] for key in KEYS])
    return values.tolist(), time.perf_counter() - start


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    pickle.dump(run(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
