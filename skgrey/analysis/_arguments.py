"""Parameters that refer to criteria, by name or by position."""

from collections.abc import Hashable, Iterable, Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Number, Whole
from skgrey._typing import Array
from skgrey.analysis._sheet import Sheet
from skgrey.panel import plain

_MOST_LISTED = 12


def listed(keys: Any) -> list[Hashable]:
    """Return none, one or several criteria as a list."""
    if keys is None:
        return []
    several = isinstance(keys, Iterable) and not isinstance(keys, str)
    return list(keys) if several else [keys]


def by_name(given: Any) -> dict[Hashable, Any] | None:
    """Return a parameter as a dictionary, if it has an entry under each name."""
    if isinstance(given, pd.DataFrame):
        return dict(zip(given.index, given.to_numpy().tolist(), strict=True))
    return dict(given.items()) if isinstance(given, Mapping | pd.Series) else None


def mentioned(cost: Any, *others: Any) -> list[Hashable]:
    """Return the names that the parameters treat as criteria."""
    keys = listed(cost) + [key for given in others for key in by_name(given) or ()]
    return [key for key in keys if isinstance(key, str)]


def locate(sheet: Sheet, key: Any, name: str) -> int:
    """Return the position of a criterion that the parameter ``name`` refers to."""
    # True would otherwise pass for the column 1.
    is_name = isinstance(key, Hashable) and not isinstance(key, bool | np.bool_)
    if is_name and key in sheet.positions:
        return sheet.positions[key]
    # Beside columns of labels, a position could be counted in two ways.
    if not sheet.labels and Whole(0, len(sheet.criteria) - 1).accepts(key):
        return int(key)
    raise ValueError(
        f"{name} names {plain(key)!r}, which is not a criterion of X. "
        + _advice(sheet, key)
    )


def marked(sheet: Sheet, keys: Any, name: str) -> Array:
    """Mark the criteria in a list."""
    if by_name(keys) is not None and not isinstance(keys, pd.Series):
        raise ValueError(f"{name} must be a list of criteria; got {keys!r}.")
    positions = [locate(sheet, key, name) for key in listed(keys)]
    return np.isin(np.arange(len(sheet.criteria)), positions)


def for_each(sheet: Sheet, given: Any, name: str) -> list[Any]:
    """Return a parameter's entry for every criterion, in the sheet's order."""
    n_criteria = len(sheet.criteria)
    named = by_name(given)
    if named is None:
        if isinstance(given, str | set) or not np.iterable(given):
            raise ValueError(f"{name} must be a list or a dict; got {given!r}.")
        entries = list(given)
        if len(entries) != n_criteria:
            raise ValueError(
                f"{name} has {len(entries)} entries, but X has the {n_criteria} "
                f"criteria {_listing(sheet)}. Give one for each, in order or by name."
            )
        return entries
    placed = {locate(sheet, key, name): entry for key, entry in named.items()}
    missing = ~np.isin(np.arange(n_criteria), list(placed))
    if missing.any():
        raise ValueError(
            f"{name} has no entry for {sheet.criterion(missing)}. Add one, or drop "
            "that column from X."
        )
    return [placed[position] for position in range(n_criteria)]


def read_targets(sheet: Sheet, given: Any, is_cost: Array) -> Array:
    """Return the lowest and highest ideal value of each criterion, or NaN for none."""
    named = {} if given is None else by_name(given)
    if named is None:
        raise ValueError(
            f"target must map criteria to values, as in {{'pH': 7}}; got {given!r}."
        )
    targets = np.full((len(sheet.criteria), 2), np.nan)
    for key, target in named.items():
        ends = listed(target)
        are_numbers = len(ends) in (1, 2) and all(map(Number().accepts, ends))
        if not are_numbers or ends != sorted(ends):  # type: ignore[type-var]
            raise ValueError(
                f"The target of {key!r} must be a number or a range (low, high); "
                f"got {target!r}."
            )
        targets[locate(sheet, key, "target")] = ends
    both = is_cost & ~np.isnan(targets[:, 0])
    if both.any():
        raise ValueError(
            f"{sheet.criterion(both)} is in both cost and target. Keep it in one."
        )
    return targets


def _advice(sheet: Sheet, key: object) -> str:
    names = [name for name in sheet.criteria if isinstance(name, str)]
    if isinstance(key, str) and not names:
        return (
            "X has no column names: give positions from 0, or keep the names in a "
            'pipeline with set_output(transform="pandas").'
        )
    folded = {name.lower(): name for name in names}
    close = get_close_matches(str(key).lower(), folded, n=1, cutoff=0.5)
    guess = f"Did you mean {folded[close[0]]!r}? " if close else ""
    return f"{guess}Choose from {_listing(sheet)}."


def _listing(sheet: Sheet) -> str:
    shown = ", ".join(map(repr, sheet.criteria[:_MOST_LISTED].tolist()))
    return shown + ", ..." * (len(sheet.criteria) > _MOST_LISTED)
