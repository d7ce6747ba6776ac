"""The order, the headings and the numbering of a report's contents."""

from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.phrases import phrase
from skgrey.results import Formula

if TYPE_CHECKING:
    from skgrey.reports.figures import Figure


class Heading(NamedTuple):
    text: str
    #: 1, or 2 within a chapter.
    level: int


class Table(NamedTuple):
    table: pd.DataFrame
    title: str
    number: int


class Picture(NamedTuple):
    figure: "Figure"
    title: str
    number: int


class Equation(NamedTuple):
    text: str
    #: The label with its colon, if there is a label.
    lead_in: str
    number: int


class Prose(NamedTuple):
    sentences: list[str]

    def paragraph(self, language: str) -> str:
        return phrase("between_sentences", language).join(self.sentences)


Block = Heading | Table | Picture | Equation | Prose


def without_figures(sections: list[Section]) -> list[Section]:
    return [section for section in sections if section.figure is None]


def outline(
    sections: list[Section], language: str, captions: bool = True
) -> Iterator[Block]:
    """Yield the contents. In a format without captions, every title is a heading."""
    tables = count(1)
    pictures = count(1)
    equations = count(1)
    chapter = ""
    for section in sections:
        if section.chapter and section.chapter != chapter:
            yield Heading(section.chapter, 1)
        chapter = section.chapter
        has_caption = section.table is not None or section.figure is not None
        if not (captions and has_caption) and section.title != chapter:
            yield Heading(section.title, 2 if chapter else 1)
        if section.table is not None:
            yield Table(section.table, section.title, next(tables))
        if section.figure is not None:
            yield Picture(section.figure, section.title, next(pictures))
        for formula in section.equations:
            yield Equation(formula.text, lead_in(formula, language), next(equations))
        if section.text:
            yield Prose(section.text)


def lead_in(formula: Formula, language: str) -> str:
    label = formula.label.rstrip(":： ")
    return phrase("lead_in", language).format(label=label) if label else ""
