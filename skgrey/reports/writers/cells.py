"""Tables as flat text."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

#: A column whose largest value is outside this range is given in significant digits.
SMALLEST_FIXED = 1e-3
LARGEST_FIXED = 1e10


def label_text(label: object) -> str:
    """Return a label as text, with commas between the levels of a tuple."""
    return ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)


def one_line(text: str) -> str:
    """Replace line breaks and other control characters with spaces."""
    return re.sub(r"[\x00-\x1f\x7f]", " ", text)


def flatten(table: pd.DataFrame) -> pd.DataFrame:
    """Move the index into columns, with times and tuples as text."""
    flat = table.reset_index(allow_duplicates=True)
    for position, (_, column) in enumerate(flat.items()):
        if column.dtype.kind == "M" or isinstance(column.dtype, pd.PeriodDtype):
            flat.isetitem(position, column.astype(str))
        elif column.dtype == object and isinstance(column.iloc[0], tuple):
            flat.isetitem(position, column.map(label_text))
    return flat


def to_text(
    table: pd.DataFrame,
    max_rows: int | None = None,
    escape: Callable[[str], str] = one_line,
) -> pd.DataFrame:
    """Return the table flat, with every heading and cell as escaped text."""
    if max_rows is None or len(table) <= max_rows:
        return _format_table(table, escape)
    half = max_rows // 2
    ends = _format_table(table.iloc[np.r_[:half, -half:0]], escape)
    rows = ends.to_numpy().tolist()
    rows.insert(half, ["..."] * ends.shape[1])
    return pd.DataFrame(rows, columns=ends.columns)


def _format_table(table: pd.DataFrame, escape: Callable[[str], str]) -> pd.DataFrame:
    flat = flatten(table)
    headings = [escape(str(heading)) for heading in flat.columns]
    # Headings may repeat, so the columns go by position.
    columns = {
        position: [escape(cell) for cell in _format_column(column)]
        for position, (_, column) in enumerate(flat.items())
    }
    return pd.DataFrame(columns).set_axis(headings, axis=1)


def _format_column(column: pd.Series) -> list[str]:
    decimals = _shared_decimals(column)
    if decimals is None:
        return [_format_cell(cell) for cell in column]
    return ["" if np.isnan(cell) else f"{cell:z.{decimals}f}" for cell in column]


def _shared_decimals(column: pd.Series) -> int | None:
    """Return a number of decimals that suits the whole column, if there is one."""
    if column.dtype.kind != "f":
        return None
    sizes = np.abs(column[np.isfinite(column)])
    if not SMALLEST_FIXED <= sizes.max() < LARGEST_FIXED:
        return None
    if "%" in str(column.name):
        return 2
    typical = sizes[sizes > 1e-9 * sizes.max()].median()  # without rounding noise
    for_five_digits = 4 - np.floor(np.log10(typical))
    most = 4 if typical > 0.01 else 6
    return int(np.clip(for_five_digits, 0, most))


def _format_cell(cell: object) -> str:
    if isinstance(cell, float):
        return "" if np.isnan(cell) else f"{cell:z.6g}"
    return "" if cell is None or cell is pd.NA else str(cell)
