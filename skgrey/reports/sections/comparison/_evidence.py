"""What a comparison on a few held-out times shows, and what it does not."""

from collections.abc import Callable, Hashable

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
from skgrey.results import Comparison, Model, Run

#: Gives a model's printed name.
Namer = Callable[[Hashable], str]


def design(words: Wording, comparison: Comparison) -> list[str]:
    """Say which times were held out, and what the models were told."""
    observations = comparison.observations
    spans = {}
    for stage, marked in (
        ("fit", ~observations.held_out),
        ("test", observations.held_out),
    ):
        times = observations.times[marked].unique().sort_values()
        spans[stage] = words.span(times)
    is_one_cut = (
        observations.times[~observations.held_out].max()
        < observations.times[observations.held_out].min()
    )
    text = [words.say("one_cut" if is_one_cut else "own_cuts", **spans)]
    informed = [name for name, own in comparison.entrants.items() if own.drivers_known]
    if informed:
        text.append(words.say("test_drivers_known", names=words.listed(informed)))
    return [words.paragraph(text)]


def repairs(
    words: Wording, comparison: Comparison, runs: dict[Hashable, Run]
) -> list[str]:
    """Say once what was done to each series, and under which models."""
    said = []
    for name, run in runs.items():
        for own in run.notes:
            who = words.say("panel_note", n=own.n_series, name=label_text(own.first))
            said.append(
                (name, who * (len(comparison.names) > 1) + words.note(own.note))
            )
    return by_sentence(words, said)


def by_sentence(words: Wording, said: list[tuple[Hashable, str]]) -> list[str]:
    """Give each sentence once, after the names of the models that it concerns."""
    concerned: dict[str, list[Hashable]] = {}
    for name, sentence in said:
        concerned.setdefault(sentence, []).append(name)
    return [
        words.say("titled", label=words.listed(names), title=sentence)
        for sentence, names in concerned.items()
    ]


def verdict(words: Wording, comparison: Comparison, name_of: Namer) -> list[str]:
    scores = comparison.scores
    measure = "mape" if scores["test_mape"].notna().all() else "mae"
    errors = scores[f"test_{measure}"]
    models = errors.iloc[: len(comparison.entrants)].sort_values(kind="stable")
    best = models.index[0]
    rivals = errors[[name != best for name in errors.index]]
    rival = rivals.index[rivals.argmin()]

    baseline = errors.iloc[len(models) :].sort_values(kind="stable")
    outcome = [_against_baseline(words, models, baseline, measure)]
    outcome.append(_lead(words, comparison, best, rival, name_of))
    if len(models) > 1:
        outcome.append(words.say("winner_flattered"))
    outcome.append(words.say("try_backtest"))
    return [
        words.paragraph(outcome),
        words.paragraph(_about_fits(words, comparison, best)),
    ]


def _against_baseline(
    words: Wording, models: pd.Series, baselines: pd.Series, measure: str
) -> str:
    """Both hold errors by name, the lowest first."""
    baseline = baselines.iloc[0]
    lost = (models >= baseline) | is_level(models.to_numpy(), baseline)

    def error(value: float) -> str:
        return f"{value:.2f}%" if measure == "mape" else f"{value:.4g}"

    values = {
        "best": label_text(models.index[0]),
        "measure": words.say(f"by_{measure}"),
        "error": error(models.iloc[0]),
        "baseline": words.say(f"by_{baselines.index[0]}"),
        "baseline_error": error(baseline),
        "losers": words.listed(models.index[lost]),
    }
    sentences = ["lowest_error" if len(models) > 1 else "only_error"]
    if lost.any():
        sentences.append("none_won" if lost.all() else "some_lost")
    return words.paragraph(words.say(key, **values) for key in sentences)


def _lead(
    words: Wording,
    comparison: Comparison,
    best: Hashable,
    rival: Hashable,
    name_of: Namer,
) -> str:
    """Count who was closer, and say how much that proves."""
    by_series = len(comparison.names) > 2
    lead = _leads(comparison, best, rival, by_series)
    wins = int((lead > 0).sum())
    losses = int((lead < 0).sum())
    n = len(lead)
    values = {"best": name_of(best), "rival": name_of(rival), "wins": wins, "n": n}
    text = [words.say("series_won" if by_series else "times_won", **values)]
    if len(comparison.names) == 2:
        text.append(words.say("both_series_added"))
    if n_ties := n - wins - losses:
        text.append(words.say("ties_left_out", n=n_ties))
    text.append(sign_test(words, wins, losses))
    if n < FEWEST_DECISIVE and not by_series:
        text.append(words.say("few_held_out", n=n, needed=FEWEST_DECISIVE))
    return words.paragraph(
        [*text, words.say("shared_shocks" if by_series else "one_origin")]
    )


def _leads(
    comparison: Comparison, best: Hashable, rival: Hashable, by_series: bool
) -> Array:
    """Add up how much closer the best was, for each series or at each time."""
    observations = comparison.observations
    test = observations.held_out
    own, other = (comparison.predictions[name][test] for name in (best, rival))
    actual = observations.actual[test]
    series = observations.series[test]
    # Two series, such as the bounds of an interval, are no evidence twice over.
    size = np.bincount(series, np.abs(actual))[series]
    lead = pd.Series(lead_over(own, other, actual) / np.where(size, size, 1))
    groups = series if by_series else observations.times[test]
    return lead.groupby(groups).sum(min_count=1).dropna().to_numpy()


def _about_fits(words: Wording, comparison: Comparison, best: Hashable) -> list[str]:
    text = [words.say("fits_differ")]
    fits = comparison.scores["fit_mape"].iloc[: len(comparison.entrants)].dropna()
    if len(fits) > 1 and fits.index[fits.argmin()] != best:
        text.append(
            words.say("best_fit_lost", name=label_text(fits.index[fits.argmin()]))
        )
    corrected = [
        k for k, own in comparison.entrants.items() if _knows_states(own.model)
    ]
    if corrected:
        text.append(words.say("fit_knows_states", names=words.listed(corrected)))
    return text


def _knows_states(model: Model) -> bool:
    parts = filter(None, [model.base, *model.members.values()])
    return model.class_name == "GreyMarkovForecaster" or any(map(_knows_states, parts))
