"""The seasonal cycles of the calendar's steps."""

import pandas as pd
from pandas import offsets

_MONTHLY = (
    offsets.MonthBegin,
    offsets.MonthEnd,
    offsets.BusinessMonthBegin,
    offsets.BusinessMonthEnd,
)
_QUARTERLY = (
    offsets.QuarterBegin,
    offsets.QuarterEnd,
    offsets.BQuarterBegin,
    offsets.BQuarterEnd,
)
#: Kinds of step, and how many of them make the calendar's main cycle.
_CYCLES = [
    (_MONTHLY, 12),
    (_QUARTERLY, 4),
    (offsets.Week, 52),
    (offsets.Day, 7),
    (offsets.Hour, 24),
    (offsets.Minute, 24 * 60),
]
_CYCLES_BY_KEYWORD = {"months": 12, "weeks": 52, "days": 7, "hours": 24}


def season_of(offset: pd.DateOffset) -> int:
    """Return how many of these steps make a cycle, or 1 if no whole number does."""
    cycle, multiple = _cycle(offset)
    if cycle in (24, 24 * 60) and multiple % cycle == 0:  # days, written in hours
        multiple //= cycle
        cycle = 7
    if cycle == 7 and multiple % 7 == 0:  # weeks, written in days
        cycle = 52
        multiple //= 7
    return cycle // multiple if cycle % multiple == 0 else 1


def _cycle(offset: pd.DateOffset) -> tuple[int, int]:
    """Return the units in a cycle, and the units in the offset."""
    if isinstance(offset, offsets.CustomBusinessDay):
        return int(offset.calendar.weekmask.sum()), offset.n
    if isinstance(offset, offsets.BusinessDay):
        return 5, offset.n
    for kinds, cycle in _CYCLES:
        if isinstance(offset, kinds):
            return cycle, offset.n
    for keyword, cycle in _CYCLES_BY_KEYWORD.items():
        if offset.kwds.keys() == {keyword}:
            return cycle, offset.n * offset.kwds[keyword]
    return 1, 1
