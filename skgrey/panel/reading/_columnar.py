"""polars and Arrow tables, which keep their ids and times in columns."""

from dataclasses import dataclass
from typing import Literal, Self, cast

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
from narwhals.dependencies import get_pyarrow

from skgrey._typing import Array
from skgrey.panel.reading import _names as names
from skgrey.panel.reading._layout import holds_times
from skgrey.panel.times._labels import is_untimed

Backend = Literal["polars", "pyarrow"]

#: sktime writes each level of a pandas index to a column with this prefix.
_INDEX_PREFIX = "__index__"
_SAMPLE_ROWS = 100


def is_columnar(data: object) -> bool:
    """Tell whether the data is a table or a column of polars or Arrow.

    Examples
    --------
    >>> is_columnar([1, 2, 3])
    False
    """
    return _wrap(data) is not None


def columns_to_pandas(data: object) -> pd.DataFrame:
    """Convert a polars or Arrow table column for column, leaving the index alone."""
    wrapped = _wrap(data)
    if isinstance(wrapped, nw.Series):
        return _to_pandas(wrapped).to_frame(wrapped.name or 0)
    assert wrapped is not None
    native = wrapped.to_native()
    if getattr(native.schema, "pandas_metadata", None):
        # Only this conversion restores the periods and the index that pandas stored.
        return native.to_pandas(date_as_object=False)
    return pd.DataFrame({name: _to_pandas(wrapped[name]) for name in wrapped.columns})


def columnar_to_frame(data: object) -> pd.DataFrame:
    """Convert a polars or Arrow table, with its ids and its time as the index."""
    frame, keys = _with_keys(columns_to_pandas(data))
    if not keys:
        return frame
    return frame.set_index(keys).rename_axis(index=list(map(_level_name, keys)))


@dataclass(frozen=True)
class Columnar:
    """What it takes to answer in the kind of a polars or Arrow container."""

    backend: Backend
    #: The columns that hold ids and time.
    keys: list[str]
    #: Those of them that hold dates without a time of day.
    dates: list[str]
    flat: bool
    name: str | None

    @classmethod
    def of(cls, data: object) -> Self | None:
        """Describe a container, or return None if it is of another library."""
        wrapped = _wrap(data)
        if wrapped is None:
            return None
        backend = cast(Backend, wrapped.implementation.value)
        if isinstance(wrapped, nw.Series):
            name = wrapped.name or None
            return cls(backend, [], [], flat=True, name=name)
        _, keys = _with_keys(columns_to_pandas(data))
        dates = [key for key in keys if wrapped.schema.get(key) == nw.Date]
        return cls(backend, keys, dates, flat=False, name=None)

    def restore(self, frame: pd.DataFrame) -> object:
        """Return a frame in this kind, with its index as the first columns."""
        index = frame.index
        # A year and its quarter were two columns, and are one level by now.
        keys = [*self.keys[: index.nlevels - 1], *self.keys[-1:]]
        columns = {
            key: self._key_column(key, index.get_level_values(level))
            for level, key in enumerate(keys)
        }
        for label, column in frame.items():
            columns[str(label)] = self._series(column.to_numpy())
        table = nw.from_dict(columns, backend=self.backend)
        if self.flat and len(columns) == 1:
            return table[:, 0].alias(self.name or "").to_native()
        return table.to_native()

    def _key_column(self, key: str, labels: pd.Index) -> nw.Series:
        if isinstance(labels, pd.PeriodIndex):
            # Neither library has periods, so write what can be read again.
            if isinstance(labels.freq, pd.offsets.Week):
                labels = labels.end_time.strftime("%G-W%V")
            else:
                labels = labels.astype(str)
        if not isinstance(labels, pd.DatetimeIndex):
            text = labels.dtype.kind == "O"
            return self._series(labels.tolist() if text else labels.to_numpy())
        zone = labels.tz
        naive = labels if zone is None else labels.tz_convert(None)
        unit = "ms" if labels.unit == "s" else labels.unit  # polars has no seconds
        column = self._series(naive.as_unit(unit).to_numpy())
        if zone is not None:
            return column.dt.replace_time_zone("UTC").dt.convert_time_zone(str(zone))
        return column.cast(nw.Date) if key in self.dates else column

    def _series(self, cells: Array | list[object]) -> nw.Series:
        return nw.new_series("", cells, backend=self.backend)


def _wrap(data: object) -> nw.DataFrame | nw.Series | None:
    if isinstance(data, pd.Series | pd.DataFrame | np.ndarray | list | tuple):
        return None
    pyarrow = get_pyarrow()
    if pyarrow and isinstance(data, pyarrow.Array):
        data = pyarrow.chunked_array([data])
    wrapped = nw.from_native(  # type: ignore[call-overload]
        data, eager_only=True, allow_series=True, pass_through=True
    )
    return wrapped if isinstance(wrapped, nw.DataFrame | nw.Series) else None


def _to_pandas(column: nw.Series) -> pd.Series:
    """Convert through NumPy, since polars' own conversion needs pyarrow."""
    dtype = column.dtype
    if dtype in (nw.Decimal, nw.Boolean):
        column = column.cast(nw.Float64)
    elif dtype in (nw.Categorical, nw.Enum):
        column = column.cast(nw.String)
    converted = pd.Series(column.to_numpy())
    if zone := getattr(dtype, "time_zone", None):
        return converted.dt.tz_localize("UTC").dt.tz_convert(zone)
    return converted


def _level_name(column: str) -> str | None:
    name = column.removeprefix(_INDEX_PREFIX)
    # sktime numbers the levels that had no name.
    return None if name != column and name.isdigit() else name


def _with_keys(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Move an index that Arrow kept for pandas into columns, and name the keys."""
    index = frame.index
    if index.names == [None] and index.equals(pd.RangeIndex(len(index))):
        return frame, _key_columns(frame)
    has_time_column = frame.shape[1] > 1 and _time_columns(frame, [])
    flat = frame.reset_index(drop=bool(has_time_column) and index.names == [None])
    if has_time_column:
        return flat, _key_columns(flat)
    return flat, flat.columns[: index.nlevels].tolist()


def _key_columns(frame: pd.DataFrame) -> list[str]:
    """Return the columns that hold ids, followed by those that hold time."""
    if frame.shape[1] == 1:
        return []
    marked = [name for name in frame.columns if name.startswith(_INDEX_PREFIX)]
    if marked:
        return marked
    text = [name for name, dtype in frame.dtypes.items() if dtype.kind == "O"]
    times = _time_columns(frame, text)
    others = [name for name in text if name not in times and frame[name].notna().any()]
    return [*_id_columns(frame, others, times), *times]


def _time_columns(frame: pd.DataFrame, text: list[str]) -> list[str]:
    dates = [name for name, dtype in frame.dtypes.items() if dtype.kind == "M"]
    named = [name for name in frame.columns if names.is_time(name)]
    if dates:
        return [next((name for name in dates if name in named), dates[0])]
    for name in filter(names.is_calendar, named):
        return [name, *_parts_of_year(named)] if names.is_year(name) else [name]
    for name in named:
        # Fractions under a name such as "time" are a duration.
        if frame[name].dtype.kind != "f" or holds_times(frame[name]):
            return [name]
    return [name for name in text if _spells_times(frame[name])][:1]


def _parts_of_year(named: list[str]) -> list[str]:
    parts = [name for name in named if names.part_format(name)][:1]
    days = [name for name in named if names.is_day(name)][:1]
    return parts + days if parts else []


def _id_columns(frame: pd.DataFrame, text: list[str], times: list[str]) -> list[str]:
    """Tell ids from values that a stray dash or comma has turned into text."""
    ids = [name for name in text if not _spells_numbers(frame[name])]
    for name in text:
        if name in ids or not times:
            continue
        one_code = len(frame) > 1 and frame[name].nunique(dropna=False) == 1
        if one_code or frame.duplicated([*ids, *times]).any():
            ids.append(name)
    return [name for name in text if name in ids]


def _spells_numbers(column: pd.Series) -> bool:
    cells = column.dropna().iloc[:_SAMPLE_ROWS].astype(str)
    return bool(cells.str.fullmatch(r"\s*[-+−]?[\d,. ]*\d%?\s*").mean() >= 0.5)


def _spells_times(column: pd.Series) -> bool:
    cells = pd.Index(column.dropna().iloc[:_SAMPLE_ROWS])
    if cells.empty or _spells_numbers(column):
        return False
    return bool(is_untimed(cells).mean() < 0.5)
