"""The report of a comparison of regressors.

Factors, cases and models bear the user's names, so only our own headings are looked up
as phrases, and no table is translated whole.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.grades import percent_errors
from skgrey.reports._section import Section
from skgrey.reports.figures import draw_agreement, draw_cases
from skgrey.reports.sections._wording import Wording
from skgrey.reports.sections.regression._components import component_sections
from skgrey.reports.sections.regression._cut import (
    MAX_PRINTED_FACTORS,
    MAX_PRINTED_ROWS,
    cut_section,
    worded_index,
)
from skgrey.reports.sections.regression._settings import setting_sections
from skgrey.reports.sections.regression._verdict import about_split, verdict
from skgrey.reports.writers.cells import label_text
from skgrey.results import TRAINING_MEAN, RegressorComparison

_SQUARE = 5.2, 5.0

#: Columns by case, under a model's name and the key of a phrase.
Columns = dict[tuple[Hashable, str], Array]


def regression_sections(words: Wording, result: RegressorComparison) -> list[Section]:
    outcome = [
        _by_case(words, result, "training_cases", ~result.is_test),
        _by_case(words, result, "test_cases", result.is_test),
        *_intervals(words, result),
        _scores(words, result),
        *_splits(words, result),
        *_figures(words, result),
        Section("verdict", words.say("verdict"), text=verdict(words, result)),
    ]
    chapters = {
        "cases_chapter": [_data(words, result)],
        "pca_chapter": component_sections(words, result),
        "regressors_chapter": setting_sections(words, result.models),
        "predictions_chapter": outcome,
    }
    return [
        replace(section, chapter=words.say(chapter))
        for chapter, sections in chapters.items()
        for section in sections
    ]


def _data(words: Wording, result: RegressorComparison) -> Section:
    cases = result.cases
    table = cases.factors.set_axis(map(label_text, cases.factors.columns), axis=1)
    target = "y" if cases.target is None else label_text(cases.target)
    table.insert(0, target, cases.actual, allow_duplicates=True)
    table.index = worded_index(words, table.index)
    title = words.say("case_data")
    text = about_split(words, result)
    return cut_section(words, "data", title, table, text, None, MAX_PRINTED_FACTORS + 1)


def _by_case(
    words: Wording, result: RegressorComparison, key: str, chosen: Array
) -> Section:
    actual = result.cases.actual[chosen]
    columns: Columns = {}
    for model in result.models:
        predicted = model.predicted[chosen]
        columns[model.name, "predicted"] = predicted
        columns[model.name, "error"] = percent_errors(actual, predicted)
    title = words.say(f"{key}_table")
    return _case_table(words, result, key, title, chosen, columns, [])


def _intervals(words: Wording, result: RegressorComparison) -> list[Section]:
    actual = result.cases.actual[result.is_test]
    columns: Columns = {}
    text = []
    for model in result.models:
        if model.intervals is None:
            continue
        lower, upper = model.intervals.ends.T
        columns[model.name, "lower"] = lower
        columns[model.name, "upper"] = upper
        name = label_text(model.name)
        n_inside = ((lower <= actual) & (actual <= upper)).sum()
        text.append(words.say("cases_inside", name=name, k=n_inside, n=len(actual)))
        if model.intervals.from_deviation:
            text.append(words.say("cases_normal_interval", name=name))
    if not columns:
        return []
    title = words.say("case_intervals", share=100 * result.coverage)
    test = result.is_test
    return [_case_table(words, result, "intervals", title, test, columns, text)]


def _case_table(
    words: Wording,
    result: RegressorComparison,
    key: str,
    title: str,
    chosen: Array,
    columns: Columns,
    text: list[str],
) -> Section:
    """Return a table of the chosen cases, with their actual values first."""
    labels = result.cases.factors.index[chosen]
    data = pd.DataFrame({("actual", ""): result.cases.actual[chosen]} | columns, labels)
    headings = [(label_text(name), words.say(f"case_{own}")) for name, own in columns]
    worded = pd.MultiIndex.from_tuples([(words.say("actual"), ""), *headings])
    table = data.set_axis(worded, axis=1).set_axis(worded_index(words, labels))
    return cut_section(words, key, title, table, text, data)


def _scores(words: Wording, result: RegressorComparison) -> Section:
    headings = []
    for column in result.scores.columns:
        part, measure = column.split("_")
        headings.append((words.say(f"case_{measure}"), words.say(f"{part}_part")))
    table = result.scores.set_axis(pd.MultiIndex.from_tuples(headings), axis=1)
    text = [
        words.say("case_measures"),
        words.say("training_mean_note", mean=result.training_mean),
    ]
    if n_zeros := (result.cases.actual == 0).sum():
        text.append(words.say("zero_cases", n=n_zeros))
    title = words.say("regressor_scores")
    return Section("scores", title, _by_model(words, table), text, data=result.scores)


def _splits(words: Wording, result: RegressorComparison) -> list[Section]:
    if result.splits is None:
        return []
    by_model = result.splits.groupby("model", sort=False)
    columns = {
        (measure, statistic): by_model[measure].agg(statistic)
        for measure in ("mape", "rmse", "mae")
        for statistic in ("mean", "median")
    }
    # Roots do not average: that of a single case is its absolute error.
    columns["rmse", "mean"] = by_model["rmse"].agg(lambda own: np.sqrt(np.mean(own**2)))
    data = pd.DataFrame({f"{own}_{key}": col for (key, own), col in columns.items()})
    headings = [
        (words.say(f"case_{measure}"), words.say(f"split_{statistic}"))
        for measure, statistic in columns
    ]
    table = data.set_axis(pd.MultiIndex.from_tuples(headings), axis=1)
    title = words.say("split_scores", n=result.splits.index.levshape[0])
    text = [words.say("split_note", splitter=result.splitter)]
    return [Section("splits", title, _by_model(words, table), text, data=data)]


def _by_model(words: Wording, table: pd.DataFrame) -> pd.DataFrame:
    worded = table.rename(index={TRAINING_MEAN: words.say("training_mean")})
    return worded.rename_axis(words.say("regressor_model"))


def _figures(words: Wording, result: RegressorComparison) -> list[Section]:
    training = np.flatnonzero(~result.is_test)[:MAX_PRINTED_ROWS]
    test = np.flatnonzero(result.is_test)[:MAX_PRINTED_ROWS]
    is_cut = len(training) + len(test) < len(result.is_test)
    cut = [words.say("cases_drawn", n=MAX_PRINTED_ROWS)] if is_cut else []
    by_case = partial(draw_cases, result, training, test)
    agreement = partial(draw_agreement, result, training, test)
    return [
        replace(words.figure("cases_figure", by_case), text=cut),
        replace(
            words.figure("agreement_figure", agreement, _SQUARE),
            text=[words.say("agreement_note"), *cut],
        ),
    ]
