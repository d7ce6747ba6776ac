"""From the user's containers to equal-length batches of series, and back."""

from skgrey.panel._axes import OFF_GRID, DateAxis, PeriodAxis, TimeAxis
from skgrey.panel._batch import Batch
from skgrey.panel._columnar import columns_to_pandas, is_columnar
from skgrey.panel._containers import Container, as_frame, to_frame
from skgrey.panel._data import read_data, read_more, read_series
from skgrey.panel._labels import is_native, is_untimed, parse_times
from skgrey.panel._panel import Panel
from skgrey.panel._reading import read_table
from skgrey.panel._row_numbers import check_row_order
from skgrey.panel._table import Table
from skgrey.panel._times import read_times, time_axis
from skgrey.panel._values import plain, read_values

__all__ = [
    "OFF_GRID",
    "Batch",
    "Container",
    "DateAxis",
    "Panel",
    "PeriodAxis",
    "Table",
    "TimeAxis",
    "as_frame",
    "check_row_order",
    "columns_to_pandas",
    "is_columnar",
    "is_native",
    "is_untimed",
    "parse_times",
    "plain",
    "read_data",
    "read_more",
    "read_series",
    "read_table",
    "read_times",
    "read_values",
    "time_axis",
    "to_frame",
]
