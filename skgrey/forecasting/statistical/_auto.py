"""The recommended forecaster."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from skgrey._checks import Whole
from skgrey.forecasting.base import (
    BasePanelForecaster,
    BatchFit,
    Bounds,
    GrowthFit,
    Needs,
    SeasonalFit,
    document,
)
from skgrey.forecasting.statistical._pooling import PooledFit, Pools
from skgrey.limits import MAX_LENGTH
from skgrey.panel import Batch


@document
class AutoGreyForecaster(BasePanelForecaster):
    """The recommended forecaster for short series, from 3 points.

    It starts at the newest value and follows recent growth, shrunk and damped, plus
    part of the latest surprises. A small network, trained on public statistics, sets
    those shares from the shape of the series. A flat series stays flat and a clean
    trend is followed. The exponential law and the priority of new information come
    from grey theory. The rest is statistical, and no textbook prints its numbers.
    Fitted values are one-step predictions.

    Parameters
    ----------
    sp : int, default=1
        The seasonal period, such as 4 or 12. It needs two whole cycles.
    pooling : {"local", "global"}, default="local"
        With "global", the series of one column of y learn from each other, as the
        provinces of one indicator can. Seasonal series are fitted alone.
    %(output)s

    Examples
    --------
    >>> from skgrey import AutoGreyForecaster
    >>> model = AutoGreyForecaster().fit([100, 110, 121, 133.1])
    >>> model.predict(fh=[1, 2]).round(2)
    array([146.41, 161.05])
    >>> round(model.growth_rate_, 3), round(model.damping_, 3)
    (0.095, 1.0)
    """

    _rules = {"sp": (None, Whole(1, MAX_LENGTH // 2)), "pooling": ("local", "global")}

    def __init__(
        self,
        sp: int | None = 1,
        *,
        pooling: str = "local",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.sp = sp
        self.pooling = pooling
        super().__init__(domain, nonnegative, errors)

    def _own_needs(self) -> Needs:
        if self.sp in (None, 1):
            return Needs.points(3, pooled=self.pooling == "global")
        return Needs.points(2 * self.sp, period=self.sp)

    def fit_batches(self, batches: Iterable[Batch]) -> Iterator[BatchFit]:
        needs = self.needs()
        if not needs.pooled:
            yield from super().fit_batches(batches)
            return
        pools = Pools(list(batches))
        for number, batch in enumerate(pools.batches):
            bounds = Bounds.of(batch.values, self.nonnegative, needs.domain)
            yield PooledFit(pools, number, bounds)

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        if self.sp in (None, 1):
            return GrowthFit(batch, bounds)
        return SeasonalFit(batch, bounds, self.sp)

    @property
    def growth_rate_(self) -> Any:
        """The continuous growth per step after shrinking, over both laws."""
        return self.panel_fit_.value(lambda fit: fit.coefficients()["growth_rate"])

    @property
    def damping_(self) -> Any:
        """The share of the growth rate that is kept at each step."""
        return self.panel_fit_.value(lambda fit: fit.coefficients()["damping"])

    @property
    def weights_(self) -> pd.Series | pd.DataFrame:
        """The weights of the exponential and the linear law."""
        laws = ("exponential", "linear")
        return self.panel_fit_.named(
            lambda fit: {law: fit.coefficients()[f"{law}_weight"] for law in laws}
        )

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"sp": 2}, {"pooling": "global"}]
