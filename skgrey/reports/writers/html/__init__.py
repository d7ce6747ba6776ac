"""A report as HTML."""

from skgrey.reports.writers.html._document import page, render

__all__ = ["page", "render"]
