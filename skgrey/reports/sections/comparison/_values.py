"""The values of a comparison, time by time."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.grades import percent_errors
from skgrey.reports._section import Section
from skgrey.reports.figures import draw_errors, draw_rivals
from skgrey.reports.sections.comparison._view import View
from skgrey.reports.writers.cells import label_text


def values(view: View, series: int) -> Section:
    """Tabulate one series time by time."""
    rivals = view.rivals(series)
    say = view.words.say
    columns: dict[tuple[Hashable, str], Array] = {("actual", ""): rivals.actual}
    for name, values in zip(
        view.comparison.predictions, rivals.predictions.values(), strict=True
    ):
        columns[name, "value"] = values
        columns[name, "error_percent"] = percent_errors(rivals.actual, values)
    stages = np.where(np.arange(len(rivals.times)) < rivals.n_fitted, "fit", "test")
    index = pd.MultiIndex.from_arrays([stages, rivals.times], names=["stage", "time"])
    data = pd.DataFrame(columns, index)

    headings = [(say("actual"), "")] + [
        (view.model_name(name), say(f"compared_{kind}"))
        for name, kind in data.columns[1:]
    ]
    labels = [[say(f"{stage}_stage") for stage in stages], rivals.times]
    names = [say("stage"), view.words.time_name(rivals.times)]
    table = pd.DataFrame(
        data.to_numpy(),
        pd.MultiIndex.from_arrays(labels, names=names),
        pd.MultiIndex.from_tuples(headings),
    )
    return _of_series(view, view.section("values", table, data), series)


def figures(view: View, series: int, with_errors: bool) -> list[Section]:
    rivals = view.rivals(series)
    drawn = {view.model_name(name) for name in view.comparison.entrants}
    models = {k: own for k, own in rivals.predictions.items() if k in drawn}
    rivals = replace(rivals, predictions=models)
    found = [view.words.figure("comparison_figure", partial(draw_rivals, rivals))]
    if rivals.forecasts:
        found[0] = replace(found[0], title=view.words.say("comparison_figure_ahead"))
    if with_errors:
        found.append(view.words.figure("errors_figure", partial(draw_errors, rivals)))
    return [_of_series(view, own, series) for own in found]


def forecasts(view: View, shown: Array) -> Section:
    say = view.words.say
    forecasts = view.forecasts_by_model()
    first = next(iter(forecasts.values()))
    n_series, n_times = first.values.shape
    columns = {
        (name, key): values.ravel()
        for name, own in forecasts.items()
        for key, values in {
            "forecast": own.values,
            "lower": own.lower,
            "upper": own.upper,
        }.items()
    }
    numbers = np.arange(n_series).repeat(n_times)
    levels = view.comparison.names[numbers], first.times
    data = pd.DataFrame(
        columns, pd.MultiIndex.from_arrays(levels, names=["series", "time"])
    )

    is_shown = np.isin(numbers, shown)
    labels = [view.series_names[numbers[is_shown]], first.times[is_shown]]
    names = [say("series"), view.words.time_name(first.times)]
    table = pd.DataFrame(
        data.to_numpy()[is_shown],
        pd.MultiIndex.from_arrays(labels, names=names),
        pd.MultiIndex.from_tuples(
            [(label_text(name), say(key)) for name, key in columns]
        ),
    )
    if view.is_single:
        table = table.droplevel(0)
        data = data.droplevel(0)
    section = view.section("forecasts", table, data)
    return replace(section, text=[say("refit_note", share=100 * first.coverage[0])])


def _of_series(view: View, section: Section, series: int) -> Section:
    if view.is_single:
        return section
    key = label_text(view.comparison.names[series])
    return view.words.within(section, key, view.series_name(series))
