"""The automatic forecast of any batch, with seasons or without."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base._batch_fit import BatchFit
from skgrey.forecasting.base._bounds import Bounds
from skgrey.forecasting.base._distribution import SplitSpread, Spread, merge_rows
from skgrey.forecasting.base._growth import GrowthFit
from skgrey.forecasting.base._seasonal import SeasonalFit
from skgrey.kernels.seasons import by_period
from skgrey.panel import Batch, Table
from skgrey.results import Explanation


def automatic_fit(
    batch: Batch,
    bounds: Bounds,
    period: int | None = None,
    expected: Array | None = None,
) -> BatchFit:
    """Fit each row with the seasons of its calendar, or with those of a period.

    Doubtful seasons shrink toward none, or toward what ``shared_seasons`` expects.
    """
    if period:
        batch = replace(batch, periods=np.full(len(batch), period))
    groups = by_period(batch.periods, batch.length)
    if len(groups) > 1:
        return SplitFit(batch, bounds, list(groups.values()), expected)
    (period,) = groups
    if period == 1:
        return GrowthFit(batch, bounds)
    swings = 0.0 if expected is None else expected[:, :period]
    return SeasonalFit(batch, bounds, period, swings)


class SplitFit(BatchFit):
    """A fit for each group of rows, as when some are monthly and some quarterly."""

    def __init__(
        self, batch: Batch, bounds: Bounds, groups: list[Array], expected: Array | None
    ) -> None:
        super().__init__(batch, bounds)
        self._groups = groups
        self._fits = [
            automatic_fit(
                batch.take(rows),
                Bounds.open(int(rows.sum())),
                expected=None if expected is None else expected[rows],
            )
            for rows in groups
        ]

    def _merged(self, get: Callable[[BatchFit], Array]) -> Array:
        return merge_rows(self._groups, [get(fit) for fit in self._fits])

    def _fitted(self) -> Array:
        return self._merged(lambda fit: fit.fitted())

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._merged(lambda fit: fit.forecast(n_steps, X))

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        return SplitSpread(self._groups, [fit.spread(n_steps, X) for fit in self._fits])

    def coefficients(self) -> Coefficients:
        merged: Coefficients = {}
        for rows, fit in zip(self._groups, self._fits, strict=True):
            for name, values in fit.coefficients().items():
                merged.setdefault(name, np.full((len(rows), 1), np.nan))[rows] = values
        return merged

    def _explain(self, row: int) -> Explanation:
        pairs = zip(self._groups, self._fits, strict=True)
        rows, fit = next(pair for pair in pairs if pair[0][row])
        return fit.explain(int(rows[:row].sum()))
