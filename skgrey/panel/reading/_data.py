"""Reading what a user passes to fit, and to later calls."""

from collections.abc import Sized
from dataclasses import replace
from numbers import Real
from typing import Any

import pandas as pd

from skgrey.panel._table import Table
from skgrey.panel.reading._containers import Container, as_frame, check_type, to_frame
from skgrey.panel.reading._layout import (
    check_layout,
    check_no_row_counter,
    check_not_swapped,
)
from skgrey.panel.reading._levels import join_time_levels
from skgrey.panel.reading._reading import read_table
from skgrey.panel.reading._row_numbers import (
    check_not_renumbered,
    check_row_order,
    repeats_history,
)
from skgrey.panel.reading._suspects import check_not_its_own_driver, warn_of_blank_codes


def read_data(
    y: Any, X: Any, with_drivers: bool, strict: bool
) -> tuple[Table, Table | None]:
    """Read the target, and the drivers on its time axis.

    Parameters
    ----------
    y, X
        As given to ``fit``. X may be None.
    with_drivers : bool
        If False, only the type of X is checked.
    strict : bool
        If False, a fault that concerns one series makes its cells infinite.

    Returns
    -------
    target : Table
    drivers : Table or None

    Examples
    --------
    >>> import pandas as pd
    >>> y = pd.Series([5, 6], ["2013年", "2014年"])
    >>> target, drivers = read_data(y, [70, 80], with_drivers=True, strict=True)
    >>> drivers.ticks
    array([2013, 2014])
    """
    frame = join_time_levels(to_frame(y, "y"))
    if X is not None:
        check_type(X, "X")
        check_not_swapped(frame, like_sklearn=_is_flat(X) and not _is_flat(y))
    check_layout(frame, "y")
    target = read_table(frame, "y", strict)
    if isinstance(X, list) and _is_flat(X) and len(X) != len(frame):
        raise ValueError(
            f"X has {len(X)} rows and y has {len(frame)}. Pass as many, or index X by "
            "time. If these are the steps to forecast, pass them as fh=."
        )
    if X is None or not with_drivers:
        return target, None
    drivers = to_frame(X, "X")
    check_no_row_counter(drivers, "X")
    if not Container(X).labelled and Container(y).labelled:
        drivers = _label_like(drivers, frame)
    table = read_table(drivers, "X", strict, target.axis)
    check_not_its_own_driver(target, table)
    warn_of_blank_codes(table, "X")
    return target, table


def read_series(data: Any, name: str) -> Table:
    """Read one series, with the checks that a forecaster makes.

    Examples
    --------
    >>> read_series([5, 6], "y").values
    array([[5., 6.]])
    """
    frame = join_time_levels(as_frame(data, name))
    check_layout(frame, name)
    table = read_table(frame, name)
    if len(table.columns) > 1 or table.ids is not None:
        raise ValueError(f"{name} must be one series. Select a column or an id first.")
    return table


def read_more(
    data: Any, name: str, known: Table, target: Table, strict: bool
) -> Table | None:
    """Read rows that add to a known table.

    Parameters
    ----------
    data
        As given to ``update`` or ``predict``. Rows without labels follow the
        target's last time.
    name : {"y", "X"}
    known : Table
        The table that the rows add to.
    target : Table
        The table of y.
    strict : bool
        As in :func:`read_data`.

    Returns
    -------
    Table, or None if there are no rows

    Examples
    --------
    >>> import pandas as pd
    >>> known = read_series(pd.Series([5, 6], [2010, 2015]), "y")
    >>> read_more([7, 8], "y", known, known, strict=True).ticks
    array([2020, 2025])
    """
    if data is None or (isinstance(data, Sized) and not len(data)):
        return None
    if isinstance(data, Real):
        data = [data]
    frame = to_frame(data, name)
    container = Container(data)
    if not container.names_columns:
        frame = _name_like(frame, known, name)
    if not container.labelled:
        return _place_in_time(read_table(frame, name, strict), known, target, name)
    if name == "y":
        check_row_order(frame.index, name)
    newer = read_table(frame, name, strict, known.axis)
    check_not_renumbered(frame.index, newer, known, int(target.ends.max()), name)
    return newer


def _is_flat(data: Any) -> bool:
    if isinstance(data, list | tuple):
        return not isinstance(data[0], Sized)
    return len(getattr(data, "shape", (0,))) == 1


def _label_like(drivers: pd.DataFrame, target: pd.DataFrame) -> pd.DataFrame:
    if len(drivers) != len(target):
        raise ValueError(
            f"X has {len(drivers)} rows and y has {len(target)}. Pass as many, or "
            "pass X as a DataFrame indexed by time, to be aligned by label."
        )
    return drivers.set_axis(target.index)


def _name_like(frame: pd.DataFrame, known: Table, name: str) -> pd.DataFrame:
    if frame.shape[1] != len(known.columns):
        raise ValueError(
            f"{name} had {len(known.columns)} columns in fit and now has "
            f"{frame.shape[1]}. Pass one row per time and one column per variable."
        )
    return frame.set_axis(known.columns, axis=1)


def _place_in_time(rows: Table, known: Table, target: Table, name: str) -> Table:
    """Put unlabelled rows after the target's end, unless they repeat the past."""
    series = rows.owners.clip(max=len(target.counts) - 1)
    steps = target.steps[series]
    if len(rows.counts) == len(known.counts) == len(target.counts):
        starts = known.ticks[known.counts.cumsum() - known.counts]
        ticks = starts[series] + rows.ticks * steps
        from_start = replace(rows, ticks=ticks, axis=known.axis)
        if repeats_history(from_start, known, target.ends):
            if name != "y":
                return from_start
            # A seasonal y may truly repeat itself, so neither reading is safe.
            raise ValueError(
                "y has no time labels, so it would follow the known values, but it "
                "begins with all of them. Pass only the new values, or index y by time."
            )
    ticks = target.ends[series] + (rows.ticks + 1) * steps
    return replace(rows, ticks=ticks, axis=known.axis)
