"""Rendering the tables that a fitted forecaster hands over."""

from skgrey.reports._phrases import phrase
from skgrey.reports._summary import Section, Summary

__all__ = ["Section", "Summary", "phrase"]
