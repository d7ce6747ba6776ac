"""Reports, from the typed results of a fitted forecaster."""

from skgrey.reports._notes import warning_text
from skgrey.reports._section import Section
from skgrey.reports._summarise import summarise
from skgrey.reports._summary import Summary
from skgrey.reports.phrases import phrase
from skgrey.reports.writers.cells import label_text

__all__ = [
    "Section",
    "Summary",
    "label_text",
    "phrase",
    "summarise",
    "warning_text",
]
