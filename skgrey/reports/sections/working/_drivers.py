"""The working of the models with drivers: lags, grey numbers and elasticities."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.reports._section import Section
from skgrey.reports.figures import draw_lag_scores
from skgrey.reports.sections._wording import Wording
from skgrey.results import DriverEffects, Formula, GreyNumbers, Lags


def lags(words: Wording, working: Lags) -> list[Section]:
    drivers = pd.Index(working.drivers, name="driver", tupleize_cols=False)
    columns = {"number": np.arange(1, len(drivers) + 1)}
    columns |= {f"{name}_lag": chosen for name, chosen in working.chosen.items()}
    chosen = words.section("lags", pd.DataFrame(columns, drivers))
    if not working.scores:
        return [chosen]
    n_lags = next(iter(working.scores.values())).shape[1]
    index = pd.MultiIndex.from_product(
        [drivers, range(n_lags)], names=["driver", "lag"]
    )
    scores = pd.DataFrame({k: own.ravel() for k, own in working.scores.items()}, index)
    key = "lag_evidence" if working.by_evidence else "lag_errors"
    return [
        chosen,
        words.section(key, scores.dropna(how="all")),
        words.figure("lag_figure", partial(draw_lag_scores, working)),
    ]


def grey_numbers(words: Wording, numbers: GreyNumbers) -> Section:
    columns = {
        "kernel": numbers.kernel,
        "kernel_fit": numbers.kernel_fit,
        "greyness": numbers.greyness,
        "greyness_fit": numbers.greyness_fit,
    }

    def factor(symbol: str, values: Array) -> str:
        """Return a number or, if it varies, the symbol of a further column."""
        if not np.ptp(values):
            return f"{values[0]:.8g}"
        columns[symbol] = values
        return symbol

    centroid = factor("θ(k)", numbers.centroid)
    scale = factor("s(k)", numbers.scale)
    log = "ln " * numbers.logged
    width = f"({log}U(k) - {log}L(k))"
    formulas = [
        Formula(f"r(k) = {log}L(k) + {centroid} {width}", "to_grey_numbers"),
        Formula(f"g(k) = {width[1:-1]}" if scale == "1" else f"g(k) = {scale} {width}"),
        Formula(f"w(k) = max(ĝ(k), 0)/{scale}".removesuffix("/1"), "to_bounds"),
        Formula(f"{log}L̂(k) = r̂(k) - {centroid} w(k)"),
        Formula(f"{log}Û(k) = {log}L̂(k) + w(k)"),
    ]
    table = pd.DataFrame(columns, numbers.times)
    key = "log_grey_numbers" if numbers.logged else "grey_numbers"
    return words.section(key, table, [words.say("grey_number_symbols")], formulas)


def effects(words: Wording, working: DriverEffects) -> list[Section]:
    columns = {
        "elasticity": working.elasticities,
        "knee": working.knees,
        "expected": working.expected[:, 0],
    }
    drivers = pd.Index(working.drivers, name="driver", tupleize_cols=False)
    text = [words.say("driver_effects_note", knee=working.target_knee)]
    slopes = words.section("driver_effects", pd.DataFrame(columns, drivers), text)

    index = pd.MultiIndex.from_product([drivers, working.times])
    paths = {"given": working.given.ravel(), "own_forecast": working.expected.ravel()}
    future = words.section("driver_future", pd.DataFrame(paths, index))
    if np.isnan(working.given).any():
        future = replace(future, text=[words.say("surprise_lasts")])
    return [slopes, future]
