"""Reading sktime's data containers, and answering in the same kind."""

from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sktime.datatypes import convert

from skgrey.panel._table import Table, read_table
from skgrey.panel._values import as_frame, check_time_is_in_index


def _panel_mtype(data: Any) -> str | None:
    """Name the sktime panel formats that are not plain tables."""
    if isinstance(data, np.ndarray) and data.ndim == 3:
        return "numpy3D"
    if isinstance(data, list) and data and isinstance(data[0], pd.DataFrame):
        return "df-list"
    if (
        isinstance(data, pd.DataFrame)
        and data.size
        and isinstance(data.iat[0, 0], pd.Series)
    ):
        return "nested_univ"
    return None


def to_frame(data: Any, name: str) -> pd.DataFrame:
    if mtype := _panel_mtype(data):
        return convert(data, mtype, "pd-multiindex", "Panel")
    return as_frame(data, name)


def _is_labelled(data: Any) -> bool:
    return isinstance(data, pd.Series | pd.DataFrame) or _panel_mtype(data) == "df-list"


class Container:
    """The kind of object that y came in."""

    def __init__(self, y: Any) -> None:
        self.mtype, self.labelled = _panel_mtype(y), _is_labelled(y)
        self.flat = not self.mtype and np.ndim(y) == 1
        self.name = y.name if isinstance(y, pd.Series) else None

    def pandas(self, frame: pd.DataFrame) -> pd.Series | pd.DataFrame:
        return frame.iloc[:, 0].rename(self.name) if self.flat else frame

    def restore(self, frame: pd.DataFrame) -> Any:
        if self.mtype:
            return convert(frame, "pd-multiindex", self.mtype, "Panel")
        data = self.pandas(frame)
        return data if self.labelled else data.to_numpy(copy=True)


def read_data(
    y: Any, X: Any, with_drivers: bool, strict: bool
) -> tuple[Table, Table | None]:
    """Read the target, and the drivers on its time axis."""
    target = to_frame(y, "y")
    drivers = None if X is None else to_frame(X, "X")
    check_time_is_in_index(target)
    table = read_table(target, "y", strict)
    if drivers is None or not with_drivers:
        return table, None
    if not _is_labelled(X) and _is_labelled(y):
        if len(drivers) != len(target):
            raise ValueError(
                f"X has {len(drivers)} rows and y has {len(target)}. Pass as many, or "
                "pass X as a DataFrame indexed by time, to be aligned by label."
            )
        drivers = drivers.set_axis(target.index)
    return table, read_table(drivers, "X", strict, table.axis)


def read_more(
    data: Any, name: str, known: Table, target: Table, strict: bool
) -> Table | None:
    """Read rows that add to a known table, or return None if there are none.

    Rows without labels follow the target's last time.
    """
    if data is None or (hasattr(data, "__len__") and not len(data)):
        return None
    frame = to_frame([data] if isinstance(data, Real) else data, name)
    nameless = not _is_labelled(data) or (
        isinstance(data, pd.Series) and data.name is None
    )
    if nameless and frame.shape[1] != len(known.columns):
        raise ValueError(
            f"{name} had {len(known.columns)} columns "
            f"in fit and now has {frame.shape[1]}. "
            "Pass one row per time and one column per variable."
        )
    if nameless:
        frame = frame.set_axis(known.columns, axis=1)
    if _is_labelled(data):
        return read_table(frame, name, strict, known.axis)
    newer = read_table(frame, name, strict)
    owners = newer.owners.clip(max=len(target.counts) - 1)
    ticks = target.ends[owners] + (newer.ticks + 1) * target.steps[owners]
    return replace(newer, ticks=ticks, axis=known.axis)
