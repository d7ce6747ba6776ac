"""Runs inside StatsForecast's environment; see ``common.statsforecast``."""

import os
import pickle
import sys
import time
import warnings

os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
from statsforecast import models

KEYS = ["mean", "lo-95", "hi-95", "lo-80", "hi-80"]


def run(name, histories, horizon, period=1):
    """Return (series, step, KEYS) values, NaN where it refuses, and the seconds."""
    values, start = (
        np.full((len(histories), horizon, len(KEYS)), np.nan),
        time.perf_counter(),
    )
    for row, history in enumerate(histories):
        try:
            result = getattr(models, name)(season_length=period).forecast(
                np.array(history), horizon, level=[80, 95]
            )
        except Exception:  # each model refuses short series in its own way
            continue
        values[row] = np.transpose([result[key] for key in KEYS])
    return values.tolist(), time.perf_counter() - start


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    jobs = pickle.load(sys.stdin.buffer)
    pickle.dump([run(*job) for job in jobs], sys.stdout.buffer)
