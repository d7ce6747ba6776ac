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
_NEARLY_EVEN = (
    "has dates that are nearly, but not exactly, a {name} apart. If the data is by "
    '{name}, label it with .to_period("{code}"); in a panel, label all ids alike. If '
    'the exact times matter, set spacing="actual".'
)
#: The calendar's steps, with their narrowest and widest gaps in days.
_STEPS = (
    ("day", "D", 0.85, 1.15),
    ("month", "M", 24, 37),
    ("quarter", "Q", 84, 98),
    ("year", "Y", 355, 376),
)


def check_spacing(panel: Panel, actual: Array, trusted: bool) -> None:
    """Reject rows. ``actual`` marks those that will not be filled.

    If the user has said that the times are uneven, none is taken to be mistyped.
    """
    stretches = panel.stretches
    if not trusted:
        panel.reject(_has_stray_time(panel), partial(_describe_gap, panel, _MISTYPED))
        _refuse_nearly_even(panel)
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


def _refuse_nearly_even(panel: Panel) -> None:
    """Taken as they are, such dates would lose their seasons and their next label."""
    days = panel.source.table.axis.days
    rows = np.flatnonzero(panel.uneven & (panel.stretches.counts > 2))
    if np.isnan(days) or not len(rows):
        return
    narrowest = days * panel.stretches.narrowest_gap(rows)
    widest = days * panel.stretches.widest_gap(rows)
    for name, code, low, high in _STEPS:
        nearly_even = (low <= narrowest) & (widest <= high)
        faulty = np.isin(np.arange(len(panel)), rows[nearly_even])
        panel.reject(faulty, partial(_describe_step, name, code))


def _describe_step(name: str, code: str, row: int) -> str:
    return _NEARLY_EVEN.format(name=name, code=code)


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
