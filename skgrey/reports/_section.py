"""The parts of a report, as the writers see them."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True, eq=False)
class Section:
    """A heading, and under it a table, equations and sentences, each optional."""

    key: str
    title: str
    table: pd.DataFrame | None = None
    text: list[str] = field(default_factory=list)
    equations: list[str] = field(default_factory=list)
