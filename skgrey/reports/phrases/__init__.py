"""Everything that a report or a figure says, in English and Chinese."""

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
