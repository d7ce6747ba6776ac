"""Dropping the blank rows, blank columns and footnotes of a spreadsheet."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel.reading._layout import check_distinct_columns
from skgrey.panel.times._labels import is_untimed, unreadable_time

_NAMELESS = re.compile(r"Unnamed: .*|nan|None|<NA>|\s*")
_NOTE = re.compile(
    r"^\s*(注|备注|说明|(数据|资料)?来源|notes?\b|sources?\b|\*)|[:：。]"
)
_EDGE_COLUMNS = 10


def drop_padding(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """Return the rows and columns that are data, or refuse a table without any."""
    if frame.shape[1] > 1:
        frame = _drop_padding_columns(frame)
    check_not_empty(frame, name)
    check_distinct_columns(frame, name)
    padding = _untimed_rows(frame.index)
    if padding is None:
        return frame
    _check_blank(frame, padding, name)
    return frame[~padding]


def check_not_empty(frame: pd.DataFrame, name: str) -> None:
    if not frame.empty:
        return
    remedy = (
        "Check the separator it was read with." if len(frame) else "Pass some data."
    )
    raise ValueError(f"{name} is empty, with shape {frame.shape}. {remedy}")


def _drop_padding_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """Drop blank columns without a name, and those of a transposed table's notes."""
    columns = frame.columns
    n_edge = min(_EDGE_COLUMNS, len(columns))
    if not any(_may_be_padding(frame, position) for position in range(-n_edge, n_edge)):
        return frame
    padding = np.zeros(len(columns), dtype=bool)
    blank = np.asarray(_blank_cells(frame).all(axis=0))
    trailing = np.logical_and.accumulate(blank[::-1])[::-1]
    for position in np.flatnonzero(blank):
        label = columns[position]
        padding[position] |= _is_nameless(label) or _is_note(label)
        if trailing[position] and _is_note(label) and not _is_nameless(label):
            padding[position:] = True  # a note may run over several lines
    return frame.loc[:, ~padding] if padding.any() else frame


def _may_be_padding(frame: pd.DataFrame, position: int) -> bool:
    label = frame.columns[position]
    if not _is_nameless(label) and not _is_note(label):
        return False
    return bool(_blank_cells(frame.iloc[:, [position]]).all())


def _is_nameless(label: Hashable) -> bool:
    return bool(_NAMELESS.fullmatch(str(label)))


def _is_note(label: Hashable) -> bool:
    return isinstance(label, str) and bool(_NOTE.search(label.lower()))


def _blank_cells(frame: pd.DataFrame) -> Array:
    if any(dtype.kind in "OU" for dtype in set(frame.dtypes.to_numpy())):
        frame = frame.astype(object).map(_none_if_spaces)
    return frame.isna().to_numpy()


def _none_if_spaces(cell: object) -> object:
    return None if isinstance(cell, str) and not cell.strip() else cell


def _untimed_rows(index: pd.Index) -> Array | None:
    """Mark the rows that lack a time or an id, or return None if there are none."""
    if not isinstance(index, pd.MultiIndex):
        untimed = is_untimed(index)
        return untimed if untimed.any() else None
    untimed = is_untimed(index.levels[-1])
    if not untimed.any() and min(codes.min() for codes in index.codes) >= 0:
        return None
    # A blank label has the code -1, which picks the appended entry.
    untimed = np.append(untimed, True)
    return untimed[index.codes[-1]] | (np.min(index.codes, axis=0) < 0)


def _check_blank(frame: pd.DataFrame, padding: Array, name: str) -> None:
    """Refuse values in rows that have no time."""
    filled = ~_blank_cells(frame[padding]).all(axis=1)
    if filled.any():
        row = np.flatnonzero(padding)[filled][0]
        label = frame.index[row]
        parts = label if isinstance(label, tuple) else (label,)
        if not any(map(pd.isna, parts)):
            raise unreadable_time(parts[-1], name)
        raise ValueError(
            f"Row {row + 1} of {name} has values but a blank time or id. Fill it in "
            "(for merged cells, use .ffill() before set_index) or drop the row."
        )
    if padding.all():
        raise ValueError(f"{name} has only blank rows. Pass some data.")
