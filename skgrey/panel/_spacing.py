"""Refusing times that are mistyped, or too far apart to be filled."""

from functools import partial

import numpy as np

from skgrey._typing import Array
from skgrey.limits import MAX_LENGTH, MAX_SPARSITY
from skgrey.panel._panel import Panel

_MISTYPED = (
    "Correct any mistyped time, or drop a value that lies far from the rest. If the "
    'times are right, set spacing="actual" in GM11, GreyVerhulst or AutoGreyForecaster.'
)
_SPARSE = (
    "This model needs even times. GM11 and GreyVerhulst at their usual settings, and "
    "AutoGreyForecaster without drivers, use the actual ones. Or resample the series."
)


def check_spacing(panel: Panel, actual: Array, trusted: bool) -> None:
    """Reject rows. ``actual`` marks those that will not be filled.

    If the user has said that the times are uneven, none is taken to be mistyped.
    """
    stretches = panel.stretches
    if not trusted:
        panel.reject(_has_stray_time(panel), partial(_describe_gap, panel, _MISTYPED))
    length = np.where(actual, stretches.counts, stretches.length)
    too_sparse = length > MAX_SPARSITY * stretches.counts.clip(1)
    panel.reject(too_sparse, partial(_describe_gap, panel, _SPARSE))
    panel.reject(
        length > MAX_LENGTH,
        lambda row: (
            f"has {length[row]:,} points, above the limit of {MAX_LENGTH:,}. "
            "Keep its recent part, or aggregate it."
        ),
    )


def _has_stray_time(panel: Panel) -> Array:
    """Mark the rows that are regular but for one gap, which outweighs all the rest."""
    stretches = panel.stretches
    stray = stretches.length - stretches.counts >= MAX_SPARSITY
    rows = np.flatnonzero(stray)
    if len(rows):
        widest = stretches.widest_gap(rows)
        rest = (stretches.end - stretches.start)[rows] - widest
        regular = rest <= 2 * (stretches.counts * stretches.step)[rows]
        last_but_one = (stretches.offsets + stretches.counts)[rows] - 2
        is_last = stretches.end[rows] - stretches.ticks[last_but_one] == widest
        # Yearbooks often begin with one early year, but do not end with a late one.
        outweighs = widest > np.where(is_last, 1, 3) * rest
        stray[rows] = (regular & outweighs) | (widest > MAX_SPARSITY * rest)
    return stray


def _describe_gap(panel: Panel, remedy: str, row: int) -> str:
    stretches = panel.stretches
    ticks = stretches.ticks[stretches.points(np.array([row]))]
    widest = np.diff(ticks).argmax()
    before, after = panel.source.table.axis.labels(ticks[widest : widest + 2])
    return (
        f"has {len(ticks)} values over {stretches.length[row]:,} time steps; the "
        f"widest gap is between {before} and {after}. {remedy}"
    )
