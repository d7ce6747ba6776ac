"""The parts of a report, as the writers see them."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pandas as pd

from skgrey.results import Formula

if TYPE_CHECKING:
    from skgrey.reports.figures import Figure


@dataclass(frozen=True, eq=False)
class Section:
    """A table or a figure with its caption, or else a heading; then further lines."""

    key: str
    title: str
    table: pd.DataFrame | None = None
    text: list[str] = field(default_factory=list)
    equations: list[Formula] = field(default_factory=list)
    figure: "Figure | None" = None
    #: The heading over a run of sections, in a long report.
    chapter: str = ""
    #: What ``Summary.tables`` gives, if the printed table is laid out for the page.
    data: pd.DataFrame | None = None
