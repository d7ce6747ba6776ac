"""The reports of a ranking and of a clustering.

Criteria, rows and classes bear the user's names, so only our own headings are looked
up as phrases, and no table is translated whole.
"""

from functools import partial

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.clustering import NO_CLASS, are_largest
from skgrey.reports._notes import MAX_LISTED
from skgrey.reports._section import Section
from skgrey.reports.figures import draw_classes, draw_ranking, size_for_rows
from skgrey.reports.sections._wording import Wording
from skgrey.reports.writers.cells import label_text
from skgrey.results import Clustering, Criteria, Ranking

_MAX_DRAWN = 35  # rows, which fill a page


def ranking_sections(words: Wording, result: Ranking) -> list[Section]:
    criteria = result.criteria
    outcome = {"relational_grade": result.grades.array, "rank": result.ranks.array}
    ranking = _table(words, outcome, result.grades.index)
    best_first = ranking.iloc[np.argsort(result.ranks.to_numpy(), kind="stable")]
    about = [words.say("variant", model=criteria.model), words.say("grade_rule")]

    is_raw = result.normalise == "none"
    normalising = [words.say(f"by_{result.normalise}")]
    if not is_raw and not criteria.counted.all():
        normalising.append(words.say("flat_is_ideal"))
    smallest, largest = result.extreme_gaps
    formula = [
        words.say("gap_from_ideal" if is_raw else "gap_from_one"),
        words.say(
            "coefficient_rule", smallest=smallest, largest=largest, rho=result.rho
        ),
    ]
    return [
        _by_row(words, "ranking", best_first, about),
        words.figure(
            "ranking_figure", partial(draw_ranking, result, _MAX_DRAWN), _size(criteria)
        ),
        _ranking_criteria(words, result),
        _data(words, criteria),
        _by_row(words, "normalised", result.normalised, normalising),
        _by_row(words, "relational_coefficients", result.coefficients, formula),
    ]


def clustering_sections(words: Wording, result: Clustering) -> list[Section]:
    names = class_names(words, result)
    coefficients = result.coefficients.set_axis(names, axis=1)
    chosen = np.array([*names, None], dtype=object)[result.labels]
    coefficients.insert(len(names), words.say("grey_class"), chosen, True)

    sizes = np.bincount(result.labels + 1, minlength=len(names) + 1)[1:]
    size_table = _table(words, {"class_size": sizes}, names)
    return [
        _by_row(words, "clustering", coefficients, _about_classes(words, result)),
        words.figure(
            "classes_figure",
            partial(draw_classes, result, names, _MAX_DRAWN),
            _size(result.criteria),
        ),
        Section("class_sizes", words.say("class_sizes"), size_table),
        _clustering_criteria(words, result),
        _functions(words, result, names),
        _data(words, result.criteria),
    ]


def class_names(words: Wording, result: Clustering) -> pd.Index:
    """Return the user's names of the classes, or else word their numbers."""
    names = result.centres.columns
    if isinstance(names, pd.RangeIndex):
        names = pd.Index([words.say("numbered_class", k=k) for k in names])
    return names.rename(words.say("grey_class"))


def _size(criteria: Criteria) -> tuple[float, float]:
    return size_for_rows(min(len(criteria.data), _MAX_DRAWN))


def _ranking_criteria(words: Wording, result: Ranking) -> Section:
    scale = result.scale
    low = scale.low[:, 0]
    high = scale.high[:, 0]
    has_range = (low != high).any()
    ideal = {"ideal_from": low, "ideal_to": high} if has_range else {"ideal_value": low}
    kinds = np.select([scale.is_cost, scale.is_target], ["cost", "target"], "benefit")
    text = []
    if result.criteria.entropy is not None and result.entropy_margin:
        margin = result.entropy_margin
        text = [words.say("entropy_margin", margin=margin, slope=1 - 2 * margin)]
    columns = ideal | {"worst_value": scale.worst[:, 0]}
    weights = result.weights.to_numpy()
    return _criteria(words, result.criteria, kinds[:, 0], columns, weights, text)


def _clustering_criteria(words: Wording, result: Clustering) -> Section:
    criteria = result.criteria
    kinds = np.where(result.is_cost, "cost", "benefit")
    text = [] if criteria.entropy is None else [words.say("entropy_by_range")]
    # Variable weights stand beside the functions that they belong to.
    is_fixed = criteria.weighting != "variable"
    weights = result.weights.to_numpy()[:, 0] if is_fixed else None
    return _criteria(words, criteria, kinds, {}, weights, text)


def _criteria(
    words: Wording,
    criteria: Criteria,
    kinds: Array,
    details: dict[str, Array],
    weights: Array | None,
    text: list[str],
) -> Section:
    headings = criteria.data.columns
    columns = {
        "criterion_kind": [words.say(f"{kind}_kind") for kind in kinds],
        **details,
        "entropy": criteria.entropy,
        "weight": weights,
    }
    index = headings.to_flat_index().rename(words.say("criterion"))
    text = [
        words.say(f"{criteria.weighting}_weights"),
        *text,
        *_naming(words, "flat_criteria", headings[~criteria.counted]),
    ]
    return Section(
        "criteria", words.say("criteria"), _table(words, columns, index), text
    )


def _about_classes(words: Wording, result: Clustering) -> list[str]:
    rows = result.coefficients.index
    outside = result.labels == NO_CLASS
    text = [
        words.say("variant", model=result.criteria.model),
        words.say("membership_rule"),
        words.say(f"{result.rule}_rule"),
        *_naming(words, "outside_rows", rows[outside]),
    ]
    if result.rule == "largest":
        tied = are_largest(result.coefficients.to_numpy().T).sum(axis=0) > 1
        text += _naming(words, "tied_rows", rows[tied & ~outside])
    return text


def _functions(words: Wording, result: Clustering, names: pd.Index) -> Section:
    criteria = result.centres.index.to_flat_index().rename(words.say("criterion"))
    index = pd.MultiIndex.from_product([criteria, names])
    corners = np.where(np.isfinite(result.corners), result.corners, np.nan)
    table = pd.DataFrame(corners.reshape(-1, 4), index, list("abcd"))
    table[words.say("class_centre")] = result.centres.to_numpy().ravel()
    table[words.say("weight")] = result.weights.to_numpy().ravel()
    text = [words.say("corner_rule")]
    if result.from_data:
        text.append(words.say("centres_from_data"))
    key = "possibility_functions"
    return Section(key, words.say(key), table, text)


def _data(words: Wording, criteria: Criteria) -> Section:
    text = _naming(words, "label_columns", pd.Index(criteria.labels))
    return _by_row(words, "criteria_data", criteria.data, text)


def _by_row(words: Wording, key: str, table: pd.DataFrame, text: list[str]) -> Section:
    """Return a section whose table has a line for each of the user's rows."""
    names = [
        words.say("alternative") if name is None else name for name in table.index.names
    ]
    if table.columns.nlevels > 1:
        table = table.set_axis(map(label_text, table.columns), axis=1)
    return Section(
        key, words.say(key), table.rename_axis(names).rename_axis(columns=None), text
    )


def _table(words: Wording, columns: dict, index: pd.Index) -> pd.DataFrame:
    given = {words.say(key): own for key, own in columns.items() if own is not None}
    return pd.DataFrame(given, index)


def _naming(words: Wording, key: str, labels: pd.Index) -> list[str]:
    """Return a sentence that lists the labels, if there are any."""
    if labels.empty:
        return []
    names = "; ".join(map(label_text, labels[:MAX_LISTED]))
    if len(labels) > MAX_LISTED:
        names = words.say("more", listed=names, n=len(labels) - MAX_LISTED)
    return [words.say(key, names=names)]
