"""Rolling-origin comparison of forecasters."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole, check
from skgrey._typing import Array
from skgrey.evaluation._entrants import named_forecasters
from skgrey.evaluation._scores import Trial, forecast_table, score_table
from skgrey.exceptions import warn
from skgrey.forecasting.base import (
    Baselines,
    BasePanelForecaster,
    Folds,
    ForeignForecaster,
    Needs,
    read_steps,
)
from skgrey.panel import read_data, warn_of_blank_codes

BASELINES = ("naive", "drift")
#: Fewer points than this are not worth a fold, unless the user says so.
MIN_TRAIN = 4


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
    values) are always included, and all are scored on the same outcomes. Each forecast
    equals that of a real fit on the data up to its origin. Only observed values are
    origins or outcomes.

    If any series has clear seasons, ``seasonal_naive`` (the latest value of the same
    season) is included too, and is the yardstick for those series. The period is the
    calendar's, unless a forecaster has an ``sp``.

    Parameters
    ----------
    forecasters : dict of name to forecaster, list, or one forecaster
        Any sktime forecasters. Ours fit all folds and series in batches; others are
        fitted one by one.
    y : Series, DataFrame, list or array
        One series or a panel.
    X : Series or DataFrame, optional
        Drivers. A forecaster with a ``driver_forecaster`` forecasts them from each
        origin; the others take their values up to the furthest step as known.
    fh : int or list of int, default=1
        The steps ahead. A single number h means the steps 1 to h.
    min_train : int, optional
        The length of the first training set; by default the least that all of the
        forecasters accept, and at least 4.
    max_train : int, optional
        Train on a sliding window of at most this many observations.
    max_origins : int, optional
        Use only this many of each series' latest origins that leave every step.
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
        ``time``, ``step``, ``actual``, ``forecast`` and ``error``. If drivers are used,
        both also have ``drivers_known``. With seasons, scores also have ``baseline``,
        which names the divisor of ``relative_mae``: "naive", "seasonal_naive" or, over
        series of both kinds, "mixed".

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
    methods = named_forecasters(forecasters, BASELINES, _label)
    needs = Needs.of_all([Needs.points(2), *(own.needs() for own in methods.values())])
    check("min_train", min_train, None, Whole(needs.min_length))
    min_train = min_train or max(MIN_TRAIN, needs.min_train)
    check("max_train", max_train, None, Whole(min_train))

    with_drivers = any(own.get_tag("capability:exogenous") for own in methods.values())
    table, drivers = read_data(y, X, with_drivers, errors == "raise")
    warn_of_blank_codes(table, "y")
    steps = read_steps(fh, table)
    panel = needs.panel(table, drivers, errors == "raise")
    panel.require(min_train + steps.min(), "this backtest")

    folds = Folds.rolling(panel, min_train, steps, max_origins, max_train)
    forecasts = {
        name: folds.forecast(method, steps, str(name) if progress else None)
        for name, method in methods.items()
    }
    baselines = Baselines.of(folds, steps, needs.period)
    forecasts |= {"naive": baselines.naive, "drift": folds.drift(steps)}
    if baselines.seasonal.any():  # the name may be one of the user's own
        forecasts.setdefault("seasonal_naive", baselines.seasonal_naive)
    actual = folds.actual(steps)
    scored = _common_outcomes(folds, steps, actual, forecasts)
    trial = Trial(folds, steps, actual, forecasts, baselines, scored)
    if detail == "forecasts":
        result = forecast_table(trial)
    else:
        result = score_table(trial, by_series=detail == "series")
    if drivers is not None:
        informed = [name for name, own in methods.items() if own.needs().known_drivers]
        result["drivers_known"] = result["forecaster"].isin(informed)
    return result


def _label(method: BasePanelForecaster) -> str:
    is_foreign = isinstance(method, ForeignForecaster)
    return " ".join(repr(method.forecaster if is_foreign else method).split())


def _common_outcomes(
    folds: Folds, steps: Array, actual: Array, forecasts: dict[Hashable, Array]
) -> Array:
    """Mark the outcomes that were observed and that every forecaster predicted."""
    source = folds.panel.source
    observed = ~np.isnan(actual)
    scored = observed.copy()
    for name, forecast in forecasts.items():
        failed = observed & ~np.isfinite(forecast)
        scored &= ~failed
        if source.strict and failed.any():
            # A blank driver is no more a fault than a blank outcome.
            failed &= ~_lacks_drivers(folds, steps)
        if source.strict and failed.any():
            fold, step = np.argwhere(failed)[0]
            time = source.table.axis.text(folds.ticks(steps)[fold, step, None])
            reason = (
                f"has no finite forecast from {name!r} for {time}. "
                "Check its drivers and settings, or raise min_train."
            )
            raise source.fault(folds.rows[fold], reason)
    if not scored.any():
        raise ValueError(
            "No observed value is left to score. Lower min_train or fh, and check that "
            "any drivers cover the times of y."
        )
    n_lost = (observed & ~scored).sum()
    n_unusable = (~folds.panel.usable).sum()
    if n_lost or n_unusable:
        warn(
            f"The backtest leaves out {n_unusable:,} unusable series and "
            f"{n_lost:,} outcomes without a forecast or without their drivers."
        )
    return scored


def _lacks_drivers(folds: Folds, steps: Array) -> Array:
    """Mark the ``(fold, step)`` outcomes with a blank driver since their origin."""
    source = folds.panel.source
    if source.drivers is None:
        return np.zeros((len(folds.rows), len(steps)), dtype=bool)
    owners = source.driver_owners[folds.rows % source.n_ids]
    cells = source.drivers.lookup(owners, folds.ticks(np.arange(steps.max() + 1)))
    return np.logical_or.accumulate(np.isnan(cells).any(axis=1), axis=1)[:, steps]
