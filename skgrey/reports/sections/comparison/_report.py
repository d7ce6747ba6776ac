"""Choosing and ordering the sections of a comparison's report."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from skgrey._typing import Array
from skgrey.reports._section import Section
from skgrey.reports.sections._merging import merge
from skgrey.reports.sections._wording import Wording
from skgrey.reports.sections.comparison import _scores, _values
from skgrey.reports.sections.comparison._evidence import (
    by_sentence,
    design,
    repairs,
    verdict,
)
from skgrey.reports.sections.comparison._view import View
from skgrey.reports.sections.working._steps import working_sections
from skgrey.reports.writers.cells import label_text
from skgrey.results import Comparison, Entrant, Run

#: A panel with more series is not tabulated time by time.
MOST_DETAILED = 12


@np.errstate(all="ignore")
def comparison_report(
    words: Wording, comparison: Comparison, chosen: Array | None
) -> tuple[str, list[Section]]:
    """Return the title, then the results and the working for the chosen series."""
    view = View(words, comparison)
    entrants = comparison.entrants
    trials = {name: own.trial for name, own in entrants.items()}
    finals = {name: own.final for name, own in entrants.items() if own.final}
    tested = _tested(comparison)
    example = _example(
        comparison, tested if chosen is None else np.intersect1d(chosen, tested)
    )
    everything = np.arange(len(comparison.names))
    is_small = len(everything) <= MOST_DETAILED
    detailed = tested if is_small else example
    listed = everything if is_small or chosen is None else chosen

    text = [*design(words, comparison), *repairs(words, comparison, trials)]
    chapters = {
        words.say("design_chapter"): [replace(view.models(), text=text)],
        words.say("results_chapter"): _results(view, detailed, listed, len(example)),
    }
    if finals:
        forecasts = _values.forecasts(view, listed)
        text = [*forecasts.text, *repairs(words, comparison, finals)]
        text += _about_forecasts(words, entrants)
        chapters[words.say("forecast_chapter")] = [replace(forecasts, text=text)]
    name = words.listed(map(view.series_name, example))
    for key, runs in ("working_chapter", trials), ("refit_chapter", finals):
        title = words.say(key)
        if len(example) < len(everything):
            title = words.say("by_example", title=title, name=name)
        prefix = "refit: " * (runs is finals)
        working = _workings(words, entrants, runs, example)
        chapters[title] = [replace(own, key=prefix + own.key) for own in working]

    sections = [
        replace(section, chapter=chapter)
        for chapter, own in chapters.items()
        for section in own
    ]
    return _title(words, view, example), sections


def _title(words: Wording, view: View, example: Array) -> str:
    names = view.comparison.names
    if len(example) < len(names):
        return words.say("panel_comparison", n=len(names))
    if names.tolist() == [0]:
        return words.say("nameless_comparison")
    return words.say("comparison", name=words.listed(map(view.series_name, example)))


def _tested(comparison: Comparison) -> Array:
    """Return the series that every model has forecast."""
    scored = comparison.scores_by_series["test_mae"].notna()
    return np.flatnonzero(scored.groupby("series").all())


def _example(comparison: Comparison, candidates: Array) -> Array:
    """Return the first candidate, with its other bound if it is an interval."""
    if not len(candidates):
        raise ValueError(
            "That series has no test forecast from every model. Choose another."
        )
    results = next(iter(comparison.entrants.values())).trial.results
    return results.bounds_of(int(candidates[0]))


def _results(
    view: View, detailed: Array, listed: Array, n_bounds: int
) -> list[Section]:
    words = view.words
    sections = []
    for series in detailed:
        sections.append(_values.values(view, series))
        sections += _values.figures(view, series, with_errors=len(detailed) == n_bounds)
    sections.append(_scores.scores(view))
    if not view.is_single:
        sections.append(_scores.scores_by_series(view, listed))
    text = verdict(words, view.comparison, view.model_name)
    return [
        *sections,
        _scores.fit_grades(view, detailed),
        words.section("verdict", None, text),
    ]


def _about_forecasts(words: Wording, entrants: dict[Hashable, Entrant]) -> list[str]:
    said = []
    for name, entrant in entrants.items():
        notes = entrant.forecast.notes if entrant.forecast else []
        said += [(name, words.note(own)) for own in notes]
        if not entrant.own_intervals:
            said.append((name, words.say("borrowed_intervals")))
    return by_sentence(words, said)


def _workings(
    words: Wording,
    entrants: dict[Hashable, Entrant],
    runs: dict[Hashable, Run],
    example: Array,
) -> list[Section]:
    """Give each model's working, without what an earlier model has shown already."""
    sections = []
    shown: list[tuple[Hashable, Section]] = []
    for name, run in runs.items():
        entrant = entrants[name]
        text = [words.say("variant", model=entrant.model.code)]
        own = []
        sources: dict[Hashable, None] = {}
        for section in (
            [] if entrant.foreign else _working(words, entrant, run, example)
        ):
            earlier = [source for source, old in shown if _is_same(section, old)]
            sources |= dict.fromkeys(earlier[:1])
            own += [] if earlier else [section]
        if sources:
            text.append(words.say("shown_before", names=words.listed(sources)))
        shown += [(name, section) for section in own]
        label = label_text(name)
        sections.append(Section(label, label, text=[words.paragraph(text)]))
        sections += [words.within(section, label, label) for section in own]
    return sections


def _working(
    words: Wording, entrant: Entrant, run: Run, example: Array
) -> list[Section]:
    fits = [run.results.series(series) for series in example]
    return merge(
        words,
        {
            words.series_name(fit.name): working_sections(
                words, entrant.model, fit.explanation
            )
            for fit in fits
        },
    )


def _is_same(section: Section, other: Section) -> bool:
    if section.table is None:
        return False
    return section.table.equals(other.table) and section.equations == other.equations
