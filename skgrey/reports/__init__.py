"""Rendering the tables that a fitted forecaster hands over."""

from skgrey.reports._phrases import phrase
from skgrey.reports._section import Section
from skgrey.reports._summary import Summary
from skgrey.reports.writers.cells import label_text

__all__ = ["Section", "Summary", "label_text", "phrase"]
