"""What a report or a warning must say, before it is put into a language."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True, eq=False)
class Note:
    """Something that the reader must be told about a series."""

    #: The sentence's key in the phrase table.
    key: str
    times: pd.Index | None = None
    #: The setting that gives the raw numbers instead.
    setting: str | None = None
    #: Whatever else the sentence mentions.
    values: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class PanelNote:
    """A note that concerns several series, as it reads for the first of them."""

    note: Note
    n_series: int
    first: Hashable
