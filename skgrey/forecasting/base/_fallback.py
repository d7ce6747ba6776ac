"""The one rule for degenerate curves, and what replaces them."""

from typing import TypeVar

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base._automatic import automatic_fit
from skgrey.forecasting.base._batch_fit import BatchFit, Fallback
from skgrey.forecasting.base._bounds import Bounds
from skgrey.kernels.degeneracy import LOOKAHEAD, TOLERANCE, strays

F = TypeVar("F", bound=BatchFit)


def guard(
    fit: F,
    raw_setting: str | None,
    condemned: Array | bool = False,
    tolerance: float = TOLERANCE,
) -> F:
    """Give the automatic forecast to the rows that stray or are already condemned.

    Without a setting that would give the raw numbers, those are what was asked for.
    """
    # A fit that builds on others leaves it to them, since they may follow seasons.
    fit.ignores_seasons = not fit.parts
    if raw_setting is None:
        return fit
    ahead = fit.distribution(LOOKAHEAD, None).unbounded
    # Below a floor of zero a curve is judged as the user will see it.
    ahead = np.where((ahead < 0) & (fit.bounds.low >= 0), 0, ahead)
    values = fit.batch.evened.values if fit.batch.uneven else fit.batch.values
    degenerate = condemned | strays(values, ahead, tolerance)
    if degenerate.any():
        degenerate &= ~fit.is_proven()
    fit.raw_setting = raw_setting
    if degenerate.any():
        batch = fit.batch.take(degenerate)
        sound = automatic_fit(batch, Bounds.open(len(batch)))
        fit.fallback = Fallback(degenerate, sound)
    return fit
