"""Every public estimator at its defaults, on thousands of real windows.

Run ``python benchmarks/robustness.py FOLDER``. The folder holds ``world_bank.csv.xz``,
``kolada_tune.csv.xz``, ``kolada_test.csv.xz`` and ``beijing_dongsi_daily.csv``. It
fails if an estimator is absurd too often, or ``GM11`` is too seldom the textbook's.
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from common import public, publish
from competitions import load
from sklearn.base import RegressorMixin
from sktime.forecasting.base import BaseForecaster
from windows import (
    AHEAD,
    HELD_OUT_DRIVERS,
    as_panel,
    driver_windows,
    is_absurd,
    random_windows,
    read_statistics,
)

import skgrey

LENGTHS = 4, 5, 6, 8, 12, 20, 30
PER_LENGTH = 2000
#: The regressors and the adapter are fitted one by one, so they get fewer windows.
PER_LENGTH_ALONE = 100
MOST_ABSURD = 0.1
LEAST_TEXTBOOK = 95
#: Notes that say that another model stood in.
REPAIRS = {"degenerate", "stabilised", "outfitted", "few_cycles", "season_degenerate"}


def plain_windows(folder, rng):
    """Yield ``(window, time)`` values of each length from each source."""
    names = "world_bank", "kolada_tune", "kolada_test"
    tables = [read_statistics(folder / f"{name}.csv.xz").to_numpy() for name in names]
    air = pd.read_csv(folder / "beijing_dongsi_daily.csv", index_col=0).to_numpy().T
    for length in LENGTHS:
        drawn = [random_windows(table, length, PER_LENGTH, rng) for table in tables]
        yield np.vstack([*drawn, random_windows(air, length, PER_LENGTH // 10, rng)])


def windows_with_drivers(folder, rng):
    """Yield ``(window, variable, time)`` values, with the target first."""
    table = read_statistics(folder / "world_bank.csv.xz")
    for length in LENGTHS:
        for target, drivers in HELD_OUT_DRIVERS.items():
            windows = driver_windows(table, target, drivers, length)
            if len(windows):
                yield rng.permutation(windows)[: PER_LENGTH // 4]


def kinds(history):
    """Mark the awkward shapes."""
    changes = np.abs(np.diff(history))
    return {
        "zeros": (history == 0).any(axis=1),
        "both signs": (history.min(axis=1) < 0) & (history.max(axis=1) > 0),
        "flat runs": ((changes[:, 1:] == 0) & (changes[:, :-1] == 0)).any(axis=1),
        "shocks": changes.max(axis=1) > 5 * np.median(changes, axis=1),
    }


def repaired(model):
    marked = np.zeros(len(model.panel_fit_.panel), dtype=bool)
    for fit in model.panel_fit_.fits:
        for remark in fit.remarks():
            marked[fit.batch.rows] |= remark.rows & (remark.key in REPAIRS)
    return marked


def try_forecaster(cls, values, drivers=None):
    """Return a row per window; a refused one has nothing else."""
    history = values[:, :-AHEAD]
    actual = values[:, -AHEAD:]
    model = cls(errors="nan")
    if history.shape[1] < model.needs().min_length:
        return pd.DataFrame({"Too short": np.ones(len(values))})
    model.fit(as_panel(history), None if drivers is None else as_panel(drivers))
    forecast = model.predict(AHEAD).to_numpy().reshape(actual.shape)
    bounds = model.predict_interval(AHEAD, coverage=[0.95, 0.8]).to_numpy()
    return outcomes(model, history, actual, forecast, bounds)


def try_system(windows):
    """Forecast each window's variables together."""
    model = skgrey.MGM().fit(as_panel(windows[..., :-AHEAD]))
    n_windows, n_variables, n_times = windows.shape
    history, actual = np.hsplit(windows.swapaxes(0, 1).reshape(-1, n_times), [-AHEAD])
    forecast = model.predict(AHEAD).to_numpy().T.reshape(actual.shape)
    bounds = model.predict_interval(AHEAD, coverage=[0.95, 0.8]).to_numpy()
    bounds = bounds.reshape(n_windows * AHEAD, n_variables, -1).swapaxes(0, 1)
    return outcomes(model, history, actual, forecast, bounds)


def try_uneven(cls, values, rng):
    """Keep each window's first and last known values, and two in five of the rest."""
    history, actual = np.hsplit(values, [-AHEAD])
    n = history.shape[1]
    inner = rng.random((len(values), n - 2)).argsort(axis=1) < 0.4 * (n - 2)
    kept = np.pad(inner, [(0, 0), (1, 1)], constant_values=True)
    model = cls(spacing="actual").fit(as_panel(np.where(kept, history, np.nan)))
    forecast = model.predict(AHEAD).to_numpy().reshape(actual.shape)
    bounds = model.predict_interval(AHEAD, coverage=[0.95, 0.8]).to_numpy()
    return outcomes(
        model, history[kept].reshape(len(values), -1), actual, forecast, bounds
    )


def outcomes(model, history, actual, forecast, bounds):
    lower, upper = np.moveaxis(bounds.reshape(*actual.shape, 2, 2), -1, 0)
    inside = (lower <= actual[..., None]) & (actual[..., None] <= upper)
    columns = {
        "Too short": 0,
        "Refused": np.isnan(forecast).any(axis=1),
        "Absurd": is_absurd(history, actual, forecast),
        "Repaired": repaired(model),
        "95% covers": inside[..., 0].mean(axis=1),
        "80% covers": inside[..., 1].mean(axis=1),
    }
    return pd.DataFrame(columns).astype(float)


def try_regressor(cls, values):
    """Regress on time or, for a combiner, on the naive and the drift forecasts."""
    rows = []
    for series in values[:PER_LENGTH_ALONE]:
        n = len(series) - AHEAD
        X = np.arange(len(series), dtype=float)[:, None]
        if "Combination" in cls.__name__:
            last = series[np.minimum(np.arange(len(series)) - 1, n - 1).clip(0)]
            X = np.c_[last, last + (series[n - 1] - series[0]) / (n - 1)]
        seeded = {"random_state": 0} if "random_state" in cls().get_params() else {}
        try:
            forecast = cls(**seeded).fit(X[:n], series[:n]).predict(X[n:])
        except ValueError:
            rows.append({"Refused": 1, "Absurd": 0})
            continue
        absurd = is_absurd(series[None, :n], series[None, n:], forecast[None])
        rows.append({"Refused": 0, "Absurd": absurd.item()})
    return pd.DataFrame(rows).astype(float)


def in_percent(trials):
    rows = pd.concat(trials)
    return {"Windows": len(rows)} | (100 * rows.mean()).to_dict()


def textbook_share(windows):
    """Return the percent of windows in which GM11 gives the raw numbers."""
    same = []
    for values in windows:
        y = as_panel(values[:, :-AHEAD])
        raw = (
            skgrey.GM11(shift=0, nonnegative=False, errors="nan").fit(y).predict(AHEAD)
        )
        agree = np.isclose(skgrey.GM11().fit(y).predict(AHEAD), raw, rtol=1e-9, atol=0)
        same.append(agree.reshape(-1, AHEAD).all(axis=1))
    return 100 * np.concatenate(same).mean()


def main(folder):
    rng = np.random.default_rng(0)
    plain = [rng.permutation(values) for values in plain_windows(folder, rng)]
    driven = list(windows_with_drivers(folder, rng))
    rows = {}
    for cls in public(BaseForecaster):
        rows[cls.__name__] = in_percent(try_forecaster(cls, values) for values in plain)
        if cls().get_tag("capability:exogenous"):
            trials = (try_forecaster(cls, own[:, 0], own[:, 1:]) for own in driven)
            rows[f"{cls.__name__}, with drivers"] = in_percent(trials)
        if "spacing" in cls.get_param_names():
            longer = (own for own in plain if own.shape[1] >= 12 + AHEAD)
            trials = (try_uneven(cls, values, rng) for values in longer)
            rows[f"{cls.__name__}, uneven"] = in_percent(trials)
    rows["MGM, several columns"] = in_percent(map(try_system, driven))
    quarters = np.array([x[-16 - AHEAD :] for x, _ in load("Tourism", "quarterly")])
    for method in "moving_average", "mean", "grouped":
        seasonal = partial(skgrey.SeasonalForecaster, sp=4, method=method)
        trials = [try_forecaster(seasonal, quarters)]
        rows[f"SeasonalForecaster, {method}"] = in_percent(trials)
    for cls in public(RegressorMixin):
        rows[cls.__name__] = in_percent(try_regressor(cls, values) for values in plain)
    table = pd.DataFrame(rows).T.rename_axis("Percent of windows")
    publish("robustness", table, ("", ",.0f", ".1f", ".2f", ".3f", ".1f", ".1f", ".1f"))

    shapes = pd.concat(pd.DataFrame(kinds(values[:, :-AHEAD])) for values in plain)
    shares = (100 * shapes.mean()).rename(lambda kind: f"Windows with {kind}")
    shares["GM11 gives the raw textbook numbers"] = textbook_share(plain)
    publish("robustness_windows", shares.to_frame("Percent"), ".1f")
    too_absurd = table.index[table["Absurd"] > MOST_ABSURD].tolist()
    if too_absurd or shares.iloc[-1] < LEAST_TEXTBOOK:
        sys.exit(
            f"Not robust enough: {too_absurd or 'GM11 is too seldom the textbook'}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
