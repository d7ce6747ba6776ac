"""The sections of a report, each made from typed results."""

from skgrey.reports.sections._criteria import (
    class_names,
    clustering_sections,
    ranking_sections,
)
from skgrey.reports.sections._merging import merge
from skgrey.reports.sections._panel import panel_sections
from skgrey.reports.sections._regression import regression_sections
from skgrey.reports.sections._series import series_sections
from skgrey.reports.sections._wording import Wording

__all__ = [
    "Wording",
    "class_names",
    "clustering_sections",
    "merge",
    "panel_sections",
    "ranking_sections",
    "regression_sections",
    "series_sections",
]
