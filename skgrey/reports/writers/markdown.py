"""A report as Markdown."""

import re

import pandas as pd

from skgrey._optional import require
from skgrey.reports._section import Section
from skgrey.reports.writers.cells import one_line, to_text


def render(title: str, sections: list[Section]) -> str:
    """Return the report with pipe tables."""
    require("tabulate")
    parts = [f"# {_escape(title)}"]
    for section in sections:
        parts += _section(section)
    return "\n\n".join(parts) + "\n"


def _section(section: Section) -> list[str]:
    parts = [f"## {_escape(section.title)}"]
    if section.table is not None:
        parts.append(_table(section.table))
    parts += [f"`{line.text}`" for line in section.equations]
    parts += [_escape(sentence) for sentence in section.text]
    return parts


def _table(table: pd.DataFrame) -> str:
    cells = to_text(table, escape=_escape)
    alignment = ["left"] + ["right"] * (cells.shape[1] - 1)
    return cells.to_markdown(index=False, disable_numparse=True, colalign=alignment)


def _escape(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|#$~]", r"\\\g<0>", one_line(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
