"""Interval data: columns that are the lower and the upper bound of one variable."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel._table import Table, plain

_SIDES = {"lower": 0, "upper": 1, "下限": 0, "上限": 1}
_BOUND = re.compile(
    r"(?:(.*?)[_ ])?(lower|upper)|(.*?)[_ ]?(下限|上限)", re.IGNORECASE | re.DOTALL
)


@dataclass(frozen=True, eq=False)
class Pairs:
    """The variables among some columns, and the positions of each one's bounds."""

    names: list[Hashable]
    lower: Array
    upper: Array

    @classmethod
    def among(cls, columns: pd.Index) -> "Pairs":
        """Pair columns by name. Any other column is both of its own bounds."""
        labels = columns.tolist()
        text = "".join(map(str, labels)).lower()
        if "upper" not in text and "上限" not in text:  # spares a very wide table
            return cls(labels, np.arange(len(labels)), np.arange(len(labels)))
        sides = [_split(label) for label in labels]
        position = {side: i for i, side in enumerate(sides)}
        found = []
        for i, (name, side) in enumerate(sides):
            if side is None or (name, 1 - side) not in position:
                found.append((labels[i], i, i))
            elif side == 0:
                found.append((name, i, position[name, 1]))
        names, lower, upper = zip(*found, strict=True)
        return cls(list(names), np.array(lower), np.array(upper))

    @cached_property
    def variable(self) -> Array:
        """The number of each column's variable."""
        n_columns = len(self.names) + np.count_nonzero(self.lower != self.upper)
        numbers = np.empty(n_columns, dtype=int)
        numbers[self.lower] = np.arange(len(self.names))
        numbers[self.upper] = np.arange(len(self.names))
        return numbers

    @cached_property
    def partner(self) -> Array:
        """The position of each column's other bound."""
        both = (self.lower + self.upper)[self.variable]
        return both - np.arange(len(both))


def _split(label: Hashable) -> tuple[Hashable, int | None]:
    """Return the variable that a column names, and its side if it is a bound."""
    if isinstance(label, tuple) and str(label[-1]).lower() in _SIDES:
        name = label[0] if len(label) == 2 else label[:-1]
        return name, _SIDES[label[-1].lower()]
    match = _BOUND.fullmatch(label.strip()) if isinstance(label, str) else None
    if match is None:
        return label, None
    return match[1] or match[3] or "value", _SIDES[(match[2] or match[4]).lower()]


@np.errstate(invalid="ignore")
def check_pairs(table: Table, name: str, strict: bool) -> Table:
    """Refuse crossed bounds, and blank the other half of a half-blank pair."""
    pairs = Pairs.among(table.columns)
    lower = table.values[pairs.lower]
    upper = table.values[pairs.upper]
    crossed = lower > upper
    if strict and crossed.any():
        variable, row = np.argwhere(crossed)[0]
        raise ValueError(
            f"{name} has [{lower[variable, row]:g}, {upper[variable, row]:g}] for "
            f"{pairs.names[variable]!r} at {row_label(table, row)}: the lower bound is "
            "above the upper. Swap or correct them."
        )
    unusable = crossed | np.isinf(lower) | np.isinf(upper)
    fault = np.where(unusable, np.inf, 0 * (lower + upper))
    return replace(table, values=table.values + fault[pairs.variable])


def row_label(table: Table, row: int) -> Hashable:
    return plain(table.index(table.owners[[row]], table.ticks[[row]])[0])


@dataclass(frozen=True, eq=False)
class BoundOrder:
    """Keeps the predictions of a lower bound at or below those of its upper bound."""

    #: For each series, the series of its upper bound if it is a lower one, or -1.
    upper_of: Array
    #: The tick at which the data itself first crosses; such columns are not bounds.
    crossed_at: Array

    @classmethod
    def of(cls, table: Table, pairs: Pairs) -> "BoundOrder | None":
        """Return None if no columns pair up."""
        paired = pairs.lower != pairs.upper
        if not paired.any():
            return None
        lower = pairs.lower[paired]
        upper = pairs.upper[paired]
        n_ids = len(table.counts)
        upper_of = np.full((len(table.columns), n_ids), -1)
        upper_of[lower] = upper[:, None] * n_ids + np.arange(n_ids)
        crossed = table.values[lower] > table.values[upper]
        crossings = np.where(crossed, table.ticks, np.inf)
        first_rows = table.counts.cumsum() - table.counts
        crossed_at = np.zeros(upper_of.shape)
        crossed_at[lower] = np.minimum.reduceat(crossings, first_rows, axis=1)
        return cls(upper_of.ravel(), crossed_at.ravel())

    def restore(self, values: Array, series: Array, times: Array, known: Array) -> None:
        """Swap crossed values in place.

        Rows of ``values`` pair up by series and time. ``known`` is the last tick that
        each row's model has seen.
        """
        rows = pd.MultiIndex.from_arrays([series, times])
        wanted = pd.MultiIndex.from_arrays([self.upper_of[series], times])
        partners = rows.get_indexer(wanted)
        lower = np.flatnonzero((partners >= 0) & (known < self.crossed_at[series]))
        upper = partners[lower]
        low = values[lower]
        high = values[upper]
        values[lower] = np.where(low > high, high, low)
        values[upper] = np.where(low > high, low, high)
