"""Choosing and titling the sections of a forecaster's report."""

from collections.abc import Hashable

import numpy as np

from skgrey._typing import Array
from skgrey.reports._summary import Summary
from skgrey.reports.sections import (
    Wording,
    merge,
    model_title,
    panel_sections,
    series_sections,
)
from skgrey.results import GreyNumbers, Model, Note, ResultSource, SeriesResult


@np.errstate(all="ignore")
def summarise(
    results: ResultSource,
    model: Model,
    label: Hashable | None,
    coverage: Array,
    language: str,
) -> Summary:
    """Report in full on the chosen series, or in brief on a whole panel."""
    words = Wording(language)
    chosen = results.find(label)
    if label is None and results.variable(chosen) is None:
        forecast = results.forecast(coverage)
        panel = results.panel()
        sections = panel_sections(
            words, model.code, panel, forecast, results.held_out()
        )
        title = words.say(
            "panel_report", model=model_title(words, model), n=len(chosen)
        )
        return Summary(title, sections, language)

    fits = [results.series(series) for series in chosen]
    reports = {}
    for series, fit in zip(chosen, fits, strict=True):
        if (
            len(fits) > 1
            and results.variable(chosen) is not None
            and not _is_interval(fit)
        ):
            fit.notes.append(Note("swapped"))
        forecast = results.forecast(coverage, series)
        sections = series_sections(
            words, model, fit, forecast, results.held_out(series)
        )
        reports[words.series_name(fit.name)] = sections
    nameless = label is None and list(reports) == ["0"]
    title = words.say(
        "nameless_report" if nameless else "report",
        model=model_title(words, model, fits[0].uneven),
        name=words.listed(reports),
    )
    return Summary(title, merge(words, reports), language)


def _is_interval(fit: SeriesResult) -> bool:
    """Tell whether both bounds come from one model, and so cannot cross."""
    return fit.explanation.find(GreyNumbers) is not None
