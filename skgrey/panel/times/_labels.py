"""Time labels as users type them, read as integers, periods or dates."""

import re
import unicodedata
from collections import Counter

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.panel.times import _calendar as calendar
from skgrey.panel.times._codes import find_code

_YEAR = r"(?P<year>\d{4})"
_PART = r"(?P<part>\d{1,2})"

#: Each unit and a way to write it, once made plain. A space is optional.
_FORMS = [
    ("year", r"(?:FY)? (?P<year>-?\d{1,18})(?:\.0*)? (?:年[度初末底]?|财年)?"),
    ("month", rf"{_YEAR} [-/年M] {_PART} (?:月[份初末底]?)?"),
    ("month", rf"{_YEAR}\s+{_PART}月"),
    ("month", rf"{_PART}月 [-/,]? {_YEAR}"),
    ("month", rf"{_YEAR}\.(?P<part>\d\d)"),
    ("quarter", rf"{_YEAR} [-/年]? Q {_PART} (?:季度)?"),
    ("quarter", rf"{_YEAR} [-/年]? 第? {_PART} 季度?[末底]?"),
    ("quarter", rf"Q{_PART} [-/]? {_YEAR}"),
    ("half", rf"{_YEAR} [-/年]? H {_PART}"),
    ("half", rf"H{_PART} [-/]? {_YEAR}"),
    ("week", rf"{_YEAR} [-/年]? W {_PART}"),
    ("week", rf"{_YEAR} 年? 第? {_PART} 周"),
    (
        "day",
        rf"{_YEAR} [-/.年] {_PART} [-/.月] (?P<day>\d\d?)[日号]?(?P<time>[\sT].*)?",
    ),
    ("fiscal", rf"(?:FY)? {_YEAR}年? [-/至] (?P<part>\d\d|\d{{4}}) (?:[财学]?年度?)?"),
]
_PATTERNS = [(unit, re.compile(form.replace(" ", r"\s*"))) for unit, form in _FORMS]
_PERIODS = {
    "month": calendar.months,
    "quarter": calendar.quarters,
    "half": calendar.half_years,
    "week": calendar.weeks,
}
_WORDS = {"上半年": "H1", "下半年": "H2", "十一": "11", "十二": "12", "十": "10"}
_MONTHS = [
    "JAN",
    "FEB",
    "MAR",
    "APR",
    "MAY",
    "JUN",
    "JUL",
    "AUG",
    "SEP",
    "OCT",
    "NOV",
    "DEC",
]
_MONTH_NAME = re.compile(
    rf"\b({'|'.join(_MONTHS)})(?:R?UARY|CH|IL|[EYT]|UST|(?:T?EM|O)BER)?\b\.?"
)
_CHARACTERS = str.maketrans("〇零一二三四五六七八九–—~", "00123456789---")

Match = re.Match[str]


def parse_times(labels: pd.Index, name: str) -> pd.Index:
    """Turn labels as users type them into integers, periods or dates.

    Parameters
    ----------
    labels : Index
    name : str
        What to call the data in an error.

    Returns
    -------
    Index of integers, PeriodIndex or DatetimeIndex

    Examples
    --------
    >>> import pandas as pd
    >>> parse_times(pd.Index(["2023年第四季度", "2024Q1"]), "y")
    PeriodIndex(['2023Q4', '2024Q1'], dtype='period[Q-DEC]')
    >>> parse_times(pd.Index([201912, 202001]), "y")
    PeriodIndex(['2019-12', '2020-01'], dtype='period[M]')
    """
    times = read_labels(labels, name)
    code = find_code(times, name) if are_integers(times) and len(times) else None
    return code.read(times.to_numpy(np.int64)) if code else times


def read_labels(
    labels: pd.Index, name: str, yearly: bool = False, per_year: int = 1
) -> pd.Index:
    """Parse labels, but leave integers as they are.

    With ``yearly``, a lone "2011-12" is a fiscal year and not a month. With a
    ``per_year`` of 4 or 12, even 2008.0 is a quarter or a month.
    """
    labels = _unboxed(labels, per_year)
    if is_native(labels) or labels.empty:
        return labels
    units, matches = zip(*map(_match, labels), strict=True)
    if set(units) <= {"month", "fiscal"}:
        years = _numbers(matches, "year")
        several_years = np.ptp(years) > 0
        meant = yearly or several_years or "fiscal" in units
        if meant and calendar.are_fiscal(years, _numbers(matches, "part")):
            return pd.Index(years)
    usual = Counter(units).most_common(1)[0][0]
    faulty = np.array([unit != usual or unit in ("", "fiscal") for unit in units])
    if not faulty.any():
        times = _build(usual, matches)
        faulty = times.isna()
    if faulty.any():
        raise unreadable_time(labels[faulty][0], name)
    return times


def is_native(labels: pd.Index) -> bool:
    """Tell whether the labels are integers, periods or dates already.

    Examples
    --------
    >>> import pandas as pd
    >>> is_native(pd.Index([2013])), is_native(pd.Index(["2013"]))
    (True, False)
    """
    return are_integers(labels) or isinstance(labels, pd.PeriodIndex | pd.DatetimeIndex)


def are_integers(labels: pd.Index) -> bool:
    return labels.dtype.kind in "iu"


def is_untimed(labels: pd.Index) -> Array:
    """Mark the labels that are blank or in no form of a time."""
    labels = _unboxed(labels)
    if is_native(labels):
        return labels.isna()
    return np.array([not _match(label)[0] for label in labels], dtype=bool)


def plain_text(label: object) -> str:
    """Return a label in capitals, with plain characters and Arabic numerals."""
    text = str(label)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        for word, meaning in _WORDS.items():
            text = text.replace(word, meaning)
    text = text.translate(_CHARACTERS).strip().upper()
    return _MONTH_NAME.sub(lambda name: f"{_MONTHS.index(name[1]) + 1}月", text)


def unreadable_time(label: object, name: str) -> ValueError:
    return ValueError(
        f"Cannot read {str(label)!r} in the index of {name} as a time. Use one form "
        "throughout, such as 2013, '2013年', '2013Q1', '2013-01' or '2013-01-31' "
        "(pd.to_datetime converts others), and drop rows of totals or notes. Skip a "
        "title with skiprows. If time runs across the columns, transpose with .T; in "
        "a MultiIndex it comes last."
    )


def _unboxed(labels: pd.Index, per_year: int = 1) -> pd.Index:
    """Take times out of decimal years, and of object, categorical or Arrow arrays."""
    if is_native(labels):
        return labels
    if labels.dtype == float:
        periods = calendar.read_decimal_years(labels.to_numpy(), per_year)
        if periods is not None:
            return periods
    if labels.dtype.kind == "M":
        return pd.DatetimeIndex(labels.tolist())
    return pd.Index(labels.tolist(), tupleize_cols=False)


def _match(label: object) -> tuple[str, Match | None]:
    """Return a label's unit, which is empty if it has none, and its fields."""
    text = plain_text(label)
    for unit, pattern in _PATTERNS:
        if match := pattern.fullmatch(text):
            return unit, match
    return "", None


def _numbers(matches: tuple[Match, ...], field: str) -> Array:
    return np.array([int(match[field]) for match in matches], dtype=np.int64)


def _build(unit: str, matches: tuple[Match, ...]) -> pd.Index:
    if unit == "day":
        text = list(map(_iso_date, matches))
        return pd.to_datetime(text, format="ISO8601", errors="coerce")
    years = _numbers(matches, "year")
    if unit == "year":
        return pd.Index(years)
    return _PERIODS[unit](years, _numbers(matches, "part"))


def _iso_date(match: Match) -> str:
    clock = match["time"] or ""
    return f"{match['year']}-{match['part']:0>2}-{match['day']:0>2}{clock}"
