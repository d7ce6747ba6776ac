"""A report as LaTeX. A fragment needs only booktabs, float and longtable."""

from skgrey.reports.writers.latex._document import files, render

__all__ = ["files", "render"]
