"""The full report on one series."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from skgrey.diagnostics import LevelRatioTest, ratio_test
from skgrey.kernels.grades import fit_measures, grades, mean_relative_error
from skgrey.reports._section import Section
from skgrey.reports.sections._wording import Wording, forecast_frame
from skgrey.reports.sections._working import working_sections
from skgrey.results import (
    Explanation,
    Forecast,
    HeldOut,
    MarkovChain,
    Seasons,
    SeriesResult,
)

_MEASURES = "mean_error_percent", "variance_ratio", "small_error"


def series_sections(
    words: Wording,
    model: str,
    result: SeriesResult,
    forecast: Forecast,
    held_out: HeldOut,
) -> list[Section]:
    test = ratio_test(result.actual, result.times)
    forecasts = forecast_frame(forecast, forecast.times)
    sections = [
        _sample(words, model, result, test),
        _coefficients(words, result.explanation),
        *working_sections(words, result.explanation.working),
        _fit_table(words, result, test),
        _grades(words, result),
        words.section("forecast_table", forecasts, words.about_forecast(forecast)),
        _held_out(words, held_out),
        _verdict(words, result, test, forecast, held_out),
    ]
    return [
        own for own in sections if own.table is not None or own.text or own.equations
    ]


def _listing(values: Mapping[str, object], name: str) -> pd.DataFrame | None:
    if not values:
        return None
    return pd.DataFrame({"value": pd.Series(values, dtype=object)}).rename_axis(name)


def _sample(
    words: Wording, model: str, result: SeriesResult, test: LevelRatioTest
) -> Section:
    labels = result.times.astype(str)
    facts: dict[str, object] = {
        "points": int(np.isfinite(result.actual).sum()),
        "first": labels[0],
        "last": labels[-1],
        "ratio_bounds": f"[{test.lower:.4f}, {test.upper:.4f}]",
        "ratio_test": words.say("passed" if test.passed else "failed"),
    }
    if test.shift:
        facts["needed_shift"] = test.shift
    facts |= result.explanation.settings
    text = [words.say("variant", model=model), *map(words.note, result.notes)]
    return words.section("sample", _listing(facts, "item"), text)


def _coefficients(words: Wording, explanation: Explanation) -> Section:
    known = {k: v for k, v in explanation.coefficients.items() if not np.isnan(v)}
    settings = explanation.settings
    text = []
    if explanation.is_grey:
        plain_sums = settings.keys().isdisjoint({"order", "discount", "shift"})
        text.append(words.say("symbols" if plain_sums else "accumulated_symbols"))
    seasons = explanation.find(Seasons)
    if seasons and seasons.shrunk:
        text.append(words.say("seasonal_symbols"))
    if "window" in settings:
        text.append(words.say("window_note", n=settings["window"]))
    table = _listing(known, "coefficient")
    return words.section("coefficients", table, text, explanation.equations)


def _fit_table(words: Wording, result: SeriesResult, test: LevelRatioTest) -> Section:
    actual = result.actual
    residuals = actual - result.fitted
    ratios = np.where(np.isfinite(test.ratios), test.ratios, np.nan)
    columns = {
        "actual": actual,
        "level_ratio": np.append(np.nan, ratios),
        "fit": result.fitted,
        "residual": residuals,
        "error_percent": 100 * np.abs(residuals / np.where(actual, actual, np.nan)),
    }
    table = pd.DataFrame(columns, result.times).iloc[result.n_unfitted :]
    return words.section("fit_table", table)


def _grades(words: Wording, result: SeriesResult) -> Section:
    first = result.n_unfitted
    error, c, p = fit_measures(result.actual[first:], result.fitted[first:])
    undefined = [words.say("undefined")] * 2
    rows = [
        undefined if np.isnan(grade) else [round(float(value), 4), words.grade(grade)]
        for value, grade in zip((100 * error, c, p), grades(error, c, p), strict=True)
    ]
    table = pd.DataFrame(rows, pd.Index(_MEASURES, name="measure"), ["value", "grade"])
    return words.section("grades", table, [words.say("conventions")])


def _held_out(words: Wording, held_out: HeldOut) -> Section:
    if not len(held_out.actual):
        return words.section("held_out", None)
    methods = {"this_model": held_out.forecast, "naive": held_out.naive}
    if held_out.seasonal.any():
        methods["seasonal_naive"] = held_out.baseline
    forecasts = np.stack(list(methods.values()))
    columns = {
        "origins": len(held_out.actual),
        "mae": np.abs(forecasts - held_out.actual).mean(axis=1),
        "mean_error_percent": 100 * mean_relative_error(held_out.actual, forecasts),
    }
    table = pd.DataFrame(columns, pd.Index(list(methods), name="method"))
    return words.section("held_out", table, words.about_held_out(held_out))


def _verdict(
    words: Wording,
    result: SeriesResult,
    test: LevelRatioTest,
    forecast: Forecast,
    held_out: HeldOut,
) -> Section:
    text = [words.say("fit_is_not_skill")]
    if result.explanation.find(MarkovChain):
        text.append(words.say("known_states"))
    text += _skill(words, held_out)
    if result.explanation.is_grey and not test.passed:
        text.append(words.say("ratio_failed"))
    if forecast.reach > np.isfinite(result.actual).sum() / 2:
        text.append(words.say("far_horizon"))
    return words.section("verdict", None, text)


def _skill(words: Wording, held_out: HeldOut) -> list[str]:
    n = len(held_out.actual)
    if not n:
        return [words.say("no_origins")]
    own = np.abs(held_out.forecast - held_out.actual).sum()
    naive = np.abs(held_out.baseline - held_out.actual).sum()
    baseline = "seasonal_naive" if held_out.seasonal.any() else "naive"
    text = [
        words.say(f"beats_{baseline}", ratio=own / naive)
        if own < naive
        else words.say(f"loses_to_{baseline}")
    ]
    if n < held_out.max_origins:
        text.append(words.say("few_origins", n=n))
    return text
