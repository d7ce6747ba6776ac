"""A report as plain text."""

import textwrap

import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.writers.cells import to_text


def render(title: str, sections: list[Section], language: str, max_rows: int) -> str:
    """Return the report for a terminal, with tables cut to ``max_rows``."""
    width = 80 if language == "en" else 10_000  # Chinese has no spaces to break at
    blocks = [_section(section, width, max_rows) for section in sections]
    return "\n\n".join([title, *blocks])


def _section(section: Section, width: int, max_rows: int) -> str:
    lines = [f"== {section.title} =="]
    if section.table is not None:
        cells = to_text(section.table, max_rows)
        with pd.option_context("display.unicode.east_asian_width", True):
            lines.append(cells.to_string(index=False))
    lines += [equation.text for equation in section.equations]
    lines += [textwrap.fill(sentence, width) for sentence in section.text]
    return "\n".join(lines)
