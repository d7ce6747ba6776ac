"""The form in which tables pass through sktime.

Its checks are slow on text ids and on many columns, so it gets sorted frames whose ids
are numbers. The user's own labels ride along in the frame's ``attrs``.
"""

from dataclasses import dataclass, replace
from numbers import Real
from typing import Self

import numpy as np
import pandas as pd

from skgrey.exceptions import warn
from skgrey.panel import Table, read_table

#: A table with more columns is handed over as one long column.
MAX_COLUMNS = 20
_KEY = "skgrey"


@dataclass(frozen=True, eq=False)
class _Labels:
    table: Table
    #: The index that the table was packed with.
    index: pd.Index

    def __deepcopy__(self, memo: object) -> Self:
        return self  # pandas copies attrs deeply at every operation


def is_long(target: Table) -> bool:
    """Tell whether a target, and so its drivers too, go as a panel."""
    return target.ids is not None or len(target.columns) > MAX_COLUMNS


def pack(table: Table, long: bool) -> pd.DataFrame:
    numbered = _numbered(table) if long else table
    index = numbered.index(numbered.owners, numbered.ticks)
    frame = pd.DataFrame(numbered.values.T, index, numbered.columns, copy=False)
    frame.attrs[_KEY] = _Labels(table, frame.index)
    return frame


def unpack(data: pd.Series | pd.DataFrame, name: str) -> Table:
    """Return the frame's values under the labels that it was packed from."""
    labels = data.attrs.get(_KEY)
    if labels is None:
        return read_table(pd.DataFrame(data), name)
    if data.index is not labels.index:
        data = data.reindex(labels.index)
    values = data.to_numpy(float).T.reshape(labels.table.values.shape)
    return replace(labels.table, values=values)


def _numbered(table: Table) -> Table:
    n_columns = len(table.columns)
    if n_columns > MAX_COLUMNS:
        table = replace(
            table,
            counts=np.tile(table.counts, n_columns),
            ticks=np.tile(table.ticks, n_columns),
            values=table.values.reshape(1, -1),
            columns=pd.RangeIndex(1),
        )
    n_ids = len(table.counts)
    ids = pd.MultiIndex(
        [pd.RangeIndex(n_ids)], [np.arange(n_ids)], verify_integrity=False
    )
    return replace(table, ids=ids, time_name=None)


def pack_drivers(drivers: Table | None, target: Table) -> pd.DataFrame | None:
    if drivers is None:
        return None
    if not is_long(target):
        drivers.numbers_of(target)  # refuses drivers with ids for a target without
    return pack(drivers, is_long(target))


def check_unused(X: object, takes_drivers: bool) -> None:
    """Object to an X for a model without drivers, if it can only be a slip."""
    are_shares = isinstance(X, list) and all(
        isinstance(x, float) and 0 < x < 1 for x in X
    )
    if isinstance(X, Real | str) or (are_shares and X):
        raise ValueError(
            f"The second argument is X, the drivers; got {X!r}. Name the others, as in "
            "coverage=0.8 or alpha=[0.1, 0.9]."
        )
    if X is not None and takes_drivers:
        warn(
            "The model was fitted without X, so these drivers are not used. "
            "Pass X to fit too."
        )
