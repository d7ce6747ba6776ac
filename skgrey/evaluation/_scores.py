"""The tables of a backtest."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.forecasting.base import Baselines, Folds
from skgrey.kernels.arrays import ratio
from skgrey.panel import series_keys


@dataclass(frozen=True, eq=False)
class Trial:
    """Every forecaster's forecasts on the same folds. Arrays are ``(fold, step)``."""

    folds: Folds
    steps: Array
    actual: Array
    forecasts: dict[Hashable, Array]
    baselines: Baselines
    scored: Array

    def names(self, series: Array) -> pd.Index:
        return series_keys(self.folds.panel.source.table).to_flat_index()[series]


def forecast_table(trial: Trial) -> pd.DataFrame:
    folds = trial.folds
    fold, step = np.nonzero(trial.scored)
    axis = folds.panel.source.table.axis
    actual = trial.actual[fold, step]
    shared = pd.DataFrame(
        {
            "series": trial.names(folds.rows[fold]),
            "cutoff": axis.labels(folds.origins[fold]),
            "time": axis.labels(folds.ticks(trial.steps)[fold, step]),
            "step": trial.steps[step],
            "actual": actual,
        }
    )
    tables = {}
    for name, forecasts in trial.forecasts.items():
        forecast = forecasts[fold, step]
        tables[name] = shared.assign(forecast=forecast, error=forecast - actual)
    return _tidy(tables)


@np.errstate(all="ignore")
def score_table(trial: Trial, by_series: bool) -> pd.DataFrame:
    fold, step = np.nonzero(trial.scored)
    series = trial.folds.rows[fold]
    actual = trial.actual[fold, step]
    naive = trial.baselines.yardstick[fold, step]
    sizes = np.bincount(series, np.abs(actual) + np.abs(naive)) / np.bincount(series)
    size = sizes[series]

    n_steps = len(trial.steps)
    group, keys = pd.factorize(series * by_series * n_steps + step, sort=True)
    labels = {"series": trial.names(keys // n_steps)} if by_series else {}
    n = np.bincount(group)

    def total(values: Array) -> Array:
        return np.bincount(group, values)

    naive_error = total(ratio(np.abs(naive - actual), size))
    baseline = _baseline_column(total(trial.baselines.seasonal[fold]) / n)
    tables = {}
    for name, forecasts in trial.forecasts.items():
        forecast = forecasts[fold, step]
        error = np.abs(forecast - actual)
        scores = {
            "step": trial.steps[keys % n_steps],
            "n": n,
            "mae": total(error) / n,
            "rmse": np.sqrt(total(error**2) / n),
            "mape": 100 * total(ratio(error, np.abs(actual))) / total(actual != 0),
            "smape": 200 * total(ratio(error, np.abs(actual) + np.abs(forecast))) / n,
            "relative_mae": total(ratio(error, size))
            / np.where(naive_error, naive_error, np.nan),
        }
        tables[name] = pd.DataFrame(labels | scores | baseline)
    return _tidy(tables)


def _baseline_column(seasonal_share: Array) -> dict[str, Array]:
    """Name each row's yardstick, if any of them is seasonal."""
    if not seasonal_share.any():
        return {}
    pure = [seasonal_share == 0, seasonal_share == 1]
    return {"baseline": np.select(pure, ["naive", "seasonal_naive"], "mixed")}


def _tidy(tables: dict[Hashable, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["forecaster"]).reset_index(0).reset_index(drop=True)
