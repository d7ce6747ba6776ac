"""Fitting a table to the width of a page. Lengths are in ems of the table's font."""

import re
from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.reports.writers.cells import text_width
from skgrey.reports.writers.grid import Column, Grid, groups, to_grid

#: The text block of an A4 page, in type of 9 points.
PAGE_WIDTH = 51
#: The space between two columns.
PADDING = 1.0
#: A table with more rows may break across pages.
PAGE_ROWS = 25
#: Text wraps rather than make a crowded column wider than this.
WIDEST_TEXT = 12


class Part(NamedTuple):
    """As much of a table as fits across the page, and the width of each column."""

    grid: Grid
    widths: Array


def split(table: pd.DataFrame) -> list[Part]:
    """Cut a table into parts of similar width, each with the row labels."""
    grid = to_grid(table).without_repeats()
    label_widths = _widths(grid.labels)
    room = max(PAGE_WIDTH - label_widths[0].sum(), WIDEST_TEXT)
    runs = _unbroken_runs(grid.data, room)
    needs = [_widths(run)[0].sum() for run in runs]
    parts = []
    for chosen in _balanced(needs, room):
        data = [column for position in chosen for column in runs[position]]
        least, ideal = np.hstack([label_widths, _widths(data)])
        parts.append(Part(Grid(grid.labels, data), _fitted(least, ideal)))
    return parts


def _unbroken_runs(columns: list[Column], room: float) -> list[list[Column]]:
    """Keep a group of columns together, unless it is wider than the page."""
    runs = []
    for run in groups(columns):
        fits = _widths(run)[0].sum() <= room
        runs += [run] if fits else [[column] for column in run]
    return runs


def _balanced(needs: list[float], room: float) -> list[list[int]]:
    """Share the runs among the fewest parts, so that the last is no mere remnant."""
    fullest = _packed(needs, room)
    for narrower in range(ceil(sum(needs) / len(fullest)), ceil(room)):
        parts = _packed(needs, narrower)
        if len(parts) == len(fullest):
            return parts
    return fullest


def _packed(needs: list[float], room: float) -> list[list[int]]:
    parts: list[list[int]] = [[]]
    used = 0.0
    for position, need in enumerate(needs):
        if used and used + need > room:
            parts.append([])
            used = 0.0
        parts[-1].append(position)
        used += need
    return parts


def _widths(columns: list[Column]) -> Array:
    """Return the least width of each column, and below it that without wrapping."""
    blocks = [np.empty((2, 0))]
    for run in groups(columns):
        own = np.column_stack([_column_widths(column) for column in run]) + PADDING
        lacking = _heading_widths(run[0].group) + PADDING - own.sum(axis=1)
        blocks.append(own + np.maximum(lacking, 0)[:, None] / len(run))
    return np.hstack(blocks)


def _column_widths(column: Column) -> Array:
    cells = [min(column.width, WIDEST_TEXT), column.width]
    return np.maximum(cells, _heading_widths(column.heading))


def _heading_widths(heading: str) -> Array:
    """A heading may wrap into about two lines, but not inside a Latin word."""
    whole = text_width(heading)
    words = re.findall("[!-~]+", heading)
    least = max([ceil(whole / 2), *map(text_width, words)])
    return np.array([min(least, whole, WIDEST_TEXT), whole])


def _fitted(least: Array, ideal: Array) -> Array:
    if ideal.sum() <= PAGE_WIDTH:
        return ideal
    if least.sum() >= PAGE_WIDTH:
        return least * PAGE_WIDTH / least.sum()
    # Those that lack little get all of it, and the others share the rest alike.
    lacking = ideal - least
    caps = np.append(0, np.unique(lacking))
    totals = [np.minimum(lacking, cap).sum() for cap in caps]
    cap = np.interp(PAGE_WIDTH - least.sum(), totals, caps)
    return least + np.minimum(lacking, cap)
