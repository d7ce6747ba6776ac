"""Reading the fits of a panel at real times."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base._batch_fit import BatchFit
from skgrey.forecasting.base._distribution import Distribution
from skgrey.kernels.arrays import NOISE, join, magnitude
from skgrey.kernels.gaps import between
from skgrey.limits import MAX_MAGNITUDE
from skgrey.panel import Panel, Table


@dataclass(frozen=True, eq=False)
class Readout:
    """What is wanted of a distribution: its forecast, quantiles or their summary."""

    levels: Array | None = None
    #: Turns the quantiles along the last axis into one number.
    summarise: Callable[[Array], Array] | None = None

    @property
    def width(self) -> int:
        return 1 if self.levels is None or self.summarise else len(self.levels)


FORECAST = Readout()


class Prediction(NamedTuple):
    #: Shape ``(row, time, width)``.
    values: Array
    #: Marks the rows in which the floor of zero changed a forecast.
    floored: Array


@np.errstate(all="ignore")
def predict_panel(
    panel: Panel,
    fits: Iterable[BatchFit],
    ticks: Array,
    X: Table | None = None,
    readout: Readout = FORECAST,
) -> Prediction:
    """Predict the rows of a panel at ``(row, time)`` ticks; NaN where that fails."""
    values = np.full((*ticks.shape, readout.width), np.nan)
    floored = np.zeros(len(panel), dtype=bool)
    for fit in fits:
        rows = fit.batch.rows
        own = _predict_batch(fit, ticks[rows], X, readout.levels)
        floored[rows] = own.floored
        summarise = readout.summarise
        values[rows] = summarise(own.values)[..., None] if summarise else own.values
    # Beyond this size a curve is about to overflow, and means nothing.
    values[np.abs(values) > MAX_MAGNITUDE**2] = np.nan
    order = panel.source.bound_order
    if order and not readout.summarise:
        order.restore(values, panel.series, ticks[:, 0], panel.stretches.end)
    return Prediction(values, floored)


def _predict_batch(
    fit: BatchFit, ticks: Array, X: Table | None, levels: Array | None
) -> Prediction:
    positions = fit.batch.positions(ticks)
    whole = positions.dtype.kind == "i"
    before = positions if whole else np.floor(positions).astype(int)
    after = positions if whole else np.ceil(positions).astype(int)
    n = fit.batch.length
    n_steps = int(after.max()) + 1 - n
    if n_steps <= 0:
        path = fit.fitted()
        point = between(_pick(path, before), _pick(path, after), positions - before)
        return Prediction(point[..., None], np.zeros(len(ticks), dtype=bool))

    distribution = fit.distribution(n_steps, X)
    first = n if before.min() >= n else 0
    path = distribution.forecast if first else join(fit.fitted(), distribution.forecast)
    at_step = _pick(path, after - first)
    point = at_step
    if not whole:
        point = between(_pick(path, before - first), at_step, positions - before)
    floored = _is_floored(fit, distribution, after - n)
    if levels is None:
        return Prediction(point[..., None], floored)
    # A time between two steps has the uncertainty of the later one.
    quantiles = _pick(distribution.quantiles(levels), after - n)
    if not whole:
        quantiles = fit.bounds.clip(quantiles + (point - at_step)[..., None])
    return Prediction(quantiles, floored)


def _is_floored(fit: BatchFit, distribution: Distribution, steps: Array) -> Array:
    lifted = fit.bounds.floored & (distribution.unbounded < 0)
    if lifted.any():
        lifted &= distribution.unbounded < -NOISE * magnitude(fit.batch.values)
        lifted = _pick(lifted, steps) == 1
    return np.any(lifted, axis=1)


def _pick(path: Array, cells: Array) -> Array:
    """Take each row's cells from a ``(row, time, ...)`` array; NaN before its start."""
    if cells.min() >= 0 and (cells == cells[0]).all():
        return path[:, cells[0]]
    picked = path[np.arange(len(path))[:, None], cells.clip(0)].astype(float)
    picked[cells < 0] = np.nan
    return picked
