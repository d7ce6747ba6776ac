"""The ``possibility`` parameter: one trapezoid for all, or one per observation."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.arrays import hold
from skgrey.panel import Batch, Source, plain, read_table, read_values

_RULE = "0 <= left <= right <= 1, as shares of the interval"
#: Each side, and its value in a flat function.
_FLAT = {"left": 0, "right": 1}


def check_possibility(possibility: Any) -> None:
    if isinstance(possibility, pd.DataFrame):
        _check_table(possibility)
        return
    pair = np.asarray(possibility)
    is_pair = pair.shape == (2,) and pair.dtype.kind in "iuf"
    if not (is_pair and 0 <= pair[0] <= pair[1] <= 1):
        raise ValueError(
            f"possibility must be a DataFrame or a pair with {_RULE}; "
            f"got {possibility!r}."
        )


def _check_table(table: pd.DataFrame) -> None:
    names = [str(name) for name in table.columns]
    stems = [name.removesuffix("left") for name in names if name.endswith("left")]
    if sorted(names) != sorted(stem + side for stem in stems for side in _FLAT):
        raise ValueError(
            "possibility needs the columns left and right, or <name>_left and "
            f"<name>_right; it has {names}."
        )
    for stem in stems:
        left, right = read_values(table[[stem + "left", stem + "right"]], "possibility")
        half_blank = np.isnan(left) != np.isnan(right)
        wrong = half_blank | (left < 0) | (left > right) | (right > 1)
        if wrong.any():
            row = plain(table.index[wrong][0])
            raise ValueError(f"possibility needs {_RULE}. Correct the row {row}.")


class Possibility:
    """The parameter, read once for all the batches of a source."""

    def __init__(self, given: Any, source: Source) -> None:
        self._table = None
        if isinstance(given, pd.DataFrame):
            self._table = read_table(given, "possibility", axis=source.table.axis)
            self._owners = self._table.numbers_of(source.table)
            if not np.isin(self._table.ticks, source.table.ticks).any():
                raise ValueError(
                    "possibility has no row for any time of y. Index it like y."
                )
        else:
            self._pair = np.reshape(given, (2, 1, 1, 1))

    def shapes(
        self,
        batch: Batch,
        names: list[Hashable],
        variables: Array,
        begin: int,
        end: int,
    ) -> Array:
        """Return left and right, broadcastable to ``(2, row, variable, time)``.

        ``variables`` picks from ``names``, for each row or for all. A shape holds until
        the next is given, and is flat before the first.
        """
        if self._table is None:
            return self._pair
        given = hold(batch.lookup(self._table, self._owners, begin, end))
        rows = np.arange(len(batch))[:, None]
        position = {column: i for i, column in enumerate(self._table.columns)}
        sides = []
        for side, flat in _FLAT.items():
            shared = position.get(side, -1)
            found = [position.get(f"{name}_{side}", shared) for name in names]
            columns = np.array(found, dtype=int)[variables]
            own = given[rows, columns]
            sides.append(np.where(np.isnan(own) | (columns < 0)[..., None], flat, own))
        return np.stack(sides)
