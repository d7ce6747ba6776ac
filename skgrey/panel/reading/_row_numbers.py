"""Row numbers, which pandas hands out unasked and which need not be times."""

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel._table import Table
from skgrey.panel.reading._names import counts_rows
from skgrey.panel.times._calendar import EARLIEST_YEAR, FIRST_YEAR, LAST_YEAR
from skgrey.panel.times._codes import find_code
from skgrey.panel.times._labels import are_integers

#: Larger numbers are time stamps.
_MOST_ROWS = 10_000_000


def are_row_numbers(index: pd.Index) -> bool:
    """Tell whether an index is nameless integers that cannot be years."""
    if index.name is not None or not are_integers(index) or index.hasnans:
        return False
    low = index.min()
    return low == 0 or (low > 0 and index.max() < EARLIEST_YEAR)


def _may_count_rows(index: pd.Index, name: str) -> bool:
    """Also take in the larger numbers of a long table, unless they are recent years."""
    is_nameless = index.name is None or counts_rows(index.name)
    if not (is_nameless and are_integers(index)) or index.hasnans or index.min() < 0:
        return False
    are_times = index.min() >= FIRST_YEAR and index.max() <= LAST_YEAR
    return not (are_times or index.max() > _MOST_ROWS or find_code(index, name))


def check_row_order(index: pd.Index, name: str) -> None:
    """Refuse row numbers that a sort left behind, as reading by them would undo it."""
    if (
        index.nlevels > 1
        or index.is_monotonic_increasing
        or not _may_count_rows(index, name)
    ):
        return
    first = ", ".join(map(str, index[:4]))
    raise ValueError(
        f"{name} is indexed by row numbers that are out of order ({first}, ...). If "
        "the rows run from oldest to newest, use .reset_index(drop=True). If the "
        "numbers are times, use .sort_index()."
    )


def check_not_renumbered(
    index: pd.Index, newer: Table, known: Table, end: int, name: str
) -> None:
    """Refuse new rows that are numbered from 0 again, and so would land in the past.

    ``end`` is the last tick of the target.
    """
    fresh = isinstance(index, pd.RangeIndex) and index.start == 0 and index.step == 1
    if not fresh or index.name is not None or known.ids is not None:
        return
    before_start = newer.ticks[-1] < known.ticks[0]
    if before_start or _contradicts(newer, known, end):
        raise ValueError(
            f"{name} is indexed by row numbers from 0, but its rows do not match the "
            f"known ones, which end at {known.axis.text(np.array([end]))}. Index new "
            "rows by the times that follow, or pass an array. To revise old values, "
            "name the index: .rename_axis('time')."
        )


def repeats_history(newer: Table, known: Table, ends: Array) -> bool:
    """Tell whether rows, counted from the known start, begin with all of the past.

    ``ends`` is the last tick of the target for each id.
    """
    if (newer.ends < ends).any():
        return False
    old, new = _overlap(newer, known)
    past = newer.ticks <= ends[newer.owners]
    old = np.where(past, old, np.nan)
    # Flat values repeat themselves in the future just as well.
    varies = np.fmax.reduce(old, axis=1) > np.fmin.reduce(old, axis=1)
    compared = np.isfinite(old) & np.isfinite(new)
    return bool(varies.any() and compared.any() and _same(old, new)[compared].all())


def _contradicts(newer: Table, known: Table, end: int) -> bool:
    whole_history = newer.ticks[-1] >= end
    for old, new in zip(*_overlap(newer, known), strict=True):
        compared = np.isfinite(old) & np.isfinite(new) & (newer.ticks <= end)
        old = old[compared]
        new = new[compared]
        if _same(old, new).all():
            continue
        # A whole history may be revised, or have passed through a refitted
        # transformer, but it still resembles the old one.
        if not whole_history or np.median(np.abs(new - old)) > old.std():
            return True
    return False


def _overlap(newer: Table, known: Table) -> tuple[Array, Array]:
    """Return the known and the newer cells of shared columns, at the newer times."""
    columns = known.columns.get_indexer(newer.columns)
    shared = columns >= 0
    owners = newer.owners.clip(max=len(known.counts) - 1)
    old = known.lookup(owners, newer.ticks[:, None])[:, columns[shared], 0]
    return old.T, newer.values[shared]


def _same(old: Array, new: Array) -> Array:
    return np.isclose(old, new, rtol=1e-6, atol=0)
