"""From the user's containers to equal-length batches of series, and back."""

from skgrey.panel._batch import Batch
from skgrey.panel._pairs import Pairs, check_pairs, row_label
from skgrey.panel._panel import Panel
from skgrey.panel._series import (
    find_series,
    label_points,
    series_key,
    series_keys,
    series_name,
)
from skgrey.panel._source import Source
from skgrey.panel._spacing import check_spacing
from skgrey.panel._table import Table, plain
from skgrey.panel.reading._columnar import columns_to_pandas, is_columnar
from skgrey.panel.reading._containers import Container, as_frame, to_frame
from skgrey.panel.reading._data import read_data, read_more, read_series
from skgrey.panel.reading._layout import check_distinct_columns, check_no_row_counter
from skgrey.panel.reading._names import is_calendar, is_time, is_year, part_format
from skgrey.panel.reading._reading import read_table
from skgrey.panel.reading._row_numbers import check_row_order
from skgrey.panel.reading._suspects import warn_of_blank_codes
from skgrey.panel.reading._values import read_values
from skgrey.panel.times._axes import OFF_GRID, DateAxis, PeriodAxis, TimeAxis
from skgrey.panel.times._calendar import are_years, read_decimal_years
from skgrey.panel.times._labels import is_native, is_untimed, parse_times
from skgrey.panel.times._times import read_times, time_axis

__all__ = [
    "OFF_GRID",
    "Batch",
    "Container",
    "DateAxis",
    "Pairs",
    "Panel",
    "PeriodAxis",
    "Source",
    "Table",
    "TimeAxis",
    "are_years",
    "as_frame",
    "check_distinct_columns",
    "check_no_row_counter",
    "check_pairs",
    "check_row_order",
    "check_spacing",
    "columns_to_pandas",
    "find_series",
    "is_calendar",
    "is_columnar",
    "is_native",
    "is_time",
    "is_untimed",
    "is_year",
    "label_points",
    "parse_times",
    "part_format",
    "plain",
    "read_data",
    "read_decimal_years",
    "read_more",
    "read_series",
    "read_table",
    "read_times",
    "read_values",
    "row_label",
    "series_key",
    "series_keys",
    "series_name",
    "time_axis",
    "to_frame",
    "warn_of_blank_codes",
]
