"""The automatic forecast of any batch, with seasons or without."""

from skgrey._typing import Setting
from skgrey.forecasting.base._batch_fit import BatchFit
from skgrey.forecasting.base._bounds import Bounds
from skgrey.forecasting.base._growth import GrowthFit
from skgrey.forecasting.base._seasonal import SeasonalFit
from skgrey.forecasting.base._uneven import UnevenGrowthFit
from skgrey.panel import Batch


def automatic_fit(
    batch: Batch,
    bounds: Bounds,
    period: int | None = None,
    expected: Setting = 0.0,
) -> BatchFit:
    """Fit each row with the seasons of its calendar, or with those of a period.

    Doubtful seasons shrink toward none, or toward what ``shared_seasons`` expects.
    """
    batch = batch.with_period(period)
    if batch.uneven:
        return UnevenGrowthFit(batch, bounds)
    if batch.period == 1:
        return GrowthFit(batch, bounds)
    return SeasonalFit(batch, bounds, batch.period, expected)
