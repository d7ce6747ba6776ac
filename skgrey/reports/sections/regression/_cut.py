"""Tables that may be too large for a page."""

from collections.abc import Sequence

import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.sections._wording import Wording

MAX_PRINTED_ROWS = 200
MAX_PRINTED_FACTORS = 30


def cut_section(
    words: Wording,
    key: str,
    title: str,
    table: pd.DataFrame,
    text: Sequence[str] = (),
    data: pd.DataFrame | None = None,
    max_columns: int | None = None,
) -> Section:
    """Return a section that prints the start of a large table, and says so."""
    shown = table.iloc[:MAX_PRINTED_ROWS, :max_columns]
    text = list(text)
    for phrase, n, total in zip(
        ("rows_cut", "columns_cut"), shown.shape, table.shape, strict=True
    ):
        if n < total:
            text.append(words.say(phrase, n=n, total=total, table=key))
    return Section(key, title, shown, text, data=table if data is None else data)


def numbered(key: str, number: int) -> str:
    """Return the key of a section of which there may be several, counted from 1."""
    return key if number == 1 else f"{key}_{number}"


def worded_index(words: Wording, labels: pd.Index) -> pd.Index:
    """Head the cases' labels, if the user has not."""
    names = [words.say("case") if name is None else name for name in labels.names]
    return labels.set_names(names)
