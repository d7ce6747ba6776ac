"""The classes, centres and possibility functions that a user gives."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole, check
from skgrey._typing import Array
from skgrey.analysis._arguments import by_name, for_each, listed
from skgrey.analysis._sheet import Sheet
from skgrey.kernels.clustering import centre_point_corners, peaks
from skgrey.limits import MAX_CLASSES
from skgrey.panel import plain

DEFAULT_CLASSES = 3
#: Scales are often written from these down.
_BEST = {"excellent", "very good", "good", "best", "优", "优秀", "好", "很好"}

_CENTRES_FORM = "two or more numbers that rise or fall throughout, one for each class"
_FUNCTIONS_FORM = (
    "a function for each of two or more classes. Write each as corners in rising "
    "order: (a, b, c, d), (a, peak, d), (None, None, c, d) or (a, b, None, None)"
)


def read_classes(classes: Any, n_given: int | None) -> pd.Index:
    """Return the names of the classes; ``n_given`` is how many have functions."""
    if classes is None:
        classes = n_given or DEFAULT_CLASSES
    if np.ndim(classes) == 0:
        check("classes", classes, Whole(2, MAX_CLASSES))
        names = pd.RangeIndex(classes)
    else:
        names = pd.Index(listed(classes))
    if not 2 <= len(names) <= MAX_CLASSES or names.has_duplicates:
        raise ValueError(
            f"classes must hold 2 to {MAX_CLASSES} different names; got {classes!r}."
        )
    if n_given is None and str(names[0]).lower() in _BEST:
        raise ValueError(
            f"classes run from the worst to the best, but start with {names[0]!r}. "
            "Reverse them."
        )
    if n_given not in (None, len(names)):
        raise ValueError(
            f"There are {len(names)} classes, but {n_given} centres or functions for "
            "each criterion. Give one for each class."
        )
    return names


def read_corners(sheet: Sheet, centres: Any, functions: Any) -> Array | None:
    """Return the given functions as ``(criterion, class, 4)``, if there are any."""
    if centres is not None and functions is not None:
        raise ValueError("Give centres or functions, and not both.")
    if centres is not None:
        entries = _entries(sheet, centres, "centres", depth=1)
        table = _parse_each(sheet, entries, "centres", _centres, _CENTRES_FORM)
        return centre_point_corners(table)
    if functions is not None:
        entries = _entries(sheet, functions, "functions", depth=2)
        return _parse_each(sheet, entries, "functions", _functions, _FUNCTIONS_FORM)
    return None


def falling_criteria(sheet: Sheet, corners: Array, is_cost: Array) -> Array:
    """Mark the criteria whose classes run downward, as those of a cost must."""
    centres = peaks(corners)
    falls = centres[:, 0] > centres[:, -1]
    if (is_cost & ~falls).any():
        raise ValueError(
            f"{sheet.criterion(is_cost & ~falls)} is a cost, but its centres or "
            "functions rise. They run from the worst class to the best, so reverse "
            "them."
        )
    return falls


def _entries(sheet: Sheet, given: Any, name: str, depth: int) -> list[Any]:
    """Return each criterion's entry; one that is ``depth`` lists deep serves all."""
    if by_name(given) is None and _depth(given) == depth:
        return [given] * len(sheet.criteria)
    return for_each(sheet, given, name)


def _depth(given: object) -> int:
    if isinstance(given, list | tuple | range | np.ndarray) and len(given):
        return 1 + _depth(given[0])
    return 0


def _parse_each(
    sheet: Sheet,
    entries: list[Any],
    name: str,
    parse: Callable[[Any], Array],
    form: str,
) -> Array:
    parsed: dict[Hashable, Array] = {}
    for criterion, entry in zip(map(plain, sheet.criteria), entries, strict=True):
        try:
            parsed[criterion] = parse(entry)
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"{name} holds {entry!r} for {criterion!r}, and needs {form}."
            ) from error
    counts = {len(own): criterion for criterion, own in parsed.items()}
    if len(counts) > 1:
        found = " but ".join(
            f"{n} for {criterion!r}" for n, criterion in counts.items()
        )
        raise ValueError(f"{name} holds {found}. Give each one for every class.")
    return np.array(list(parsed.values()))


def _centres(entry: Any) -> Array:
    centres = np.array(entry, dtype=float)
    if centres.ndim != 1 or len(centres) < 2 or not np.isfinite(centres).all():
        raise ValueError("not a list of numbers")
    steps = np.diff(centres)
    if not ((steps > 0).all() or (steps < 0).all()):
        raise ValueError("not in order")
    return centres


def _functions(entry: Any) -> Array:
    if len(entry) < 2:
        raise ValueError("too few classes")
    return np.array([_corners(function) for function in entry])


def _corners(function: Any) -> Array:
    corners = np.array(function, dtype=float)
    if corners.shape == (3,):
        corners = corners[[0, 1, 1, 2]]
    start, top_start, top_end, end = corners
    top = corners[1:3][np.isfinite(corners[1:3])]
    if not len(top):
        raise ValueError("no peak")
    # Textbooks write a triangle as [a, peak, -, d], and an open side as two dashes.
    top_start = top[0] if np.isnan(top_start) else top_start
    top_end = top[-1] if np.isnan(top_end) else top_end
    rise = [start, top_start] if np.isfinite(start) else [-np.inf] * 2
    fall = [top_end, end] if np.isfinite(end) else [np.inf] * 2
    filled = np.array(rise + fall)
    if (filled[1:] < filled[:-1]).any() or np.isinf(filled).all():
        raise ValueError("not in order")
    return filled
