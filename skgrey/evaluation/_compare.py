"""Comparing forecasters on the last times of the data, as papers do."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole, check, probabilities
from skgrey._typing import Array
from skgrey.evaluation._entrants import named_forecasters
from skgrey.evaluation._holdout import Holdout, fitted_values
from skgrey.evaluation._holdout_scores import score_overall, score_series
from skgrey.exceptions import warn
from skgrey.forecasting.base import (
    BasePanelForecaster,
    ForeignForecaster,
    Needs,
    PanelFit,
    Results,
    future_ticks,
)
from skgrey.limits import MAX_COMPARED, MAX_HORIZON
from skgrey.panel import Panel, find_series, read_data, series_keys
from skgrey.reports import Summary, warning_text
from skgrey.reports.sections import Wording, comparison_report, model_title
from skgrey.results import Comparison, Entrant, Note, Run

_RESERVED = "naive", "seasonal_naive", "actual"


def compare(
    forecasters: Any,
    y: Any,
    X: Any = None,
    *,
    test_size: int = 3,
    fh: Any = 1,
    coverage: float = 0.95,
    series: Any = None,
    language: str = "en",
    errors: str = "raise",
) -> Summary:
    """Test forecasters on the last times of y, refit them on all of it, and report.

    Each is fitted without the last ``test_size`` times, and forecasts all of those from
    that one origin. The forecasters that are passed in stay as they are.

    Parameters
    ----------
    forecasters : dict of name to forecaster, list, or one forecaster
        Any sktime forecasters. Without names, they are titled as in the literature.
    y : Series, DataFrame, list or array
        One series, interval data or a panel.
    X : Series or DataFrame, optional
        Drivers, as far into the future as ``fh``. A forecaster with a
        ``driver_forecaster`` forecasts them in the test; the others take them as known.
    test_size : int, default=3
        How many of each series' last observed times are held out. If a forecaster pools
        the series, they are the last times of the whole panel.
    fh : int, list, ForecastingHorizon or None, default=1
        The times to forecast after the refit, as in ``predict``. A single number
        also takes in any blank rows at the end of y. None skips the refit.
    coverage : float, default=0.95
        The coverage of the prediction intervals.
    series : label, optional
        The series whose working is shown; by default the first. In a panel of over 12
        series, it is also the only one that is tabulated time by time.
    language : {"en", "zh"}, default="en"
    errors : {"raise", "nan"}, default="raise"
        Whether a faulty or too short series in a panel is an error, or is left out.

    Returns
    -------
    skgrey.reports.Summary
        Its ``tables["scores"]`` has a row for each forecaster and for "naive". The
        columns are ``fit_n``, ``fit_mape`` (in percent), ``fit_rmse`` and ``fit_mae``,
        the same for ``test``, and ``relative_mae``, the test error over the naive
        forecast's. Over several series they are means, and the last is the median.

    See Also
    --------
    backtest : Repeats the test from many origins, which is stronger evidence.

    Examples
    --------
    >>> from skgrey import DGM11, GM11, compare
    >>> from skgrey.datasets import load_highway_deaths
    >>> models = {"GM(1,1)": GM11(), "DGM(1,1)": DGM11()}
    >>> report = compare(models, load_highway_deaths(), test_size=3, fh=5)
    >>> report.tables["scores"]["test_mape"].round(1).to_dict()
    {'GM(1,1)': 8.7, 'DGM(1,1)': 8.7, 'naive': 2.9}
    """
    check("test_size", test_size, Whole(1, MAX_HORIZON))
    check("language", language, "en", "zh")
    check("errors", errors, "raise", "nan")
    shares = probabilities("coverage", coverage)[:1]
    words = Wording(language)
    methods = named_forecasters(
        forecasters, _RESERVED, lambda own: model_title(words, own.describe())
    )
    check("the number of forecasters", len(methods), Whole(1, MAX_COMPARED))

    needs = Needs.of_all(own.needs() for own in methods.values())
    with_drivers = any(own.get_tag("capability:exogenous") for own in methods.values())
    table, drivers = read_data(y, X, with_drivers, errors == "raise")
    chosen = None if series is None else find_series(table, series)
    holdout = Holdout.of(table, drivers, errors == "raise", test_size, needs)
    fh = holdout.horizon(fh)

    entrants = {}
    predictions: dict[Hashable, Array] = {}
    for name, method in methods.items():
        with _blaming(name):
            entrants[name], predictions[name] = _enter(method, holdout, fh, shares)
    baselines, seasonal = holdout.baselines(needs.period)
    predictions |= baselines.items()

    observations = holdout.observations()
    names = series_keys(table).to_flat_index()
    by_series = score_series(observations, predictions, seasonal)
    comparison = Comparison(
        pd.Index(names, name="series", tupleize_cols=False),
        observations,
        entrants,
        predictions,
        list(baselines),
        by_series,
        *score_overall(by_series),
    )
    _warn_of_repairs(comparison)
    return Summary(*comparison_report(words, comparison, chosen), language)


@np.errstate(all="ignore")
def _enter(
    method: BasePanelForecaster, holdout: Holdout, fh: Any, coverage: Array
) -> tuple[Entrant, Array]:
    """Test and refit one forecaster, and return its value for each observation."""
    if not method.get_tag("capability:exogenous"):
        holdout = holdout.without_drivers()
    needs = method.needs()
    past = holdout.past(needs)
    trial, predicted = _test(method, holdout, past)
    final = forecast = None
    if fh is not None:
        panel = needs.panel(holdout.table, holdout.drivers, holdout.strict)
        panel.require(needs.min_length, type(method).__name__)
        fit = PanelFit.of(method, panel)
        results = Results(method, fit, future_ticks(fh, fit), None)
        final = Run(results, fit.panel_notes())
        forecast = results.forecast(coverage)
    other = method.forecaster if isinstance(method, ForeignForecaster) else None
    entrant = Entrant(
        model=method.describe(),
        trial=trial,
        final=final,
        forecast=forecast,
        drivers_known=needs.known_drivers and holdout.knows_drivers,
        uneven=bool(needs.actual_times(past).all()),
        foreign=other is not None,
        own_intervals=(other or method).get_tag("capability:pred_int"),
    )
    return entrant, predicted


def _test(
    method: BasePanelForecaster, holdout: Holdout, past: Panel
) -> tuple[Run, Array]:
    fit = PanelFit.of(method, past)
    forecasts, noted = fit.predict_quietly(holdout.ticks, None)
    fitted = np.full(len(holdout.held_out), np.nan)
    if method.get_tag("capability:insample") and fit.fits:
        fitted = fitted_values(fit, holdout.points)
    predicted = holdout.joined(fitted, forecasts)
    if np.isnan(predicted[holdout.held_out]).any():
        fit.predict(holdout.ticks, None)  # which says why
    notes = [fit.panel_note(Note(key), rows) for key, rows in noted.items()]
    results = Results(method, fit, holdout.ticks, None)
    return Run(results, [*fit.panel_notes(), *notes]), predicted


@contextmanager
def _blaming(name: Hashable) -> Iterator[None]:
    """Say which forecaster an error comes from."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"With the forecaster {name!r}: {error}") from error
    except Exception as error:
        error.add_note(
            f"This comes from the forecaster {name!r}. If only its intervals fail, "
            "fh=None still gives the test."
        )
        raise


def _warn_of_repairs(comparison: Comparison) -> None:
    n_series = len(comparison.names)
    lines = []
    if n_left_out := n_series - comparison.n_scored:
        lines.append(
            f"{n_left_out:,} of {n_series:,} series lack a test forecast from some "
            'model, and are not in the scores; see tables["scores_by_series"].'
        )
    for name, entrant in comparison.entrants.items():
        runs = filter(None, [entrant.trial, entrant.final])
        notes = [note for run in runs for note in run.notes]
        sentences = dict.fromkeys(warning_text(notes, n_series).splitlines())
        if entrant.forecast:
            sentences |= dict.fromkeys(map(Wording("en").note, entrant.forecast.notes))
        lines += [f"{name}: {sentence}" for sentence in sentences]
    if lines:
        warn("\n".join(lines))
