"""The naive forecasts, beside which held-out errors are shown."""

from dataclasses import dataclass, replace

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base._folds import Folds
from skgrey.forecasting.base._needs import Needs
from skgrey.kernels.seasonality import is_seasonal


@dataclass(frozen=True, eq=False)
class Baselines:
    """Both naive ``(fold, step)`` forecasts, and which of them is the yardstick."""

    naive: Array
    seasonal_naive: Array
    #: Marks the folds of series with clear seasons. That is judged on the whole
    #: series, and so it changes no forecast.
    seasonal: Array
    #: The steps in each fold's cycle.
    periods: Array

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, folds: Folds, steps: Array, period: int | None) -> "Baselines":
        """Take the period from the calendar, unless one is given."""
        panel = folds.panel
        periods = np.ones(len(panel), dtype=int)
        seasonal = np.zeros(len(panel), dtype=bool)
        if (period or panel.source.table.axis.season) > 1:
            has_folds = np.bincount(folds.rows, minlength=len(panel)) > 0
            tested = replace(panel, usable=has_folds & ~panel.uneven)
            for batch in Needs(period=period).batches(tested):
                periods[batch.rows] = batch.periods
                seasonal[batch.rows] = is_seasonal(
                    batch.values, batch.observed, batch.periods
                )
        naive = folds.naive(steps)
        repeated = folds.seasonal_naive(steps, periods) if seasonal.any() else naive
        return cls(naive, repeated, seasonal[folds.rows], periods[folds.rows])

    @property
    def yardstick(self) -> Array:
        return np.where(self.seasonal[:, None], self.seasonal_naive, self.naive)
