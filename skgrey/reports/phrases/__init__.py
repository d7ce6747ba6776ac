"""Everything that a report or a figure says, in English and Chinese."""

import re
from collections.abc import Mapping
from string import Formatter
from typing import Any

from skgrey.reports.phrases import (
    _baselines,
    _comparison,
    _corrections,
    _criteria,
    _documents,
    _drivers,
    _equations,
    _growth,
    _headings,
    _models,
    _regression,
    _remarks,
    _seasons,
    _sentences,
)

LANGUAGES = ("en", "zh")
_SPACED = re.compile("[\u3000-\uffef] [\u3000-\uffef]")

_TOPICS = (
    _baselines,
    _comparison,
    _corrections,
    _criteria,
    _equations,
    _models,
    _documents,
    _drivers,
    _growth,
    _headings,
    _regression,
    _remarks,
    _seasons,
    _sentences,
)
PHRASES = {key: both for topic in _TOPICS for key, both in topic.PHRASES.items()}


def phrase(key: Any, language: str = "en") -> Any:
    """Return the phrase for a key. Anything else, such as a number, is left as is."""
    return PHRASES[key][LANGUAGES.index(language)] if key in PHRASES else key


def fill(template: str, values: Mapping[str, object]) -> str:
    """Format a phrase, with no space between a Chinese name and Chinese text."""
    pieces = []
    for literal, name, style, _ in Formatter().parse(template):
        pieces += [literal, format(values[name], style or "") if name else ""]
    text = ""
    for piece in pieces:
        joint = text[-2:] + piece[:2]
        if _SPACED.search(joint) and " " in text[-1:] + piece[:1]:
            text, piece = text.removesuffix(" "), piece.removeprefix(" ")
        text += piece
    return text
