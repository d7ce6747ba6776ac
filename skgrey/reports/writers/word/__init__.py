"""A report as a Word document.

Its XML is written as text and then parsed, because python-docx takes quadratic time to
fill a table. Word insists on the schema's order of elements, so keep that order.
"""

from skgrey.reports.writers.word._document import render

__all__ = ["render"]
