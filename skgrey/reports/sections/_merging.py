"""Joining the reports on a few series, such as the two bounds of an interval."""

from dataclasses import replace

import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.sections._wording import Wording
from skgrey.results import Formula

#: The figures that differ from series to series.
_OWN_FIGURES = {"forecast_figure", "markov_figure"}


def merge(words: Wording, reports: dict[str, list[Section]]) -> list[Section]:
    """Join the sections of each kind, saying once whatever the series share."""
    by_key: dict[str, dict[str, Section]] = {}
    for name, sections in reports.items():
        for section in sections:
            by_key.setdefault(section.key, {})[name] = section
    return [own for parts in by_key.values() for own in _joined(words, parts)]


def _joined(words: Wording, parts: dict[str, Section]) -> list[Section]:
    first, *others = parts.values()
    if first.figure and others and first.key in _OWN_FIGURES:
        return [words.within(part, name, name) for name, part in parts.items()]
    table = _stacked(words, {name: part.table for name, part in parts.items()})
    data = _stacked(words, {name: part.data for name, part in parts.items()})
    shared = set(first.text).intersection(*(part.text for part in others))
    text = [
        line if line in shared else words.say("titled", label=name, title=line)
        for name, part in parts.items()
        for line in part.text
    ]
    equations = first.equations
    if any(part.equations != equations for part in others):
        equations = [
            line
            for name, part in parts.items()
            for line in _named(words, name, part.equations)
        ]
    return [
        replace(first, table=table, data=data, text=_once(text), equations=equations)
    ]


def _stacked(
    words: Wording, tables: dict[str, pd.DataFrame | None]
) -> pd.DataFrame | None:
    first, *others = tables.values()
    if first is None or all(map(first.equals, others)):
        return first
    return pd.concat(tables, names=[words.say("series")])


def _named(words: Wording, name: str, equations: list[Formula]) -> list[Formula]:
    """Say before a series' first equation whose it is."""
    label = words.say("titled", label=name, title=equations[0].label).strip()
    return [equations[0]._replace(label=label), *equations[1:]]


def _once(lines: list[str]) -> list[str]:
    return list(dict.fromkeys(lines))
