"""The full report on one series."""

from functools import partial

import numpy as np
import pandas as pd

from skgrey.diagnostics import LevelRatioTest, ratio_test
from skgrey.kernels.grades import (
    fit_measures,
    grades,
    mean_relative_error,
    percent_errors,
)
from skgrey.reports._section import Section
from skgrey.reports.figures import draw_forecast
from skgrey.reports.sections._wording import Wording, forecast_frame
from skgrey.reports.sections.working._equations import shifted_test
from skgrey.reports.sections.working._steps import working_sections
from skgrey.results import (
    Forecast,
    HeldOut,
    LevelRatios,
    MarkovChain,
    Model,
    SeriesResult,
)

_MEASURES = "mean_error_percent", "variance_ratio", "small_error"


def series_sections(
    words: Wording,
    model: Model,
    result: SeriesResult,
    forecast: Forecast,
    held_out: HeldOut,
) -> list[Section]:
    forecasts = forecast_frame(forecast, forecast.times)
    sections = [
        _sample(words, model, result),
        *working_sections(words, model, result.explanation),
        _fit_table(words, result),
        _grades(words, result),
        words.section("forecast_table", forecasts, words.about_forecast(forecast)),
        words.figure("forecast_figure", partial(draw_forecast, result, forecast)),
    ]
    if len(held_out.actual):
        sections.append(_held_out(words, held_out))
    return [*sections, _verdict(words, result, forecast, held_out)]


def _sample(words: Wording, model: Model, result: SeriesResult) -> Section:
    labels = result.times.astype(str)
    facts: dict[str, object] = {
        "points": int(np.isfinite(result.actual).sum()),
        "first": labels[0],
        "last": labels[-1],
    }
    if ratios := result.explanation.find(LevelRatios):
        facts |= _ratio_facts(words, ratios)
    facts |= result.explanation.settings
    table = pd.DataFrame({"value": pd.Series(facts, dtype=object)}).rename_axis("item")
    text = [words.say("variant", model=model.code), *map(words.note, result.notes)]
    return words.section("sample", table, text)


def _ratio_facts(words: Wording, ratios: LevelRatios) -> dict[str, object]:
    def outcome(test: LevelRatioTest) -> str:
        return words.say("passed" if test.passed else "failed")

    test = ratio_test(ratios.values, ratios.times)
    facts: dict[str, object] = {
        "ratio_bounds": f"[{test.lower:.4f}, {test.upper:.4f}]",
        "ratio_test": outcome(test),
    }
    if test.shift:
        facts["needed_shift"] = test.shift
    if ratios.shift:
        facts["shifted_ratio_test"] = outcome(shifted_test(ratios))
    return facts


def _fit_table(words: Wording, result: SeriesResult) -> Section:
    residuals = result.actual - result.fitted
    columns = {
        "actual": result.actual,
        "fit": result.fitted,
        "residual": residuals,
        "error_percent": percent_errors(result.actual, result.fitted),
    }
    table = pd.DataFrame(columns, result.times).iloc[result.n_unfitted :]
    return words.section("fit_table", table)


def _grades(words: Wording, result: SeriesResult) -> Section:
    first = result.n_unfitted
    error, c, p = fit_measures(result.actual[first:], result.fitted[first:])
    undefined = [words.say("undefined")] * 3
    rows = [
        undefined
        if np.isnan(grade)
        else [round(float(value), 4), words.grade(grade), words.rating(grade)]
        for value, grade in zip((100 * error, c, p), grades(error, c, p), strict=True)
    ]
    table = pd.DataFrame(
        rows, pd.Index(_MEASURES, name="measure"), ["value", "grade", "rating"]
    )
    return words.section("grades", table, [words.say("conventions")])


def _held_out(words: Wording, held_out: HeldOut) -> Section:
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
    forecast: Forecast,
    held_out: HeldOut,
) -> Section:
    text = [words.say("fit_is_not_skill")]
    if result.explanation.find(MarkovChain):
        text.append(words.say("known_states"))
    text += _skill(words, held_out)
    ratios = result.explanation.find(LevelRatios)
    if ratios and not shifted_test(ratios).passed:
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
