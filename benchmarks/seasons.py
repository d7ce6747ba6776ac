"""Seasonal series from two to four cycles, and series that have no seasons.

Run ``python benchmarks/seasons.py accuracy peers textbook speed``, or any of those
parts, and ``python benchmarks/seasons.py unseasonal --data FOLDER`` with the folder
that holds ``beijing_dongsi_daily.csv``. The constants were fitted on M3 alone.
"""

import argparse
import hashlib
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from common import HERE, STATSFORECAST, publish, seconds, statsforecast
from competitions import SETS, load, mase, smape
from numpy.lib.stride_tricks import sliding_window_view

import skgrey
from skgrey import AutoGreyForecaster
from skgrey.kernels.seasonality import is_seasonal

PERIODS = {"quarterly": 4, "monthly": 12}
FREQUENCIES = {4: "Q", 12: "M", 7: "D"}
CYCLES = (2, 3, 4)
PEERS = ("AutoETS", "AutoTheta", "AutoARIMA")
TEXTBOOK = ("GM11", "DGM11", "NGM11", "GreyVerhulst", "GreyMarkovForecaster")
#: The series of each competition and kind that the peers are given.
SAMPLE = 100


@cache
def competition(name, kind):
    """Return the last four cycles of each series that has them, and the next."""
    period = PERIODS[kind]
    pairs = [pair for pair in load(name, kind) if len(pair[0]) >= 4 * period]
    past = np.array([history[-4 * period :] for history, _ in pairs])
    return past, np.array([future[:period] for _, future in pairs])


def even_sample(*arrays):
    n = len(arrays[0])
    return [own[np.linspace(0, n - 1, min(SAMPLE, n)).astype(int)] for own in arrays]


def on_calendar(past, period):
    times = pd.period_range("2001", periods=past.shape[1], freq=FREQUENCIES[period])
    return pd.Series(
        past.ravel(), pd.MultiIndex.from_product([range(len(past)), times])
    )


def predict(model, y, n_steps):
    """Return (series, step, [forecast, the 95% bounds, the 80% bounds])."""
    levels = [0.5, 0.025, 0.975, 0.1, 0.9]
    quantiles = model.fit(y).predict_quantiles(n_steps, alpha=levels)
    return quantiles.droplevel(0, axis=1)[levels].to_numpy().reshape(-1, n_steps, 5)


def ours(past, period):
    return predict(AutoGreyForecaster(), on_calendar(past, period), period)


def run_peer(name, past, period):
    """Forecast one cycle, and return the values and the seconds."""
    return statsforecast([(name, past, period, period)])[0]


def peer(name):
    """Return a cached forecaster, which repeats the last cycle where it fails."""

    def forecast(past, period):
        digest = hashlib.sha256(STATSFORECAST.encode() + past.tobytes()).hexdigest()
        path = HERE / ".cache" / f"seasons-{name}-{digest[:16]}.npy"
        if not path.exists():
            np.save(path, run_peer(name, past, period)[0])
        values = np.load(path)
        failed = ~np.isfinite(values[..., 0]).all(axis=1)
        values[failed, :, 0] = past[failed, -period:]
        return values.clip(0)

    return forecast


def relative_error(past, actual, forecast, baseline, lag):
    """Average sMAPE and MASE, each over the baseline's."""
    scale = np.abs(past[:, lag:] - past[:, :-lag]).mean(axis=1, keepdims=True)
    errors = [
        np.array([smape(actual, own).mean(), mase(actual, own, scale).mean()])
        for own in (forecast, baseline)
    ]
    return (errors[0] / errors[1]).mean()


def coverage(actual, values):
    """Return the percentages of outcomes within the intervals that were given."""
    given = np.isfinite(values).all(axis=-1)
    lower, upper = values[given][:, 1::2], values[given][:, 2::2]
    inside = (lower <= actual[given, None]) & (actual[given, None] <= upper)
    return dict(zip(["95%", "80%"], 100 * inside.mean(axis=0), strict=True))


def measure(forecaster, kind, cycles, sampled=False):
    """Return the score and the coverage, a row for each competition."""
    period = PERIODS[kind]
    rows = {}
    for name in SETS:
        past, actual = competition(name, kind)
        if sampled:
            past, actual = even_sample(past, actual)
        values = forecaster(past[:, -cycles * period :], period)
        score = relative_error(past, actual, values[..., 0], past[:, -period:], period)
        rows[name] = {"Score": score} | coverage(actual, values)
    return pd.DataFrame(rows).T


def accuracy():
    rows = []
    for kind, cycles in product(PERIODS, CYCLES):
        table = measure(ours, kind, cycles)
        means = table.mean()
        row = {"Data": kind, "Cycles": cycles, "Score": means["Score"]}
        row |= table["Score"].to_dict()
        for share in "95%", "80%":
            each = ", ".join(f"{own:.0f}" for own in table[share])
            row[f"{share} covers"] = f"{means[share]:.1f} ({each})"
        rows.append(row)
    publish("seasons", pd.DataFrame(rows), index=False)


def peers():
    forecasters = {"AutoGreyForecaster": ours} | {name: peer(name) for name in PEERS}
    rows = {}
    for name, forecaster in forecasters.items():
        means = {
            f"{kind.title()}, {cycles}": measure(forecaster, kind, cycles, True).mean()
            for kind, cycles in product(PERIODS, CYCLES)
        }
        rows[name] = {
            key: f"{own['Score']:.3f} ({own['95%']:.0f}%)" for key, own in means.items()
        }
    publish("seasons_peers", pd.DataFrame(rows).T)


def are_seasonal(past, period):
    return is_seasonal(past, np.isfinite(past), np.full(len(past), period))


def textbook():
    """Publish the 95% coverage of other models on clearly seasonal series."""
    columns = {}
    for (kind, period), cycles in product(PERIODS.items(), CYCLES):
        parts = zip(*(competition(name, kind) for name in SETS), strict=True)
        past, actual = map(np.vstack, parts)
        past = past[:, -cycles * period :]
        clear = are_seasonal(past, period)
        y = on_calendar(past[clear], period)
        column = {"Series with the warning": 100 * clear.mean()}
        for name in TEXTBOOK:
            values = predict(getattr(skgrey, name)(), y, period)
            column[name] = coverage(actual[clear], values)["95%"]
        columns[f"{kind.title()}, {cycles}"] = column
    publish("seasons_textbook", pd.DataFrame(columns), ".1f")


def unseasonal_sets(folder):
    """Yield a name, the windows, their period, and the points known and ahead."""
    yearly = [pair for name in ("M1", "Tourism") for pair in load(name)]
    for period, length in (4, 6), (4, 8), (4, 12), (12, 16):
        windows = [np.r_[x[-length:], future[:4]] for x, future in yearly]
        windows = np.array([own for own in windows if len(own) == length + 4])
        label = "quarters" if period == 4 else "months"
        yield f"Years labelled as {label}", windows, period, length
    air = pd.read_csv(folder / "beijing_dongsi_daily.csv", index_col=0)
    for length in 10, 14, 28, 56:
        windows = sliding_window_view(air.to_numpy().T, length + 7, axis=1)
        windows = windows.reshape(-1, length + 7)
        yield "Beijing's air, daily", windows[np.isfinite(windows).all(1)], 7, length


def unseasonal(folder):
    rows = []
    for name, windows, period, length in unseasonal_sets(folder):
        past, actual = np.hsplit(windows, [length])
        y = on_calendar(past, period)
        values, plain = (
            predict(AutoGreyForecaster(sp), y, actual.shape[1]) for sp in ("auto", 1)
        )
        error = relative_error(past, actual, values[..., 0], plain[..., 0], 1)
        rows.append(
            {
                "Data": name,
                "Points": length,
                "Error over that of `sp=1`": error,
                "95% covers": f"{coverage(actual, values)['95%']:.1f}%",
                "With `sp=1`": f"{coverage(actual, plain)['95%']:.1f}%",
                "Called seasonal": f"{are_seasonal(past, period).mean():.1%}",
            }
        )
    publish("seasons_unseasonal", pd.DataFrame(rows), index=False)


def speed():
    """Time a fit and a year of forecasts with two intervals, per monthly series."""
    histories = np.vstack([competition(name, "monthly")[0] for name in SETS])
    rows = []
    for cycles in CYCLES:
        past = histories[:, -12 * cycles :]
        y = on_calendar(np.tile(past, (5, 1)), 12)
        own = seconds(lambda y=y: predict(AutoGreyForecaster(), y, 12), budget=3)
        own /= 5 * len(past)
        theirs = run_peer("AutoETS", *even_sample(past), 12)[1] / SAMPLE
        rows.append([cycles, 1e6 * own, 1e6 * theirs, theirs / own])
    columns = ["Cycles", "AutoGreyForecaster (µs)", "AutoETS (µs)", "Ratio"]
    publish("seasons_speed", pd.DataFrame(rows, columns=columns), ",.0f", index=False)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = {own.__name__: own for own in (accuracy, peers, textbook, speed)}
    parts["unseasonal"] = lambda: unseasonal(arguments.data)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--data", type=Path, default=Path())
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part]()


if __name__ == "__main__":
    main()
