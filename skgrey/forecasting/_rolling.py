"""Refitting at many origins, with folds and series batched together."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from skgrey._optional import track
from skgrey._typing import Array
from skgrey.forecasting._method import Method
from skgrey.limits import MAX_CELLS
from skgrey.panel import Panel


@dataclass(frozen=True, eq=False)
class Folds:
    """Training stretches: the positions ``first`` to ``stop - 1`` of each series."""

    panel: Panel
    series: Array
    first: Array
    stop: Array

    @classmethod
    def rolling(
        cls,
        panel: Panel,
        min_train: int,
        steps: Array,
        max_origins: int | None = None,
        max_train: int | None = None,
    ) -> "Folds":
        """Put an origin at each time that leaves the nearest step to be checked."""
        last_stop = panel.length - steps.min()
        counts = (last_stop + 1 - min_train).clip(0, max_origins) * panel.usable
        if counts.sum() * len(steps) > MAX_CELLS:
            raise ValueError(
                f"{counts.sum():,} origins of {len(steps):,} steps exceed the limit of "
                f"{MAX_CELLS:,} forecasts. Set max_origins, or use fewer series."
            )
        series = np.arange(len(panel)).repeat(counts)
        stop = (last_stop + 1 - counts.cumsum())[series] + np.arange(len(series))
        # An interpolated last value would carry the next observation into the past.
        observed = ~panel.filled[panel.offsets[series] + stop - 1]
        series, stop = series[observed], stop[observed]
        first = np.zeros_like(stop) if max_train is None else (stop - max_train).clip(0)
        return cls(panel, series, first, stop)

    def actual(self, steps: Array) -> Array:
        """Return the ``(fold, step)`` outcomes; step 0 is the last training value."""
        panel, series = self.panel, self.series[:, None]
        positions = self.stop[:, None] - 1 + steps
        inside = positions < panel.length[series]
        cells = panel.offsets[series] + positions * inside
        return np.where(inside & ~panel.filled[cells], panel.values[cells], np.nan)

    def ticks(self, steps: Array) -> Array:
        return self.panel.ticks(self.stop[:, None] - 1 + steps, self.series)

    @np.errstate(all="ignore")
    def forecast(
        self, method: Method, steps: Array, progress: str | None = None
    ) -> Array:
        """Refit on every fold and return the ``(fold, step)`` forecasts."""
        panel, length = self.panel, self.stop - self.first
        forecasts = np.full((len(length), len(steps)), np.nan)
        if method._is_pooled():  # learn only from what was known at each cutoff
            keys = self.ticks(np.zeros(1, int))[:, 0]
            groups = pd.Series(keys).groupby(keys).indices.values()
        else:
            groups = panel.group(length, method._footprint())
        for folds in track(list(groups), progress or "", progress is not None):
            parts = panel.group(length[folds], method._footprint())
            batches = [
                panel.batch(self.series[rows], self.first[rows], length[rows[0]])
                for rows in (folds[part] for part in parts)
            ]
            for part, model in zip(parts, method._fit_models(batches), strict=True):
                forecasts[folds[part]] = model.forecast(steps.max(), panel.drivers)[
                    :, steps - 1
                ]
        return forecasts


def one_step(method: Method, panel: Panel) -> pd.DataFrame:
    """Return each time's forecast from the times before it, labelled like y."""
    step = np.ones(1, int)
    folds = Folds.rolling(panel, method._min_train(), step)
    predicted = np.full(len(panel.values), np.nan)
    predicted[panel.offsets[folds.series] + folds.stop] = folds.forecast(method, step)[
        :, 0
    ]
    return panel.history(
        [
            (
                batch,
                predicted[panel.offsets[batch.series, None] + np.arange(batch.length)],
            )
            for batch in panel.batches()
        ]
    )
