"""Labels and numbers as text."""

import re
import unicodedata
from collections.abc import Sequence
from math import isnan

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE
from skgrey.reports.phrases import LANGUAGES, phrase

#: A column whose largest value is outside this range is given in significant digits.
SMALLEST_FIXED = 1e-3
LARGEST_FIXED = 1e10
MINUS = "−"

#: Columns under these headings are in the unit of the data, so they share decimals.
_LEVELS = {
    phrase(key, language)
    for key in (
        *("actual", "fit", "forecast", "lower", "upper", "value", "compared_value"),
        *("base_fit", "base_forecast", "corrected"),
    )
    for language in LANGUAGES
}
_DIFFERENCES = {
    phrase(key, language)
    for key in ("residual", "correction")
    for language in LANGUAGES
}
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Replace line breaks, and whatever XML or UTF-8 cannot hold, with spaces."""
    return _UNPRINTABLE.sub(" ", text)


def label_text(label: object) -> str:
    """Return a label as one line, with commas between the levels of a tuple."""
    levels = label if isinstance(label, tuple) else (label,)
    return one_line(", ".join(map(str, levels)))


def with_minus_signs(sentence: str) -> str:
    """Replace the hyphen of each negative number that stands by itself."""
    return re.sub(r"(?<![^\s，：（])-(?=\d)", MINUS, sentence)


def text_width(text: str) -> float:
    """Estimate the printed width in ems, a little generously."""
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if character in " .,:;'il":
        return 0.3
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.8 if character.isupper() or character in "mw%+=-−" else 0.53


def cell_text(value: object, decimals: int | None) -> str:
    if not isinstance(value, float | np.floating):
        is_blank = value is None or value is pd.NA or value is pd.NaT
        return "" if is_blank else label_text(value)
    number = float(value)
    if isnan(number):
        return ""
    if decimals is not None:
        return f"{number:z.{decimals}f}"
    return f"{number:.0f}" if 1e5 <= abs(number) < LARGEST_FIXED else f"{number:z.6g}"


def column_decimals(
    headings: Sequence[str], columns: Sequence[pd.Series]
) -> list[int | None]:
    """Return the decimals of each column, or None where no number suits all of it."""
    sizes = [_sizes(column) for column in columns]
    levels = [own for name, own in zip(headings, sizes, strict=True) if name in _LEVELS]
    shared = _for_five_digits(np.concatenate([[], *levels]))

    def decimals(heading: str, own: Array) -> int | None:
        largest = own.max(initial=0)
        if largest >= LARGEST_FIXED:
            return None
        if "%" in heading:
            return None if NOISE < largest < SMALLEST_FIXED else 2
        if not own.size:
            return None
        # Zeros and ones are probabilities, like the columns beside them.
        if largest > 1 and (own % 1 == 0).all():
            return 0
        if shared is not None and (heading in _LEVELS or heading in _DIFFERENCES):
            return shared
        return _for_five_digits(own) if largest else 4

    return list(map(decimals, headings, sizes))


def _sizes(column: pd.Series) -> Array:
    """Return the finite absolute values, if this is a column of floats."""
    if column.dtype.kind != "f":
        return np.empty(0)
    values = column.to_numpy(float, na_value=np.nan)
    return np.abs(values[np.isfinite(values)])


def _for_five_digits(sizes: Array) -> int | None:
    largest = sizes.max(initial=0)
    if not SMALLEST_FIXED <= largest < LARGEST_FIXED:
        return None
    typical = np.median(sizes[sizes > NOISE * largest])
    most = 4 if typical > 0.01 else 6
    decimals = np.clip(4 - np.floor(np.log10(typical)), 0, most)
    if 1e3 * NOISE * typical < np.ptp(sizes) < typical / 1000:  # as latitudes are
        decimals = max(decimals, 3 - np.floor(np.log10(np.ptp(sizes))))
    return int(decimals)
