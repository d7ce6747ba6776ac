"""Yearly World Bank indicators, forecast 3 years ahead with their drivers known.

Run ``python benchmarks/yearly_drivers.py world_bank.csv.xz``.
"""

import sys

import numpy as np
import pandas as pd
from common import HERE, publish, statsforecast
from competitions import smape
from joblib import Memory
from windows import (
    AHEAD,
    HELD_OUT_DRIVERS,
    TUNING_DRIVERS,
    as_panel,
    driver_windows,
    read_statistics,
)

from skgrey import GM1N, GMC1N, AutoGreyForecaster, LagIntervalGM1N

LENGTHS = 8, 12
OURS = AutoGreyForecaster, LagIntervalGM1N, GMC1N, GM1N
PEERS = "Theta", "AutoETS"

run_peers = Memory(HERE / ".cache", verbose=0).cache(statsforecast)


def run(model, history, drivers=None):
    """Return (window, step, [point, 95% bounds, 80% bounds])."""
    model.fit(as_panel(history), drivers)
    bounds = model.predict_interval(AHEAD, coverage=[0.95, 0.8])
    return np.c_[model.predict(AHEAD), bounds].reshape(len(history), AHEAD, -1)


def forecasts(windows, peers):
    history = windows[:, 0, :-AHEAD]
    for cls in OURS:
        yield cls.__name__, run(cls(), history, as_panel(windows[:, 1:]))
    yield "AutoGreyForecaster, no drivers", run(AutoGreyForecaster(), history)
    for name in peers:
        [(values, _)] = run_peers([(name, history, AHEAD)])
        yield f"{name}, no drivers", np.array(values)


def scores(windows, peers):
    """Score each method on one target."""
    actual = windows[:, 0, -AHEAD:]
    naive = smape(actual, windows[:, 0, -AHEAD - 1, None]).mean()
    rows = {}
    for name, values in forecasts(windows, peers):
        point, low95, high95, low80, high80 = np.moveaxis(values, -1, 0)
        rows[name] = {
            "Score": np.log(smape(actual, point).mean() / naive),
            "95% covers": 100 * ((low95 <= actual) & (actual <= high95)).mean(),
            "80% covers": 100 * ((low80 <= actual) & (actual <= high80)).mean(),
        }
    return pd.DataFrame(rows).T


def compare(table, pairs, peers=()):
    """Average over targets: geometrically for the score."""
    parts = []
    for length in LENGTHS:
        every = (driver_windows(table, *pair, length) for pair in pairs.items())
        by_target = [scores(windows, peers) for windows in every if len(windows)]
        means = sum(by_target) / len(by_target)
        means["Score"] = np.exp(means["Score"])
        parts.append(means.add_suffix(f", {length} years"))
    return pd.concat(parts, axis=1).rename_axis("Method")


if __name__ == "__main__":
    statistics = read_statistics(sys.argv[1])
    digits = "", *[".3f", ".1f", ".1f"] * len(LENGTHS)
    publish("drivers_yearly_tuning", compare(statistics, TUNING_DRIVERS), digits)
    publish("drivers_yearly", compare(statistics, HELD_OUT_DRIVERS, PEERS), digits)
