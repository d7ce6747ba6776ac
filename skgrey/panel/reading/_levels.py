"""A time that is spread over index levels, such as a year and a quarter."""

import re

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel.reading import _names as names
from skgrey.panel.times._calendar import EARLIEST_YEAR, FIRST_YEAR, are_years
from skgrey.panel.times._labels import plain_text

_NUMBER = re.compile(r"(\d{1,2})(?:\.0)?")
_NAMED_PART = re.compile(r"[QHW]\d\d?|第?\d\d?(?:季度?|月份?|周)")
_WHOLE_YEAR = re.compile(r"(\d{4})(?:\.0)?\s*(?:年度?)?")
_PER_YEAR = {"H{}": 2, "Q{}": 4, "{}月": 12, "W{}": 53}
_WHOLE_CYCLES = list(range(1, 5)), list(range(1, 13))
_SAMPLE = 60


def join_time_levels(frame: pd.DataFrame) -> pd.DataFrame:
    """Make one time level of a year and its half, quarter, month, week or day."""
    index = frame.index
    n_levels = _count_time_levels(index)
    if n_levels == 1:
        return frame
    rows = np.column_stack(index.codes[-n_levels:])
    distinct, positions = np.unique(rows, axis=0, return_inverse=True)
    labels = [_join(index, codes) for codes in distinct]
    times = pd.Index(labels, name=index.names[-1])[positions.ravel()]
    ids = [index.get_level_values(i) for i in range(index.nlevels - n_levels)]
    return frame.set_axis(pd.MultiIndex.from_arrays([*ids, times]) if ids else times)


def _count_time_levels(index: pd.Index) -> int:
    if index.nlevels > 2 and names.is_day(index.names[-1]) and _splits_year(index, -2):
        return 3
    return 2 if index.nlevels > 1 and _splits_year(index, -1) else 1


def _splits_year(index: pd.MultiIndex, level: int) -> bool:
    """Tell whether a level holds parts of the years in the level before it."""
    if not _holds_years(index.levels[level - 1]):
        return False
    parts = [plain_text(part) for part in index.levels[level][:_SAMPLE]]
    # One is not enough: MAR is a month, and the code of Morocco too.
    if 2 * sum(map(bool, map(_NAMED_PART.fullmatch, parts))) >= len(parts):
        return True
    form = names.part_format(index.names[level])
    numbers = [int(match[1]) for match in map(_NUMBER.fullmatch, parts) if match]
    if names.is_period(index.names[level]) and numbers in _WHOLE_CYCLES:
        raise ValueError(
            f"The index level {index.names[level]!r} runs from 1 to {numbers[-1]} in "
            "each year. Name it 'quarter' or 'month' if it is that, or 'step' if each "
            "year is a series of its own."
        )
    if form is None or not numbers:
        return False
    # Months from 0, or well past 12, are ages. A single stray one is a slip.
    beyond = sum(number > _PER_YEAR[form] for number in numbers)
    return min(numbers) > 0 and beyond <= 1


def _holds_years(level: pd.Index) -> bool:
    if level.name is not None and not names.is_year(level.name):
        return False  # an id, such as a cohort
    matches = (_WHOLE_YEAR.fullmatch(plain_text(label)) for label in level[:3])
    years = np.array([int(match[1]) for match in matches if match])
    return are_years(years, FIRST_YEAR if level.name is None else EARLIEST_YEAR)


def _join(index: pd.MultiIndex, codes: Array) -> str | None:
    """Write one time as a user would, for the parser of labels to read."""
    if (codes < 0).any():
        return None
    levels = range(-len(codes), 0)
    year, part, *day = (plain_text(index.levels[i][codes[i]]) for i in levels)
    form = names.part_format(index.names[levels[1]])
    if whole := _WHOLE_YEAR.fullmatch(year):
        year = whole[1]
    if form and (number := _NUMBER.fullmatch(part)):
        part = form.format(number[1])
    return f"{year}年{part}" + "".join(text.removesuffix(".0") for text in day)
