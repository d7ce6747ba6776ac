"""The scores and grades of a comparison."""

from dataclasses import replace

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.grades import fit_measures, grades
from skgrey.reports._section import Section
from skgrey.reports.sections.comparison._view import View

#: The printed scores. Only the first means anything over different series.
_MEASURES = "mape", "rmse", "mae"


def scores(view: View) -> Section:
    data = view.comparison.scores
    measures = _MEASURES if view.is_single else _MEASURES[:1]
    table = _printed_scores(view, data, measures).rename(index=view.model_name)
    key = "scores_note" if view.is_single else "mean_scores_note"
    text = [view.words.say("fit_scores_note"), _ratio_note(view, key)]
    section = view.section("scores", table.rename_axis(view.words.say("model")), data)
    return replace(section, text=[view.words.paragraph(text)])


def scores_by_series(view: View, shown: Array) -> Section:
    by_number = view.comparison.scores_by_series
    is_shown = np.isin(by_number.index.get_level_values("series"), shown)
    table = _printed_scores(view, by_number[is_shown], _MEASURES)
    models = list(map(view.model_name, view.comparison.predictions))
    names = [view.words.say("series"), view.words.say("model")]
    table.index = pd.MultiIndex.from_product(
        [view.series_names[shown], models], names=names
    )
    data = by_number.set_axis(
        by_number.index.set_levels([view.comparison.names], level=[0])
    )
    return view.section("scores_by_series", table, data)


def fit_grades(view: View, shown: Array) -> Section:
    say = view.words.say
    rows = {}
    for series in shown:
        rivals = view.rivals(series)
        for name in map(view.model_name, view.comparison.entrants):
            fitted = rivals.predictions[name][: rivals.n_fitted]
            actual = np.where(
                np.isnan(fitted), np.nan, rivals.actual[: rivals.n_fitted]
            )
            error, c, p = fit_measures(actual, fitted)
            worst = np.fmax.reduce(grades(error, c, p))
            rows[view.series_name(series), name] = {
                say("mean_error_percent"): 100 * float(error),
                say("variance_ratio"): float(c),
                say("small_error"): float(p),
                say("grade"): view.words.grade(worst),
                say("rating"): view.words.rating(worst),
            }
    table = pd.DataFrame(rows, dtype=object).T.infer_objects()
    table = table.rename_axis([say("series"), say("model")])
    section = view.section("grades", table.droplevel(0) if view.is_single else table)
    return replace(
        section,
        text=[view.words.paragraph([say("conventions"), say("worst_grade")])],
    )


def _printed_scores(
    view: View, data: pd.DataFrame, measures: tuple[str, ...]
) -> pd.DataFrame:
    say = view.words.say
    keys = {
        f"{stage}_{measure}": (say(f"{stage}_stage"), say(f"short_{measure}"))
        for stage in ("fit", "test")
        for measure in measures
    }
    keys["relative_mae"] = say("test_stage"), say("short_relative")
    return data[list(keys)].set_axis(pd.MultiIndex.from_tuples(keys.values()), axis=1)


def _ratio_note(view: View, key: str) -> str:
    has_seasons = len(view.comparison.baselines) > 1
    yardstick = "seasonal_naive" if view.is_single else "either_naive"
    baseline = view.words.say(f"by_{yardstick if has_seasons else 'naive'}")
    return view.words.say(key, baseline=baseline, n=view.comparison.n_scored)
