"""The automatic forecast of any batch, with seasons or without."""

from dataclasses import replace

import numpy as np

from skgrey._typing import Array
from skgrey.forecasting.base._batch_fit import BatchFit
from skgrey.forecasting.base._bounds import Bounds
from skgrey.forecasting.base._growth import GrowthFit
from skgrey.forecasting.base._seasonal import SeasonalFit
from skgrey.forecasting.base._uneven import UnevenGrowthFit
from skgrey.kernels.seasons import by_period
from skgrey.panel import Batch


def automatic_fit(
    batch: Batch,
    bounds: Bounds,
    period: int | None = None,
    expected: Array | None = None,
) -> BatchFit:
    """Fit each row with the seasons of its calendar, or with those of a period.

    Doubtful seasons shrink toward none, or toward what ``shared_seasons`` expects.
    """
    if period and not batch.uneven:
        batch = replace(batch, periods=np.full(len(batch), period))
    if batch.uneven:
        return UnevenGrowthFit(batch, bounds)
    (period,) = by_period(batch.periods, batch.length)
    if period == 1:
        return GrowthFit(batch, bounds)
    return SeasonalFit(batch, bounds, period, 0.0 if expected is None else expected)
