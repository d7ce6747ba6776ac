"""A report as Markdown."""

import re

import pandas as pd

from skgrey._optional import require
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


def render(title: str, sections: list[Section], language: str) -> str:
    """Return the report with pipe tables."""
    parts = [f"# {_escape(title)}"]
    for block in outline(without_figures(sections), language, captions=False):
        match block:
            case Heading(text, level):
                parts.append(f"#{'#' * level} {_escape(text)}")
            case Table(table):
                parts.append(_table(table))
            case Equation(text, lead_in):
                parts.append(f"{_escape(lead_in)} {_code(text)}".strip())
            case Prose(sentences):
                parts += map(_escape, sentences)
    return "\n\n".join(parts) + "\n"


def _table(table: pd.DataFrame) -> str:
    grid = to_grid(table)
    # A pipe table has only one row of headings.
    headings = [
        f"{own.group}: {own.heading}" if own.group else own.heading
        for own in grid.columns
    ]
    alignment = ["left"] + ["right"] * (len(headings) - 1)
    return require("tabulate").tabulate(
        [list(map(_escape, row)) for row in grid.rows()],
        list(map(_escape, headings)),
        tablefmt="pipe",
        disable_numparse=True,
        colalign=alignment if grid.n_rows else None,
    )


def _code(text: str) -> str:
    return _escape(text) if "`" in text else f"`{one_line(text)}`"


def _escape(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|#$~]", r"\\\g<0>", one_line(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
