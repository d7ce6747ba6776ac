"""Choosing and titling the sections of a forecaster's report."""

from collections.abc import Hashable

import numpy as np

from skgrey._typing import Array
from skgrey.reports._summary import Summary
from skgrey.reports.sections import Wording, merge, panel_sections, series_sections
from skgrey.reports.writers.cells import label_text
from skgrey.results import ResultSource


@np.errstate(all="ignore")
def summarise(
    results: ResultSource,
    forecaster: object,
    label: Hashable | None,
    coverage: Array,
    language: str,
) -> Summary:
    """Report in full on the chosen series, or in brief on a whole panel."""
    words = Wording(language)
    name = type(forecaster).__name__
    model = " ".join(repr(forecaster).split())
    chosen = results.find(label)
    if label is None and results.variable(chosen) is None:
        forecast = results.forecast(coverage)
        sections = panel_sections(
            words, model, results.panel(), forecast, results.held_out()
        )
        return Summary(
            words.say("panel_report", model=name, n=len(chosen)), sections, language
        )

    reports = {}
    for series in chosen:
        result = results.series(series)
        forecast = results.forecast(coverage, series)
        sections = series_sections(
            words, model, result, forecast, results.held_out(series)
        )
        reports[label_text(result.name)] = sections
    nameless = label is None and list(reports) == ["0"]
    title = words.say(
        "report", model=name, name="y" if nameless else ", ".join(reports)
    )
    return Summary(title, merge(words, reports), language)
