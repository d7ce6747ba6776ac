"""Rolling-origin comparison of forecasters."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole, check
from skgrey._typing import Array
from skgrey.exceptions import warn
from skgrey.forecasting._foreign import native
from skgrey.forecasting._horizon import read_horizon
from skgrey.forecasting._method import Method
from skgrey.forecasting._rolling import Folds
from skgrey.kernels.arrays import ratio
from skgrey.panel import Panel, read_data


def backtest(
    forecasters: Any,
    y: Any,
    X: Any = None,
    *,
    fh: Any = 1,
    min_train: int | None = None,
    max_train: int | None = None,
    max_origins: int | None = None,
    detail: str = "overall",
    errors: str = "raise",
    progress: bool = False,
) -> pd.DataFrame:
    """Refit forecasters at successive origins and score them on what came next.

    The naive forecast (the last value) and drift (the line through the first and last
    values) are always included, and all are scored on the same outcomes. Interpolated
    values are neither origins nor outcomes.

    Parameters
    ----------
    forecasters : dict of name to forecaster, list, or one forecaster
        Any sktime forecasters. Ours fit all folds and series in batches; others are
        fitted one by one.
    y : Series, DataFrame, list or array
        One series or a panel.
    X : Series or DataFrame, optional
        Drivers. Their future values are taken as known.
    fh : int or list of int, default=1
        The steps ahead. A single number h means the steps 1 to h.
    min_train : int, optional
        The length of the first training set; by default the least that all of the
        forecasters accept, and at least 4.
    max_train : int, optional
        Train on a sliding window of at most this length.
    max_origins : int, optional
        Use only this many of each series' latest origins.
    detail : {"overall", "series", "forecasts"}, default="overall"
        One row per forecaster and step; per series too; or per single forecast.
    errors : {"raise", "nan"}, default="raise"
        Whether a faulty series or a missing forecast is an error, or is left out.
    progress : bool, default=False
        Show a progress bar.

    Returns
    -------
    DataFrame
        Scores have the columns ``forecaster``, ``step``, ``n``, ``mae``, ``rmse``,
        ``mape`` and ``smape`` (both in percent) and ``relative_mae``, which is below 1
        for a forecaster that beats the naive one. In that ratio each series' errors
        are scaled by its size. Forecasts have ``forecaster``, ``series``, ``cutoff``,
        ``time``, ``step``, ``actual``, ``forecast`` and ``error``.

    Examples
    --------
    >>> from skgrey import GM11, backtest
    >>> from skgrey.datasets import load_china_fires
    >>> y = load_china_fires()["loss"]
    >>> scores = backtest({"gm": GM11()}, y, fh=[1], min_train=4)
    >>> scores[["forecaster", "n", "mae", "relative_mae"]].round(2)
      forecaster  n   mae  relative_mae
    0         gm  4  3.99          1.50
    1      naive  4  2.66          1.00
    2      drift  4  3.63          1.36
    """
    check("detail", detail, "overall", "series", "forecasts")
    check("errors", errors, "raise", "nan")
    check("max_origins", max_origins, None, Whole(1))
    methods = _named(forecasters)
    for method in methods.values():
        method._check_params()
    needed = max((method._min_length() for method in methods.values()), default=2)
    check("min_train", min_train, None, Whole(needed))
    min_train = min_train or max(
        [4, *(method._min_train() for method in methods.values())]
    )
    check("max_train", max_train, None, Whole(min_train))

    with_drivers = any(method._uses_drivers() for method in methods.values())
    table, drivers = read_data(y, X, with_drivers, errors == "raise")
    for method in methods.values():
        table = method._tidy(table)
    panel = Panel(table, drivers, errors == "raise")
    horizon = read_horizon(fh, panel)
    if not horizon.is_relative or horizon.min() < 1:
        raise ValueError("fh must count steps after each origin, as in fh=[1, 2].")
    steps = horizon.to_numpy()
    Method._reject_short(panel, min_train + steps.min(), "this backtest")

    folds = Folds.rolling(panel, min_train, steps, max_origins, max_train)
    actual = folds.actual(steps)
    forecasts = _baselines(folds, steps) | {
        name: folds.forecast(method, steps, str(name) if progress else None)
        for name, method in methods.items()
    }
    forecasts = {name: forecasts[name] for name in (*methods, "naive", "drift")}
    scored = _common_outcomes(folds, steps, actual, forecasts)
    if detail == "forecasts":
        return _forecast_table(folds, steps, actual, forecasts, scored)
    return _score_table(folds, steps, actual, forecasts, scored, detail == "series")


def _named(forecasters: Any) -> dict[Any, Any]:
    if not isinstance(forecasters, Mapping):
        listed = forecasters if isinstance(forecasters, list | tuple) else [forecasters]
        forecasters = dict(
            f if isinstance(f, tuple) else (" ".join(repr(f).split()), f)
            for f in listed
        )
    return {name: native(forecaster) for name, forecaster in forecasters.items()}


def _baselines(folds: Folds, steps: Array) -> dict[Any, Array]:
    panel, last = folds.panel, folds.actual(np.zeros_like(steps))
    first = panel.values[panel.offsets[folds.series] + folds.first, None]
    slope = (last - first) / (folds.stop - folds.first - 1)[:, None]
    return {"naive": last, "drift": last + slope * steps}


def _common_outcomes(
    folds: Folds, steps: Array, actual: Array, forecasts: dict[Any, Array]
) -> Array:
    """Mark the outcomes that were observed and that every forecaster predicted."""
    panel, observed = folds.panel, ~np.isnan(actual)
    scored = observed.copy()
    for name, forecast in forecasts.items():
        failed = observed & ~np.isfinite(forecast)
        if panel.strict and failed.any():
            fold, step = np.argwhere(failed)[0]
            time = panel.table.axis.text(folds.ticks(steps)[fold, step, None])
            reason = (
                f"has no finite forecast from {name!r} for {time}. "
                "Check its drivers and settings, or raise min_train."
            )
            raise ValueError(panel.fault(folds.series[fold], reason))
        scored &= ~failed
    if not scored.any():
        raise ValueError("No observed value is left to score. Lower min_train or fh.")
    n_lost, n_unusable = (observed & ~scored).sum(), (~panel.usable).sum()
    if n_lost or n_unusable:
        warn(
            f"The backtest leaves out {n_unusable:,} unusable "
            f"series and {n_lost:,} outcomes without a forecast."
        )
    return scored


def _forecast_table(
    folds: Folds,
    steps: Array,
    actual: Array,
    forecasts: dict[Any, Array],
    scored: Array,
) -> pd.DataFrame:
    fold, step = np.nonzero(scored)
    axis = folds.panel.table.axis
    shared = pd.DataFrame(
        {
            "series": folds.panel.keys().to_flat_index()[folds.series[fold]],
            "cutoff": axis.labels(folds.ticks(np.zeros(1, int))[fold, 0]),
            "time": axis.labels(folds.ticks(steps)[scored]),
            "step": steps[step],
            "actual": actual[scored],
        }
    )
    return _tidy(
        {
            name: shared.assign(
                forecast=forecast[scored], error=(forecast - actual)[scored]
            )
            for name, forecast in forecasts.items()
        }
    )


@np.errstate(all="ignore")
def _score_table(
    folds: Folds,
    steps: Array,
    actual: Array,
    forecasts: dict[Any, Array],
    scored: Array,
    by_series: bool,
) -> pd.DataFrame:
    fold, step = np.nonzero(scored)
    series, truth = folds.series[fold], actual[scored]
    last = folds.actual(np.zeros(1, int))[fold, 0]
    size = (np.bincount(series, np.abs(truth) + np.abs(last)) / np.bincount(series))[
        series
    ]
    group, keys = pd.factorize(series * by_series * len(steps) + step, sort=True)
    labels = (
        {"series": folds.panel.keys().to_flat_index()[keys // len(steps)]}
        if by_series
        else {}
    )
    n = np.bincount(group)

    def total(values: Array) -> Array:
        return np.bincount(group, values)

    naive_error = total(ratio(np.abs(last - truth), size))
    tables = {}
    for name, forecast in forecasts.items():
        error = np.abs(forecast[scored] - truth)
        tables[name] = pd.DataFrame(
            labels
            | {
                "step": steps[keys % len(steps)],
                "n": n,
                "mae": total(error) / n,
                "rmse": np.sqrt(total(error**2) / n),
                "mape": 100 * total(ratio(error, np.abs(truth))) / total(truth != 0),
                "smape": 200
                * total(ratio(error, np.abs(truth) + np.abs(forecast[scored])))
                / n,
                "relative_mae": total(ratio(error, size))
                / np.where(naive_error > 0, naive_error, np.nan),
            }
        )
    return _tidy(tables)


def _tidy(tables: dict[Any, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["forecaster"]).reset_index(0).reset_index(drop=True)
