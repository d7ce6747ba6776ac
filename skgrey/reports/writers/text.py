"""A report as plain text."""

import textwrap

import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.writers.cells import one_line
from skgrey.reports.writers.grid import to_grid
from skgrey.reports.writers.outline import (
    Equation,
    Heading,
    Prose,
    Table,
    outline,
    without_figures,
)

_RULES = {1: "==", 2: "--"}


def render(title: str, sections: list[Section], language: str, max_rows: int) -> str:
    """Return the report for a terminal, with tables cut to ``max_rows``."""
    width = 80 if language == "en" else 10_000  # Chinese has no spaces to break at
    lines = [one_line(title)]
    for block in outline(without_figures(sections), language, captions=False):
        match block:
            case Heading(text, level):
                lines += ["", f"{_RULES[level]} {one_line(text)} {_RULES[level]}"]
            case Table(table):
                lines.append(_table(table, max_rows))
            case Equation(text, lead_in):
                lines.append(one_line(f"{lead_in} {text}").strip())
            case Prose(sentences):
                lines += [textwrap.fill(one_line(own), width) for own in sentences]
    return "\n".join(lines)


def _table(table: pd.DataFrame, max_rows: int) -> str:
    grid = to_grid(table, max_rows)
    headings = [column.heading for column in grid.columns]
    rows = list(grid.rows())
    *upper, _ = grid.header()
    if upper:
        rows.insert(0, tuple(headings))
        names = {cell.start: cell.text for cell in upper[0] if cell.n_rows == 1}
        headings = [names.get(position, "") for position in range(len(headings))]
    with pd.option_context("display.unicode.east_asian_width", True):
        return pd.DataFrame(rows, columns=headings).to_string(index=False)
