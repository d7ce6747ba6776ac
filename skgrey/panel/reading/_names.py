"""What the name of a column or an index level says about it."""

import re
from collections.abc import Hashable

_YEARS = {"year", "years", "yr", "年", "年份", "年度"}
_DATES = {"date", "日期"}
#: The parts of a year, by the way that each follows "2013年" in a label.
_PARTS = {
    "H{}": {"half", "half year", "semester", "半年", "半年度"},
    "Q{}": {"quarter", "qtr", "q", "季", "季度"},
    "{}月": {"month", "mon", "月", "月份", "月度"},
    "W{}": {"week", "周", "周次"},
}
_DAYS = {"day", "日"}
_STEPS = {"time", "t", "period", "datetime", "timestamp", "ds", "时间", "时期", "期数"}
#: These count time within a series whose id is a year.
_DURATIONS = {"age", "step", "k", "lag", "hour", "timepoints", "年龄", "期"}
_COUNTERS = {"rownames", "row names", "unnamed: 0", "序号"}
_ENDS_IN_TIME = re.compile(r".*(?: year| date| time| period|年份|年度|日期|时间|年月)")

#: Names that can only mean time.
CALENDAR_NAMES = _YEARS | _DATES
#: Names that mean time unless the cells say otherwise: "time" may be a duration.
TIME_NAMES = CALENDAR_NAMES.union(_STEPS, _DAYS, *_PARTS.values()) - {"q"}


def is_year(name: Hashable) -> bool:
    return _tidy(name) in _YEARS


def is_day(name: Hashable) -> bool:
    return _tidy(name) in _DAYS


def is_period(name: Hashable) -> bool:
    """Tell whether a name could mean any part of a year."""
    return _tidy(name) in {"period", "时期"}


def is_calendar(name: Hashable) -> bool:
    return _tidy(name) in CALENDAR_NAMES


def is_time(name: Hashable) -> bool:
    text = _tidy(name)
    return text in TIME_NAMES or bool(_ENDS_IN_TIME.fullmatch(text))


def counts_rows(name: Hashable) -> bool:
    """Tell whether a column of this name numbers the rows, as exports often do."""
    return _tidy(name) in _COUNTERS


def counts_time(name: Hashable) -> bool:
    """Tell whether an index level of this name is a time or an age."""
    return is_time(name) or not _DURATIONS.isdisjoint(_tidy(name).split())


def part_format(name: Hashable) -> str | None:
    """Return how to write the part of a year that has this name, if it is one."""
    text = _tidy(name)
    return next((form for form, names in _PARTS.items() if text in names), None)


def _tidy(name: Hashable) -> str:
    return str(name).replace("_", " ").strip("\ufeff \t\xa0\u3000").lower()
