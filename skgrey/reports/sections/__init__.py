"""The sections of a report, each made from typed results."""

from skgrey.reports.sections._criteria import (
    class_names,
    clustering_sections,
    ranking_sections,
)
from skgrey.reports.sections._merging import merge
from skgrey.reports.sections._naming import model_title
from skgrey.reports.sections._panel import panel_sections
from skgrey.reports.sections._series import series_sections
from skgrey.reports.sections._wording import Wording
from skgrey.reports.sections.comparison._report import comparison_report
from skgrey.reports.sections.regression._report import regression_sections

__all__ = [
    "Wording",
    "class_names",
    "clustering_sections",
    "comparison_report",
    "merge",
    "model_title",
    "panel_sections",
    "ranking_sections",
    "regression_sections",
    "series_sections",
]
