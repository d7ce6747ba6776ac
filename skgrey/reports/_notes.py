"""Notes as sentences, for warnings and for reports."""

import pandas as pd

from skgrey.reports.phrases import fill, phrase
from skgrey.results import Note, PanelNote

MAX_LISTED = 6


def note_text(note: Note, language: str = "en") -> str:
    times = None if note.times is None else _listed(note.times, language)
    values = {"times": times, "setting": note.setting, **note.values}
    return fill(phrase(note.key, language), values)


def warning_text(notes: list[PanelNote], n_series: int) -> str:
    """Word one warning of all notes, which in a panel counts the series concerned."""
    sentences = []
    for own in notes:
        who = phrase("panel_warning").format(
            n=own.n_series, total=n_series, name=repr(own.first)
        )
        sentences.append(who * (n_series > 1) + note_text(own.note))
    return "\n".join(sentences)


def _listed(times: pd.Index, language: str) -> str:
    listed = phrase("list_comma", language).join(times[:MAX_LISTED].astype(str))
    n_more = len(times) - MAX_LISTED
    return (
        phrase("more", language).format(listed=listed, n=n_more)
        if n_more > 0
        else listed
    )
