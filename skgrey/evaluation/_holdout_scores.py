"""The errors of the fit and of the test, for each series and over all of them."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.grades import percent_errors
from skgrey.results import Observations


@np.errstate(all="ignore")
def score_series(
    observations: Observations, predictions: dict[Hashable, Array], seasonal: Array
) -> pd.DataFrame:
    """Score by series number and name. ``seasonal`` picks each series' yardstick."""
    n_series = len(seasonal)
    columns = [
        _errors(observations, own, "fit", _fit_points(observations, own), n_series)
        | _errors(observations, own, "test", observations.held_out, n_series)
        for own in predictions.values()
    ]
    table = {key: np.column_stack([own[key] for own in columns]) for key in columns[0]}
    by_name = dict(zip(predictions, table["test_mae"].T, strict=True))
    naive = by_name["naive"]
    yardstick = np.where(seasonal, by_name.get("seasonal_naive", naive), naive)[:, None]
    table["relative_mae"] = table["test_mae"] / np.where(yardstick, yardstick, np.nan)
    names = pd.Index(list(predictions), tupleize_cols=False, dtype=object)
    index = pd.MultiIndex.from_product(
        [range(n_series), names], names=["series", "model"]
    )
    return pd.DataFrame({key: own.ravel() for key, own in table.items()}, index)


def score_overall(by_series: pd.DataFrame) -> tuple[pd.DataFrame, int]:
    """Average over the series that every model forecast, and count those."""
    is_scored = by_series["test_mae"].notna().groupby("series").transform("all")
    if not is_scored.any():
        raise ValueError(
            "No series has a test forecast from every model. Lower test_size, or set "
            'errors="raise" to see the first fault.'
        )
    by_model = by_series[is_scored].groupby("model", sort=False)
    overall = by_model.mean()
    # A single series that the naive forecast all but hit would decide a plain mean.
    overall["relative_mae"] = by_model["relative_mae"].median()
    overall[["fit_n", "test_n"]] = by_model[["fit_n", "test_n"]].sum()
    return overall, int(is_scored.sum()) // len(overall)


def _fit_points(observations: Observations, predicted: Array) -> Array:
    """Mark the fitted points but each series' first, from which a grey model starts."""
    fitted = np.flatnonzero(~observations.held_out & ~np.isnan(predicted))
    is_later = np.diff(observations.series[fitted], prepend=-1) == 0
    marked = np.zeros(len(predicted), dtype=bool)
    marked[fitted[is_later]] = True
    return marked


def _errors(
    observations: Observations,
    predicted: Array,
    stage: str,
    marked: Array,
    n_series: int,
) -> dict[str, Array]:
    series = observations.series[marked]
    actual = observations.actual[marked]
    errors = np.abs(predicted[marked] - actual)
    percents = percent_errors(actual, predicted[marked])

    def total(values: Array) -> Array:
        return np.bincount(series, values, n_series)

    n = np.bincount(series, minlength=n_series)
    return {
        f"{stage}_n": n,
        f"{stage}_mape": total(np.where(actual, percents, 0)) / total(actual != 0),
        f"{stage}_rmse": np.sqrt(total(errors**2) / n),
        f"{stage}_mae": total(errors) / n,
    }
