"""Finding a row of totals in a table whose rows need not be times."""

import re

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel import is_native, is_untimed, plain

_TOTALS = re.compile(
    r"((grand|sub-?)?totals?|sum|mean|average|avg\.?|全[国省市]([a-z]*)"
    r"|(national|regional|overall)(total|average|mean)|overall|median|m(ax|in)imum"
    r"|weights?|ideal|权重|(理想|参考|最大|最小)(值|序列|方案)"
    r"|.*(合计|总计|共计|小计|累计|总和|平均(值|数|水平)?|均值))(\(.*\)|（.*）)?[:：]?"
)
#: Among fewer rows, one may well be the sum of the others by chance.
_FEWEST_ROWS = 5
#: A printed total differs from the sum of rounded figures by up to this share.
_PRINTED = 1e-3
#: Subtotals are looked for in tables of so many rows, over groups of so many.
_LONGEST_PRINTED = 1000
_LARGEST_GROUP = 20


def check_no_totals(values: Array, labels: pd.Index, name: str) -> None:
    """Refuse a row that sums up the others. ``values`` is ``(column, row)``."""
    check_no_named_totals(labels, name)
    if len(labels) >= _FEWEST_ROWS:
        _refuse(_sums(values, 1e-9, len(values)), labels, name)


def check_no_named_totals(labels: pd.Index, name: str) -> None:
    """Refuse a row whose label says that it sums up the others."""
    _refuse(_named_totals(labels) | _odd_among_times(labels), labels, name)


def check_no_printed_totals(values: Array, labels: pd.Index, name: str) -> None:
    """Refuse totals as a yearbook prints them: rounded, and not summing the rates."""
    # One row fewer takes one column more to rule out chance.
    fewest_columns = 2 if len(labels) >= _FEWEST_ROWS else 3
    if len(labels) >= _FEWEST_ROWS - 1:
        most = max(fewest_columns, len(values) / 2)
        _refuse(_sums(values, _PRINTED, most), labels, name)
        if len(labels) <= _LONGEST_PRINTED:
            _refuse(_subtotals(values, most), labels, name)


def _refuse(totals: Array, labels: pd.Index, name: str) -> None:
    if totals.any():
        raise ValueError(
            f"The row {plain(labels[totals.argmax()])!r} of {name} looks like a row of "
            "totals, means or weights, which would be scored as an observation. Drop "
            "it. If it is a real one, rename it or move it among the others."
        )


def _named_totals(labels: pd.Index) -> Array:
    if is_native(labels):
        return np.zeros(len(labels), dtype=bool)
    return np.array([_names_total(label) for label in labels.tolist()], dtype=bool)


def _names_total(label: object) -> bool:
    if isinstance(label, tuple):
        return any(map(_names_total, label))
    # Yearbooks space out short words, as in 合  计.
    return bool(_TOTALS.fullmatch("".join(str(label).lower().split())))


def _odd_among_times(labels: pd.Index) -> Array:
    """Mark a first or last row that alone is not labelled with a time."""
    times = labels.get_level_values(-1)
    # The second label spares a long list of names from being parsed.
    if len(times) < _FEWEST_ROWS or is_untimed(times[1:2]).all():
        return np.zeros(len(times), dtype=bool)
    untimed = is_untimed(times)
    return untimed & (untimed.sum() == 1 and (untimed[0] or untimed[-1]))


def _sums(values: Array, tolerance: float, n_columns: float) -> Array:
    """Mark a first or last row that is the sum of the others in so many columns."""
    marked = np.zeros(values.shape[1], dtype=bool)
    for row in 0, -1:
        own = values[:, row]
        others = values.sum(axis=1) - own
        # In a column of flags, one 1 is often the sum of another.
        is_unique = (values == own[:, None]).sum(axis=1) == 1
        is_sum = np.isclose(own, others, rtol=tolerance, atol=0) & (own != 0)
        marked[row] = (is_sum & is_unique).sum() >= n_columns
    return marked


def _subtotals(values: Array, n_columns: float) -> Array:
    """Mark the rows that are, in so many columns, the sum of some rows below them."""
    sums = values.cumsum(axis=1)
    # Small or round numbers often add up by chance.
    telling = (np.abs(values) > 100) & (values % 10 != 0)
    marked = np.zeros(values.shape[1], dtype=bool)
    for size in range(2, min(_LARGEST_GROUP + 1, values.shape[1])):
        below = sums[:, size:] - sums[:, :-size]
        exact = telling[:, :-size] & np.isclose(values[:, :-size], below, 1e-9, 0)
        marked[:-size] |= exact.sum(axis=0) >= n_columns
    return marked
