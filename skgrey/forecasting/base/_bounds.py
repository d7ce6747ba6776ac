"""The values that a series can take."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from skgrey._checks import Number, check
from skgrey._typing import Array
from skgrey.panel import Table, row_label


class Domain(NamedTuple):
    """The bounds that the user has stated."""

    low: float = -np.inf
    high: float = np.inf

    def within(self, other: "Domain") -> "Domain":
        return Domain(max(self.low, other.low), min(self.high, other.high))

    def admit(self, table: Table, strict: bool) -> Table:
        """Refuse values outside the domain, or mark them unusable."""
        if self == Domain():
            return table
        outside = (table.values < self.low) | (table.values > self.high)
        if strict and outside.any():
            column, row = np.argwhere(outside)[0]
            where = f" for {table.columns[column]!r}" * (len(table.columns) > 1)
            raise ValueError(
                f"y has {table.values[column, row]:g}{where} at "
                f"{row_label(table, row)}, outside the domain {tuple(self)}. Correct "
                "it or widen domain."
            )
        return replace(table, values=np.where(outside, np.inf, table.values))


def read_domain(domain: Any) -> Domain:
    """Check the ``domain`` parameter, in which None leaves a side open."""
    if domain is None:
        return Domain()
    if np.shape(domain) != (2,):
        raise ValueError(f"domain must be a pair, such as (0, 100); got {domain!r}.")
    low, high = domain
    ends = Domain(-np.inf if low is None else low, np.inf if high is None else high)
    for end in ends:
        check("each end of domain", end, Number(), -np.inf, np.inf)
    if ends.low >= ends.high:
        raise ValueError(f"domain must run from low to high; got {domain!r}.")
    return ends


@dataclass(frozen=True, eq=False)
class Bounds:
    """The domain, and a floor for the rows that were never negative."""

    domain: Domain
    #: Shape ``(row, 1)``. The floor is a guess about what the series means.
    floored: Array

    @classmethod
    def of(cls, values: Array, nonnegative: bool, domain: Domain) -> "Bounds":
        if nonnegative and domain.low == -np.inf:
            return cls(domain, values.min(axis=1, keepdims=True) >= 0)
        return cls.open(len(values), domain)

    @classmethod
    def open(cls, n_rows: int, domain: Domain | None = None) -> "Bounds":
        return cls(domain or Domain(), np.zeros((n_rows, 1), dtype=bool))

    @property
    def low(self) -> Array:
        return np.where(self.floored, 0.0, self.domain.low)

    def may_cut(self, row: int, fitted: Array) -> bool:
        """Tell whether a row has a stated domain, or one of these fits on its floor."""
        return self.domain != Domain() or bool((fitted == self.low[row]).any())

    def clip(self, values: Array) -> Array:
        """Bring ``(row, time)`` or ``(row, time, level)`` values within bounds."""
        low = self.low if values.ndim == 2 else self.low[..., None]
        values = np.maximum(values, low)
        return np.minimum(values, self.domain.high, out=values)
