"""What the parameters and tags of another package's forecaster tell about it."""

import re

from sktime.base import BaseEstimator
from sktime.forecasting.base import BaseForecaster

from skgrey.forecasting.base._forecaster import BasePanelForecaster

#: The modules of sktime whose estimators work on the ids or the columns of a table.
_ACROSS_SERIES = re.compile(r"sktime\..*(hierarch|reconcil|column_ensemble|grouped)")


def takes_drivers(*forecasters: object) -> bool:
    """Tell whether any part uses X. Invalid parts are left for fit to refuse."""
    return any(
        isinstance(part, BaseForecaster) and part.get_tag("capability:exogenous")
        for part in forecasters
    )


def forecasts_drivers(forecaster: BaseForecaster) -> bool:
    """Tell whether those of ours inside a wrapper all have a ``driver_forecaster``."""
    params = forecaster.get_params().items()
    given = [v is not None for k, v in params if _is_driver_forecaster(k)]
    return bool(given) and all(given)


def n_differenced(forecaster: BaseForecaster) -> int:
    """Count the points that an ARIMA model's differences use up before it has a fit."""
    params = {k.rpartition("__")[2]: v for k, v in forecaster.get_params().items()}
    n_points = 0
    match params.get("order"):
        case [_, int(n_differences), _]:
            n_points += n_differences
    match params.get("seasonal_order"):
        case [_, int(n_differences), _, int(period)]:
            n_points += n_differences * period
    return n_points


def links_series(estimator: BaseEstimator) -> bool:
    """Tell whether one series' forecast may depend on the others, as in a VAR."""
    if isinstance(estimator, BasePanelForecaster):
        needs = estimator.needs()
        return needs.pooled or needs.joint or needs.paired
    if _ACROSS_SERIES.match(type(estimator).__module__):
        return True
    params = estimator.get_params()
    if "pooling" in params:
        return params["pooling"] != "local"
    parts = [part for part in params.values() if isinstance(part, BaseEstimator)]
    if any(map(links_series, parts)):
        return True
    # A wrapper's tags only say what it can hand on to its parts.
    is_wrapper = any(isinstance(part, BaseForecaster) for part in parts)
    if is_wrapper or not isinstance(estimator, BaseForecaster):
        return False
    return bool(estimator.get_tag("capability:multivariate"))


def own_inside(fitted: BaseForecaster) -> BasePanelForecaster | None:
    """Return the forecaster of ours that a fitted pipeline or search ends in."""
    while not isinstance(fitted, BasePanelForecaster | None):
        best = getattr(fitted, "best_forecaster_", None)
        fitted = getattr(fitted, "forecaster_", None) if best is None else best
    return fitted if fitted is not None and fitted.is_fitted else None


def _is_driver_forecaster(name: str) -> bool:
    # A driver's own forecaster is given no drivers, so its setting does not count.
    *path, last = name.split("__")
    return bool(path) and last == "driver_forecaster" and last not in path
