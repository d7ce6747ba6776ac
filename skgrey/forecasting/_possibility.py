"""The ``possibility`` parameter: one trapezoid for all, or one per observation."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.arrays import hold
from skgrey.panel import Batch, read_table, read_values
from skgrey.panel._values import plain


def check_possibility(possibility: Any) -> None:
    rule = "0 <= left <= right <= 1, as shares of the interval"
    if not isinstance(possibility, pd.DataFrame):
        pair = np.asarray(possibility)
        if (
            pair.shape != (2,)
            or pair.dtype.kind not in "iuf"
            or not 0 <= pair[0] <= pair[1] <= 1
        ):
            raise ValueError(
                "possibility must be a DataFrame or a "
                f"pair with {rule}; got {possibility!r}."
            )
        return
    names = [str(name) for name in possibility.columns]
    stems = [name.removesuffix("left") for name in names if name.endswith("left")]
    if sorted(names) != sorted(
        stem + side for stem in stems for side in ("left", "right")
    ):
        raise ValueError(
            "possibility needs the columns left and right, or <name>_left and "
            f"<name>_right; it has {names}."
        )
    for stem in stems:
        left, right = read_values(
            possibility[[stem + "left", stem + "right"]], "possibility"
        )
        wrong = (
            (left < 0)
            | (left > right)
            | (right > 1)
            | (np.isnan(left) != np.isnan(right))
        )
        if wrong.any():
            raise ValueError(
                f"possibility needs {rule}. Correct the "
                f"row {plain(possibility.index[wrong][0])}."
            )


def shapes(
    possibility: Any,
    batch: Batch,
    names: list[Any],
    variables: Array,
    begin: int,
    end: int,
) -> Array:
    """Return left and right, broadcastable to ``(2, row, variable, time)``.

    ``variables`` picks from ``names``, for each row or for all. A shape holds until the
    next is given, and is flat before the first.
    """
    if not isinstance(possibility, pd.DataFrame):
        return np.reshape(possibility, (2, 1, 1, 1))
    table = read_table(possibility, "possibility", axis=batch.panel.table.axis)
    given = hold(batch.lookup(table, begin, end))
    if np.isnan(given).all():
        raise ValueError("possibility has no row for any time of y. Index it like y.")
    position = {column: i for i, column in enumerate(table.columns)}
    wanted, inverse = np.unique(variables.ravel(), return_inverse=True)
    sides = []
    for flat, side in enumerate(("left", "right")):
        shared = position.get(side, -1)
        found = [position.get(f"{names[v]}_{side}", shared) for v in wanted]
        columns = np.array(found, int)[inverse].reshape(variables.shape)
        own = given[np.arange(len(given))[:, None], columns]
        sides.append(np.where(np.isnan(own) | (columns < 0)[..., None], flat, own))
    return np.stack(sides)
