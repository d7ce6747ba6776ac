"""Joining the reports on a few series, such as the two bounds of an interval."""

from dataclasses import replace
from typing import TypeVar

import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.sections._wording import Wording

T = TypeVar("T")


def merge(words: Wording, reports: dict[str, list[Section]]) -> list[Section]:
    """Join the sections of each kind, saying once whatever the series share."""
    by_key: dict[str, dict[str, Section]] = {}
    for name, sections in reports.items():
        for section in sections:
            by_key.setdefault(section.key, {})[name] = section
    return [_joined(words, parts) for parts in by_key.values()]


def _joined(words: Wording, parts: dict[str, Section]) -> Section:
    first, *others = parts.values()
    table = first.table
    if table is not None and not all(table.equals(part.table) for part in others):
        tables = {name: part.table for name, part in parts.items()}
        table = pd.concat(tables, names=[words.say("series")])
    shared = set(first.text).intersection(*(part.text for part in others))
    text = [
        line if line in shared else f"{name}: {line}"
        for name, part in parts.items()
        for line in part.text
    ]
    equations = [line for part in parts.values() for line in part.equations]
    return replace(first, table=table, text=_once(text), equations=_once(equations))


def _once(lines: list[T]) -> list[T]:
    return list(dict.fromkeys(lines))
