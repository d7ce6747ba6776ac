"""Choosing and ordering the sections of a comparison's report."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from skgrey._typing import Array
from skgrey.reports._section import Section
from skgrey.reports._summary import Summary
from skgrey.reports.sections import (
    ComparisonTables,
    Wording,
    design,
    merge,
    repairs,
    verdict,
    working_sections,
)
from skgrey.reports.writers.cells import label_text
from skgrey.results import Comparison, Entrant, Run

#: A panel with more series is not tabulated time by time.
MOST_DETAILED = 12


@np.errstate(all="ignore")
def report_comparison(
    words: Wording, comparison: Comparison, chosen: Array | None
) -> Summary:
    """Report the results first, and then the working for the chosen series."""
    tables = ComparisonTables(words, comparison)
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
        words.say("design_chapter"): [replace(tables.models(), text=text)],
        words.say("results_chapter"): _results(tables, detailed, listed, len(example)),
    }
    if finals:
        forecasts = tables.forecasts(listed)
        text = [*forecasts.text, *repairs(words, comparison, finals)]
        text += _about_forecasts(words, entrants)
        chapters[words.say("forecast_chapter")] = [replace(forecasts, text=text)]
    name = words.listed(map(tables.series_name, example))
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
    return Summary(_title(words, tables, example), sections, words.language)


def _title(words: Wording, tables: ComparisonTables, example: Array) -> str:
    names = tables.comparison.names
    if len(example) < len(names):
        return words.say("panel_comparison", n=len(names))
    if names.tolist() == [0]:
        return words.say("nameless_comparison")
    return words.say("comparison", name=words.listed(map(tables.series_name, example)))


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
    tables: ComparisonTables, detailed: Array, listed: Array, n_bounds: int
) -> list[Section]:
    words = tables.words
    sections = []
    for series in detailed:
        sections.append(tables.values(series))
        sections += tables.figures(series, with_errors=len(detailed) == n_bounds)
    sections.append(tables.scores())
    if not tables.is_single:
        sections.append(tables.scores_by_series(listed))
    text = verdict(words, tables.comparison, tables.model_name)
    return [*sections, tables.grades(detailed), words.section("verdict", None, text)]


def _about_forecasts(words: Wording, entrants: dict[Hashable, Entrant]) -> list[str]:
    concerned: dict[str, list[Hashable]] = {}
    for name, entrant in entrants.items():
        sentences = (
            [words.note(own) for own in entrant.forecast.notes]
            if entrant.forecast
            else []
        )
        if not entrant.own_intervals:
            sentences.append(words.say("borrowed_intervals"))
        for sentence in sentences:
            concerned.setdefault(sentence, []).append(name)
    return [
        words.say("titled", label=words.listed(names), title=sentence)
        for sentence, names in concerned.items()
    ]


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
