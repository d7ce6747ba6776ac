"""What the test cases of a comparison of regressors do and do not show."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.reports.sections._sign_test import (
    FEWEST_DECISIVE,
    is_level,
    lead_over,
    sign_test,
)
from skgrey.reports.sections._wording import Wording
from skgrey.reports.writers.cells import label_text
from skgrey.results import TRAINING_MEAN, RegressorComparison

_MAX_NAMED = 20


def about_split(words: Wording, result: RegressorComparison) -> list[str]:
    """Say which cases were held out, and whether they are a fair sample."""
    cases = result.cases
    labels = cases.factors.index[result.is_test]
    named = [label_text(own).removesuffix(" 00:00:00") for own in labels[:_MAX_NAMED]]
    comma = words.say("list_semicolon" if labels.nlevels > 1 else "list_comma")
    listed = comma.join(named)
    if len(labels) > _MAX_NAMED:
        listed = words.say("more_cases", listed=listed, n=len(labels) - _MAX_NAMED)
    n_training = (~result.is_test).sum()
    text = [words.say("cases_split", n=n_training, k=len(labels), names=listed)]
    if cases.reordered:
        text.append(words.say("cases_reordered"))
    return text + _unfair_split(words, result)


def verdict(words: Wording, result: RegressorComparison) -> list[str]:
    errors = result.scores[f"test_{result.deciding_measure}"]
    ranked = errors.drop(TRAINING_MEAN).sort_values(kind="stable").index
    has_rivals = len(ranked) > 1
    runner_up = ranked[1] if has_rivals else TRAINING_MEAN
    text = [
        *_unfair_split(words, result),
        *_against_baseline(words, result, errors),
        *_duel(words, result, errors, ranked[0], runner_up),
    ]
    n_test = result.is_test.sum()
    if n_test < FEWEST_DECISIVE:
        text.append(words.say("too_few_cases", n=n_test, needed=FEWEST_DECISIVE))
    if has_rivals:
        text.append(words.say("winner_is_flattered"))
    return [*text, words.say("training_is_not_skill"), _about_splits(words, result)]


def _unfair_split(words: Wording, result: RegressorComparison) -> list[str]:
    actual = result.cases.actual
    training = actual[~result.is_test]
    test = actual[result.is_test]
    changes = np.diff(actual)
    is_sorted = changes.any() and ((changes >= 0).all() or (changes <= 0).all())
    if result.by_position and is_sorted:
        return [words.say("cases_sorted")]
    if test.min() > training.max() or test.max() < training.min():
        return [words.say("cases_extreme")]
    return []


def _against_baseline(
    words: Wording, result: RegressorComparison, errors: pd.Series
) -> list[str]:
    baseline = errors[TRAINING_MEAN]
    models = errors.drop(TRAINING_MEAN)
    beats = (models < baseline) & ~is_level(models.to_numpy(), baseline)
    groups = {"beat_the_mean": models[beats], "lost_to_the_mean": models[~beats]}
    return [
        words.say(
            key,
            names=words.listed(group.index),
            measure=words.say(f"{result.deciding_measure}_in_words"),
            error=_amount(result, baseline),
        )
        for key, group in groups.items()
        if len(group)
    ]


def _duel(
    words: Wording,
    result: RegressorComparison,
    errors: pd.Series,
    best: Hashable,
    rival: Hashable,
) -> list[str]:
    """Compare two models case by case."""
    actual = result.cases.actual[result.is_test]
    lead = lead_over(_predicted(result, best), _predicted(result, rival), actual)
    n_won = int((lead > 0).sum())
    n_lost = int((lead < 0).sum())
    is_baseline = rival == TRAINING_MEAN
    names = {
        "best": label_text(best),
        "rival": words.say("the_training_mean") if is_baseline else label_text(rival),
    }
    if not lead.any():
        return [words.say("cases_level", **names)]
    standing = words.say(
        "regressor_alone" if is_baseline else "regressor_best",
        measure=words.say(f"{result.deciding_measure}_in_words"),
        error=_amount(result, errors[best]),
        other=_amount(result, errors[rival]),
        **names,
    )
    count = words.say("cases_won", won=n_won, lost=n_lost, n=len(lead), **names)
    return [standing, count, sign_test(words, n_won, n_lost)]


def _predicted(result: RegressorComparison, name: Hashable) -> Array:
    """Return a model's predictions for the test cases."""
    predictions = {own.name: own.predicted[result.is_test] for own in result.models}
    return predictions.get(name, np.full(result.is_test.sum(), result.training_mean))


def _about_splits(words: Wording, result: RegressorComparison) -> str:
    if result.splits is None:
        return words.say("split_advice")
    errors = result.splits[result.deciding_measure]
    means = errors.groupby("model", sort=False).mean()
    best = means.idxmin()
    lowest = errors.groupby("split").min()
    n_won = is_level(errors.xs(best, level="model").to_numpy(), lowest.to_numpy()).sum()
    is_baseline = best == TRAINING_MEAN
    return words.say(
        "split_verdict",
        name=words.say("the_training_mean") if is_baseline else label_text(best),
        measure=words.say(f"{result.deciding_measure}_in_words"),
        error=_amount(result, means[best]),
        k=n_won,
        n=len(lowest),
    )


def _amount(result: RegressorComparison, error: float) -> str:
    return f"{error:.2f}%" if result.deciding_measure == "mape" else f"{error:.5g}"
