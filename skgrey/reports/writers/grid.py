"""A table as every format lays it out: headings, row labels and columns of text."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from numbers import Real
from typing import NamedTuple

import numpy as np
import pandas as pd

from skgrey.reports.writers.cells import (
    MINUS,
    cell_text,
    column_decimals,
    label_text,
    text_width,
)


@dataclass(frozen=True, eq=False)
class Column:
    #: The heading that it shares with its neighbours, if any.
    group: str
    heading: str
    values: list[object]
    decimals: int | None

    @cached_property
    def cells(self) -> list[str]:
        return [cell_text(value, self.decimals) for value in self.values]

    @cached_property
    def typeset(self) -> list[str]:
        """The cells, with true minus signs in numbers."""
        return [
            cell.replace("-", MINUS) if isinstance(value, Real) else cell
            for value, cell in zip(self.values, self.cells, strict=True)
        ]

    @cached_property
    def width(self) -> float:
        """Of the widest cell, in ems."""
        return max(map(text_width, set(self.cells)), default=0)

    @cached_property
    def is_numeric(self) -> bool:
        return all(isinstance(value, Real) for value in self.values)


class HeaderCell(NamedTuple):
    text: str
    #: The position of its first column.
    start: int
    n_columns: int = 1
    #: 0 marks a place that the cell above it covers.
    n_rows: int = 1


@dataclass(frozen=True, eq=False)
class Grid:
    labels: list[Column]
    data: list[Column]

    @property
    def columns(self) -> list[Column]:
        return self.labels + self.data

    @property
    def n_rows(self) -> int:
        return len(self.labels[0].values)

    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*(column.cells for column in self.columns), strict=True)

    def header(self) -> list[list[HeaderCell]]:
        """Return one row of headings, or two if any columns are grouped."""
        columns = self.columns
        if not any(column.group for column in columns):
            return [[HeaderCell(own.heading, i) for i, own in enumerate(columns)]]
        upper = []
        lower: list[HeaderCell] = []
        for run in groups(columns):
            start = len(lower)
            if run[0].group:
                upper.append(HeaderCell(run[0].group, start, len(run)))
                lower += [HeaderCell(c.heading, i) for i, c in enumerate(run, start)]
            else:
                upper.append(HeaderCell(run[0].heading, start, n_rows=2))
                lower.append(HeaderCell("", start, n_rows=0))
        return [upper, lower]

    def without_repeats(self) -> "Grid":
        """Show each outer row label only where it changes."""
        *outer, innermost = self.labels
        is_new = np.arange(self.n_rows) == 0
        labels = []
        for column in outer:
            cells = np.array(column.cells, dtype=object)
            is_new[1:] |= cells[1:] != cells[:-1]
            labels.append(replace(column, values=np.where(is_new, cells, "").tolist()))
        return Grid([*labels, innermost], self.data)


def groups(columns: list[Column]) -> list[list[Column]]:
    """Return the runs of columns under one heading; any other column is by itself."""
    return [list(run) for _, run in groupby(columns, lambda own: own.group or own)]


def to_grid(table: pd.DataFrame, max_rows: int | None = None) -> Grid:
    """Lay a table out, with dots for its middle rows if it exceeds ``max_rows``."""
    if max_rows is not None and len(table) > max_rows:
        half = max_rows // 2
        ends = to_grid(table.iloc[np.r_[:half, -half:0]])
        for column in ends.columns:
            column.values.insert(half, "...")
        return ends
    index = table.index
    levels = [pd.Series(index.get_level_values(i)) for i in range(index.nlevels)]
    names = [("", "" if name is None else label_text(name)) for name in index.names]
    headings = [_heading(label, table.columns.nlevels) for label in table.columns]
    data = [column for _, column in table.items()]
    return Grid(_columns(names, levels), _columns(headings, data))


def _heading(label: Hashable, n_levels: int) -> tuple[str, str]:
    """Return a column's group and its own heading."""
    if n_levels == 1 or not isinstance(label, tuple):
        return "", label_text(label)
    *outer, own = [level for level in label if level != ""] or [""]
    return label_text(tuple(outer)), label_text(own)


def _columns(headings: list[tuple[str, str]], data: list[pd.Series]) -> list[Column]:
    # The unit may stand in either level: "Error (%)" over "Fit" and "Test".
    units = [
        heading + "%" * ("(%)" in group or "（%）" in group)
        for group, heading in headings
    ]
    decimals = column_decimals(units, data)
    return [
        Column(*heading, _values(column), places)
        for heading, column, places in zip(headings, data, decimals, strict=True)
    ]


def _values(column: pd.Series) -> list[object]:
    if column.dtype.kind == "M" or isinstance(column.dtype, pd.PeriodDtype):
        return column.astype(str).where(column.notna(), "").tolist()
    return column.tolist()


def n_columns(table: pd.DataFrame) -> int:
    """Count a table's columns with those of its row labels, without laying it out."""
    return table.index.nlevels + table.shape[1]
