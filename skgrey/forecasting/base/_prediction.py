"""Reading the fits of a panel at real times."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base._batch_fit import BatchFit, Remark
from skgrey.forecasting.base._uneven import UnevenFit
from skgrey.forecasting.base._unseen import unseen_steps, unseen_times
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
    #: By the key of each note on the forecast, the rows that it concerns.
    noted: dict[str, Array]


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
    noted: dict[str, Array] = defaultdict(lambda: np.zeros(len(panel), dtype=bool))
    for fit in fits:
        rows = fit.batch.rows
        own = _predict_batch(fit, ticks[rows], X, readout.levels)
        for key, marked in own.noted.items():
            noted[key][rows] = marked
        summarise = readout.summarise
        values[rows] = summarise(own.values)[..., None] if summarise else own.values
    # Beyond this size a curve is about to overflow, and means nothing.
    values[np.abs(values) > MAX_MAGNITUDE**2] = np.nan
    order = panel.source.bound_order
    if order and not readout.summarise:
        order.restore(values, panel.series, ticks[:, 0], panel.stretches.end)
    return Prediction(values, {k: rows for k, rows in noted.items() if rows.any()})


def _predict_batch(
    fit: BatchFit, ticks: Array, X: Table | None, levels: Array | None
) -> Prediction:
    if isinstance(fit, UnevenFit):
        return _predict_uneven(fit, ticks, levels)
    positions = fit.batch.positions(ticks)
    whole = positions.dtype.kind == "i"
    before = positions if whole else np.floor(positions).astype(int)
    after = positions if whole else np.ceil(positions).astype(int)
    n = fit.batch.length
    n_steps = int(after.max()) + 1 - n
    if n_steps <= 0:
        path = fit.fitted()
        point = between(_pick(path, before), _pick(path, after), positions - before)
        return Prediction(point[..., None], {})

    distribution = fit.distribution(n_steps, X)
    first = n if before.min() >= n else 0
    path = distribution.forecast if first else join(fit.fitted(), distribution.forecast)
    at_step = _pick(path, after - first)
    point = at_step
    if not whole:
        point = between(_pick(path, before - first), at_step, positions - before)
    remarks = [
        _floored(fit, distribution.unbounded),
        Remark("unseen_season", unseen_steps(fit.batch, n_steps)),
        *fit.forecast_remarks(n_steps, X),
    ]
    noted = {
        own.key: np.any(_pick(own.marked, after - n) == 1, axis=1)
        for own in remarks
        if own.marked.any()
    }
    if levels is None:
        return Prediction(point[..., None], noted)
    # A time between two steps has the uncertainty of the later one.
    quantiles = _pick(distribution.quantiles(levels), after - n)
    if not whole:
        quantiles = fit.bounds.clip(quantiles + (point - at_step)[..., None])
    return Prediction(quantiles, noted)


def _predict_uneven(fit: UnevenFit, ticks: Array, levels: Array | None) -> Prediction:
    unbounded = fit.at(ticks)
    point = fit.bounds.clip(unbounded)
    noted: dict[str, Array] = {
        "floored": _floored(fit, unbounded).rows,
        "skipped_season": np.any(unseen_times(fit.batch, ticks), axis=1),
    }
    if levels is None:
        return Prediction(point[..., None], noted)
    # As above, a time has the uncertainty of the next step.
    steps = np.ceil(fit.batch.evened.steps_to(ticks) - NOISE).astype(int).clip(1)
    distribution = fit.distribution(int(steps.max()), None)
    reach = distribution.quantiles(levels) - distribution.forecast[..., None]
    return Prediction(
        fit.bounds.clip(point[..., None] + _pick(reach, steps - 1)), noted
    )


def _floored(fit: BatchFit, unbounded: Array) -> Remark:
    lifted = fit.bounds.floored & (unbounded < 0)
    if lifted.any():
        lifted &= unbounded < -NOISE * magnitude(fit.batch.values)
    return Remark("floored", lifted)


def _pick(path: Array, cells: Array) -> Array:
    """Take each row's cells from a ``(row, time, ...)`` array; NaN before its start."""
    if cells.min() >= 0 and (cells == cells[0]).all():
        return path[:, cells[0]]
    picked = path[np.arange(len(path))[:, None], cells.clip(0)].astype(float)
    picked[cells < 0] = np.nan
    return picked
