"""How much each criterion counts."""

from typing import Any

import numpy as np

from skgrey._checks import Number, check
from skgrey._typing import Array
from skgrey.analysis._arguments import for_each
from skgrey.analysis._sheet import Sheet
from skgrey.exceptions import warn
from skgrey.panel import plain

#: Criteria whose centres differ by a larger factor are unlikely to share a unit.
_LIKE_UNITS = 10


def weighting_of(weights: Any, *rules: str) -> str:
    """Return the rule that the parameter names, or "given"."""
    if not isinstance(weights, str) and np.iterable(weights):
        return "given"
    if weights not in rules:
        raise ValueError(
            f"weights must be {', '.join(map(repr, rules))} or a number for each "
            f"criterion; got {weights!r}."
        )
    return weights


def fixed_weights(
    sheet: Sheet, given: Any, entropy: Array | None, counted: Array
) -> Array:
    """Return entropy, equal or given weights that sum to one over what is counted."""
    if entropy is not None:
        weights = 1 - entropy
    elif isinstance(given, str):
        weights = np.ones(len(counted))
    else:
        weights = _read_weights(sheet, given)
    weights = weights * counted
    if not weights.any():
        raise ValueError(
            "Only criteria on which the rows do not differ have any weight. "
            "Change the weights, or add a criterion."
        )
    return weights / weights.sum()


def variable_weights(sheet: Sheet, centres: Array, counted: Array) -> Array:
    """Return the centres of each class as shares of their sum."""
    unusable = (centres <= 0).any(axis=1) & counted
    if unusable.any():
        raise ValueError(
            "Variable weights are shares of the centres, but one of "
            f'{sheet.criterion(unusable)} is not positive. Use weights="equal", or '
            "give the weights."
        )
    sizes = np.where(counted, centres.mean(axis=1), np.nan)
    if np.nanmax(sizes) > _LIKE_UNITS * np.nanmin(sizes):
        warn(
            f"Variable weights follow the size of the numbers, so "
            f"{sheet.criterion(sizes == np.nanmax(sizes))} swamps "
            f"{sheet.criterion(sizes == np.nanmin(sizes))}. If their units differ, use "
            'weights="equal" or give the weights.'
        )
    shares = centres * counted[:, None]
    return shares / shares.sum(axis=0)


def check_variation(sheet: Sheet, varies: Array, remedy: str) -> None:
    """Refuse rows that are all alike, and warn of criteria on which they are."""
    if len(sheet.rows) == 1:
        raise ValueError(f"X has 1 sample, and rows are judged by each other. {remedy}")
    if not varies.any():
        raise ValueError(f"The rows of X are equally good on every criterion. {remedy}")
    if not varies.all():
        names = ", ".join(map(repr, sheet.criteria[~varies].tolist()))
        warn(
            f"All rows of X are equally good on {names}, which therefore gets no "
            "weight. Drop it to silence this."
        )


def _read_weights(sheet: Sheet, given: Any) -> Array:
    """Return the given weights, of any sum."""
    weights = for_each(sheet, given, "weights")
    for criterion, weight in zip(sheet.criteria, weights, strict=True):
        check(f"The weight of {plain(criterion)!r}", plain(weight), Number(0))
    if not any(weights):
        raise ValueError("weights are all 0. Make at least one positive.")
    return np.array(weights, dtype=float) / max(weights)
