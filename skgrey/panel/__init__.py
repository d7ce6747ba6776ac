"""From pandas to equal-length batches of series, and back."""

from skgrey.panel._batch import Batch
from skgrey.panel._containers import Container, read_data, read_more, to_frame
from skgrey.panel._panel import Panel
from skgrey.panel._table import Table, read_table
from skgrey.panel._time import TimeAxis, parse_times, time_axis
from skgrey.panel._values import as_frame, read_values

__all__ = [
    "Batch",
    "Container",
    "Panel",
    "Table",
    "TimeAxis",
    "as_frame",
    "parse_times",
    "read_data",
    "read_more",
    "read_table",
    "read_values",
    "time_axis",
    "to_frame",
]
