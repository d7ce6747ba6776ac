"""Table cells as text, and text made safe for each format."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

_LATEX = str.maketrans(
    {c: "\\" + c for c in "&%$#_{}"}
    | {c: "{" + c + "}" for c in "[]*`'"}  # these could join the command before them
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
    }
)


def _one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f]", " ", text)


def escape_latex(text: str) -> str:
    if re.fullmatch(r"-[\d.e+-]+", text):
        return f"$-${text[1:]}"
    return re.sub("-(?=-)", "-{}", _one_line(text).translate(_LATEX))


def escape_markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]|#$~]", r"\\\g<0>", _one_line(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def flatten(table: pd.DataFrame) -> pd.DataFrame:
    """Move the index into columns, with times and tuples as text."""
    flat = table.reset_index(allow_duplicates=True)
    for position, (_, column) in enumerate(flat.items()):
        if column.dtype.kind == "M" or isinstance(column.dtype, pd.PeriodDtype):
            flat.isetitem(position, column.astype(str))
        elif column.dtype == object and isinstance(column.iloc[0], tuple):
            flat.isetitem(position, column.map(label_text))
    return flat


def label_text(label: Any) -> str:
    return ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)


def _format_column(column: pd.Series) -> list[str]:
    """Give a column of floats one number of decimals, enough for its largest value."""
    if column.dtype.kind != "f":
        return [_format_cell(cell) for cell in column]
    sizes = np.abs(column[np.isfinite(column)])
    if not 1e-3 <= sizes.max() < 1e10:
        return [_format_cell(cell) for cell in column]
    if "%" in str(column.name):
        decimals = 2
    else:
        typical = sizes[sizes > 1e-9 * sizes.max()].median()
        decimals = int(
            np.clip(4 - np.floor(np.log10(typical)), 0, 4 if typical > 0.01 else 6)
        )
    return ["" if np.isnan(cell) else f"{cell:z.{decimals}f}" for cell in column]


def _format_cell(cell: Any) -> str:
    if isinstance(cell, float):
        return "" if np.isnan(cell) else f"{cell:z.6g}"
    return "" if cell is None or cell is pd.NA else str(cell)


def to_text(
    table: pd.DataFrame,
    max_rows: int | None = None,
    escape: Callable[[str], str] = _one_line,
) -> pd.DataFrame:
    """Return the table flat, with every heading and cell as escaped text."""
    cut = max_rows is not None and len(table) > max_rows
    half = (max_rows or 0) // 2
    flat = flatten(table.iloc[np.r_[:half, -half:0]] if cut else table)
    columns = [
        [escape(cell) for cell in _format_column(column)] for _, column in flat.items()
    ]
    if cut:
        columns = [[*cells[:half], "...", *cells[half:]] for cells in columns]
    return pd.DataFrame(dict(enumerate(columns))).set_axis(
        [escape(str(c)) for c in flat.columns], axis=1
    )
