"""Interval data as pairs of columns."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from skgrey._typing import Array
from skgrey.panel import Table, plain

_SIDES = {"lower": 0, "upper": 1, "下限": 0, "上限": 1}
_BOUND = re.compile(
    r"(?:(.*?)[_ ])?(lower|upper)|(.*?)[_ ]?(下限|上限)", re.IGNORECASE | re.DOTALL
)


@dataclass(frozen=True, eq=False)
class Pairs:
    """The variables of a table, and the positions of each one's two columns."""

    names: list[Any]
    lower: Array
    upper: Array

    @classmethod
    def of(cls, table: Table) -> "Pairs":
        """Return a table's pairs, which are found once for all of its batches."""
        if table not in _FOUND:
            _FOUND[table] = cls.among(table.columns.tolist())
        return _FOUND[table]

    @classmethod
    def among(cls, columns: list[Any]) -> "Pairs":
        """Pair columns by name. Any other column is both of its own bounds."""
        sides = [_split(label) for label in columns]
        position = {side: i for i, side in enumerate(sides)}
        found = []
        for i, (name, side) in enumerate(sides):
            if side is None or (name, 1 - side) not in position:
                found.append((columns[i], i, i))
            elif side == 0:
                found.append((name, i, position[name, 1]))
        names, lower, upper = zip(*found, strict=True)
        return cls(list(names), np.array(lower), np.array(upper))

    @cached_property
    def variable(self) -> Array:
        """The number of each column's variable."""
        numbers = np.empty(max(self.lower.max(), self.upper.max()) + 1, dtype=int)
        numbers[self.lower] = numbers[self.upper] = np.arange(len(self.names))
        return numbers


_FOUND: WeakKeyDictionary[Table, Pairs] = WeakKeyDictionary()


def _split(label: Any) -> tuple[Any, int | None]:
    if isinstance(label, tuple) and str(label[-1]).lower() in _SIDES:
        return label[0] if len(label) == 2 else label[:-1], _SIDES[label[-1].lower()]
    if isinstance(label, str) and (match := _BOUND.fullmatch(label.strip())):
        return match[1] or match[3] or "value", _SIDES[(match[2] or match[4]).lower()]
    return label, None


@np.errstate(invalid="ignore")
def check_bounds(
    table: Table,
    name: str,
    strict: bool,
    domain: tuple[float, float] = (-np.inf, np.inf),
) -> Table:
    """Refuse crossed bounds and values outside the domain; blank half-blank pairs."""
    pairs = Pairs.of(table)
    lower, upper = table.values[pairs.lower], table.values[pairs.upper]
    crossed, outside = lower > upper, (lower < domain[0]) | (upper > domain[1])
    if strict and (crossed | outside).any():
        variable, row = np.argwhere(crossed | outside)[0]
        label = plain(table.index(table.owners[[row]], table.ticks[[row]])[0])
        found = (
            f"{name} has [{lower[variable, row]:g}, {upper[variable, row]:g}] "
            f"for {pairs.names[variable]!r} at {label}"
        )
        if crossed[variable, row]:
            raise ValueError(
                f"{found}: the lower bound is above the upper. Swap or correct them."
            )
        raise ValueError(
            f"{found}, outside the domain {domain}. Correct it or widen domain."
        )
    fault = np.where(
        crossed | outside | np.isinf(lower) | np.isinf(upper),
        np.inf,
        0 * (lower + upper),
    )
    return replace(table, values=table.values + fault[pairs.variable])
