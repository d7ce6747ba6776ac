"""Telling the columns that label the rows from those that are criteria."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from skgrey.exceptions import DataTypeError
from skgrey.panel import is_calendar, is_time, is_untimed, is_year, part_format, plain

#: Headings of serial numbers and codes, whatever their cells hold.
_SERIAL = re.compile(
    r"(.*[^a-z])?(?<!of )(id|code)|n[or]\.|.*[ .]n[or]\.?|.*#|s/n"
    r"|row ?(names?|number|nr)|unnamed: 0"
    r"|serial( no\.?| number)?|.*(序号|编号|代码|编码|学号|工号)"
)
#: These may head a criterion too: NO is a pollutant.
_MAYBE_SERIAL = re.compile(r"n[or]|sn|index|row|(.* )?number|序")
#: An earlier result, in which less is better.
_RANK = re.compile(r"(.* )?rank(ing)?( .*)?|.*(排名|名次|位次).*")
#: Headings of names, which may repeat or stand beside other names.
_NAME = re.compile(
    r"(.* )?name|supplier|vendor|company|alternative|region|country|state"
    r"|province|city|.*(名称|姓名)|供应商|企业|公司|单位|方案|地区|区域|国家|省份?|城市"
)
#: A cell such as "95%", "$12" or "3 days" is a number in need of tidying.
_QUANTITY = re.compile(r"\s*[-+−<>≤≥~约$¥￥€£]*\s*\.?\d")
_SAMPLE_ROWS = 100
_YEARS = 1900, 2100
_SMALLEST_DATE = 1000
_MOST_WEEKS = 53


def label_columns(frame: pd.DataFrame, criteria: list[Hashable]) -> list[Hashable]:
    """Return the columns of ids, names and times, apart from the known criteria."""
    known = set(criteria)
    has_years = any(map(is_year, frame.columns))
    return [
        heading
        for heading, cells in frame.items()
        if heading not in known
        and (
            _holds_serials(cells)
            or _holds_names(cells)
            or holds_times(cells)
            or (has_years and _holds_parts_of_year(cells))
        )
    ]


def check_rows_are_named(labels: pd.DataFrame) -> None:
    """Refuse a row without a name among named ones, as totals and units often are."""
    named = labels.notna().any(axis=1).to_numpy()
    if named.any() and not named.all():
        raise ValueError(
            f"The row {plain(labels.index[named.argmin()])!r} of X is blank in "
            f"{labels.columns.tolist()}, which label the rows. Name it, or drop it if "
            "it is empty or holds totals, units or notes."
        )


def check_labels(labels: pd.DataFrame) -> None:
    """Refuse text or years that name no row, and so may be meant as a criterion."""
    keys = _keys(labels)
    for heading in reversed(keys):
        cells = labels[heading]
        if _is_name(heading) or cells.nunique() <= 1:
            continue
        others = [key for key in keys if key != heading]
        if _are_distinct(labels, keys) and not _are_distinct(labels, others):
            continue
        remedy = "rename it" if cells.dtype.kind in "iuf" else "code it as numbers"
        raise DataTypeError(
            f"The column {plain(heading)!r} of X holds text or times, such as "
            f"{plain(cells.dropna().iloc[0])!r}, but is not what tells the rows apart. "
            f"If it is a criterion, {remedy}. Otherwise drop it, or move it into the "
            "index with set_index."
        )


def row_labels(labels: pd.DataFrame) -> pd.Index:
    """Label the rows by their names and times, and by their ids if those fall short."""
    keys = _keys(labels)
    if not _are_distinct(labels, keys):
        keys = list(labels.columns)
    if not keys:
        return labels.index
    return labels.set_index(keys, append=_names_rows(labels.index)).index


def counts_rows(cells: pd.Series) -> bool:
    """Tell whether a column rises by one in every row."""
    if cells.dtype.kind not in "iuf" or cells.hasnans or len(cells) < 2:
        return False
    return bool((np.diff(cells) == 1).all())


def _keys(labels: pd.DataFrame) -> list[Hashable]:
    return [heading for heading in labels.columns if not _is_serial(heading)]


def _are_distinct(labels: pd.DataFrame, keys: list[Hashable]) -> bool:
    table = labels[keys]
    if _names_rows(labels.index):
        table = table.reset_index(allow_duplicates=True)
    return not table.empty and not table.duplicated().any()


def _names_rows(index: pd.Index) -> bool:
    is_count = index.name is None or _is_serial(index.name)
    return not (is_count and index.dtype.kind in "iu")


def _is_serial(heading: Hashable) -> bool:
    words = _words(heading)
    return any(form.fullmatch(words) for form in (_SERIAL, _MAYBE_SERIAL, _RANK))


def _is_name(heading: Hashable) -> bool:
    return bool(_NAME.fullmatch(_words(heading)))


def _words(heading: Hashable) -> str:
    """Return a heading in lower case, with SupplierID as two words and 序 号 as one."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", str(heading))
    return re.sub(r"\s+(?=[\u4e00-\u9fff])|\ufeff", "", text).strip().lower()


def _is_text(cells: pd.Series) -> bool:
    sample = cells.dropna().iloc[:_SAMPLE_ROWS].tolist()
    return any(isinstance(cell, str) for cell in sample)


def _holds_serials(cells: pd.Series) -> bool:
    words = _words(cells.name)
    if _SERIAL.fullmatch(words):
        return True
    if _RANK.fullmatch(words):
        places = pd.to_numeric(cells, errors="coerce").dropna()
        return bool(1 <= places.min() <= len(cells) and not (places % 0.5).any())
    return bool(_MAYBE_SERIAL.fullmatch(words)) and _numbers_rows(cells)


def _numbers_rows(cells: pd.Series) -> bool:
    """Tell whether the cells could be row numbers, even after a sort or a filter."""
    numbers = pd.to_numeric(cells, errors="coerce").dropna()
    if numbers.empty or not numbers.is_unique or (numbers % 1).any():
        return False
    is_dense = 0 <= numbers.min() <= len(cells) and numbers.max() <= 5 * len(cells)
    return bool(is_dense) or counts_rows(cells)


def _holds_names(cells: pd.Series) -> bool:
    if not _is_text(cells):
        return _is_name(cells.name) and _numbers_rows(cells)
    sample = cells.dropna().iloc[:_SAMPLE_ROWS].tolist()
    n_numbers = sum(bool(_QUANTITY.match(str(cell))) for cell in sample)
    return _is_name(cells.name) or n_numbers < len(sample) / 2


def _holds_parts_of_year(cells: pd.Series) -> bool:
    is_part = is_time(cells.name) and part_format(cells.name) is not None
    return is_part and bool(cells.isin(range(1, _MOST_WEEKS + 1)).all())


def holds_times(cells: pd.Series) -> bool:
    """Tell whether a column holds years or dates."""
    if cells.dtype.kind == "M" or isinstance(cells.dtype, pd.PeriodDtype):
        return True
    sample = cells.dropna().iloc[:_SAMPLE_ROWS]
    if sample.empty or not is_time(cells.name):
        return False
    # "Delivery time" and "years" may be durations, so the cells have to agree.
    numbers = pd.to_numeric(sample.astype(str), errors="coerce").dropna()
    if numbers.empty:
        starts_with_year = sample.astype(str).str.match(r"\D*\d{4}").mean() > 0.5
        return bool(starts_with_year and is_untimed(pd.Index(sample)).mean() < 0.5)
    if is_calendar(cells.name):
        return bool(numbers.min() >= _SMALLEST_DATE) or _are_scaled_years(numbers)
    return bool(numbers.between(*_YEARS).all())


def _are_scaled_years(numbers: pd.Series) -> bool:
    """Tell whether a scaler has left equal, fractional steps from 0 or below."""
    steps = np.diff(np.unique(numbers))
    is_even = len(steps) > 1 and np.allclose(steps, steps[0])
    return bool(is_even and steps[0] % 1 and numbers.min() <= 0)
