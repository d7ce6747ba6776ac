"""Finding a row of totals in a table whose rows need not be times."""

import re

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel import is_untimed, plain

_TOTALS = re.compile(
    r"(grand|sub)?totals?|sum|mean|average|.*(合计|总计|小计|累计|总和|平均值?|均值)"
)
#: Among fewer rows, one may well be the sum of the others by chance.
_FEWEST_ROWS = 5


def check_no_totals(values: Array, labels: pd.Index, name: str) -> None:
    """Refuse a row that sums up the others. ``values`` is ``(column, row)``."""
    totals = _named_totals(labels) | _odd_among_times(labels) | _sums(values)
    if totals.any():
        raise ValueError(
            f"The row {plain(labels[totals.argmax()])!r} of {name} looks like a row of "
            "totals, which would be scored as an observation. Drop it."
        )


def _named_totals(labels: pd.Index) -> Array:
    return np.array([_names_total(label) for label in labels], dtype=bool)


def _names_total(label: object) -> bool:
    if isinstance(label, tuple):
        return any(map(_names_total, label))
    # Yearbooks space out short words, as in 合  计.
    return bool(_TOTALS.fullmatch("".join(str(label).lower().split())))


def _odd_among_times(labels: pd.Index) -> Array:
    """Mark a first or last row that alone is not labelled with a time."""
    untimed = is_untimed(labels.get_level_values(-1))
    alone = len(labels) >= _FEWEST_ROWS and untimed.sum() == 1
    return untimed & (alone and (untimed[0] or untimed[-1]))


def _sums(values: Array) -> Array:
    """Mark a first or last row that is the sum of the others in every column."""
    marked = np.zeros(values.shape[1], dtype=bool)
    if values.shape[1] >= _FEWEST_ROWS:
        for row in 0, -1:
            own = values[:, row]
            others = values.sum(axis=1) - own
            marked[row] = own.all() and np.allclose(own, others, rtol=1e-9, atol=0)
    return marked
