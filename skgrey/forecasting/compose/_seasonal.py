"""Seasons around any forecaster."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, tee
from typing import Any

from skgrey._checks import Whole
from skgrey.forecasting.base import BatchFit, Needs, document
from skgrey.forecasting.compose._correction import BaseWrapperForecaster
from skgrey.forecasting.compose._seasonal_fit import (
    Adjustment,
    Grouping,
    TooShort,
    Unadjusted,
)
from skgrey.limits import MAX_LENGTH
from skgrey.panel import Batch


@document
class SeasonalForecaster(BaseWrapperForecaster):
    """A forecaster with textbook seasons, as in the seasonal grey models.

    It needs two cycles or, grouped, as many as the forecaster needs points. With fewer
    it warns and gives the forecast of :class:`AutoGreyForecaster`, which is also the
    more accurate choice.

    Parameters
    ----------
    forecaster : sktime forecaster, default=GM11()
    sp : "auto" or int, default="auto"
        The seasonal period. "auto" takes it from the calendar.
    method : {"moving_average", "mean", "grouped"}, default="moving_average"
        Divide by seasonal indices, forecast, and multiply back. The indices are ratios
        to a centred moving average, or each season's mean over the overall mean (SGM).
        A series that is not positive gets offsets instead. "grouped" forecasts each
        season as a series of its own (DGGM), and takes no drivers.
    %(output)s

    Examples
    --------
    >>> from skgrey import SeasonalForecaster
    >>> y = [100, 150, 220, 90, 110, 165, 242, 99, 121, 181, 266, 109]
    >>> SeasonalForecaster(sp=4).fit(y).predict(fh=4).round()
    array([132., 198., 293., 120.])
    """

    _rules = {
        "sp": ("auto", Whole(1, MAX_LENGTH // 2)),
        "method": ("moving_average", "mean", "grouped"),
    }

    def __init__(
        self,
        forecaster: Any = None,
        sp: int | str = "auto",
        method: str = "moving_average",
        *,
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.sp = sp
        self.method = method
        super().__init__(forecaster, domain, nonnegative, errors)

    def check_params(self) -> None:
        super().check_params()
        needs = self._parts()[0].needs()
        if self.method == "grouped" and (needs.joint or needs.paired):
            raise ValueError(
                'method="grouped" takes one column at a time. Use another method.'
            )

    def _own_needs(self) -> Needs:
        return Needs(period=None if isinstance(self.sp, str) else self.sp)

    def fit_batches(self, batches: Iterable[Batch]) -> Iterator[BatchFit]:
        (forecaster,) = self._parts()
        plans = map(self._plan, batches)
        pending, to_fit = tee((plan, plan.batches()) for plan in plans)
        fits = forecaster.fit_batches(chain.from_iterable(own for _, own in to_fit))
        bounds_of = self._bounds_rule()
        for plan, own in pending:
            yield plan.fit(list(islice(fits, len(own))), bounds_of(plan.batch))

    def _plan(self, batch: Batch) -> Adjustment | Grouping | Unadjusted:
        period = int(batch.periods[0]) if isinstance(self.sp, str) else self.sp
        if period == 1:
            return Unadjusted(batch)
        batch = batch.with_period(period)
        grouped = self.method == "grouped"
        n_cycles = self._parts()[0].needs().min_length if grouped else 2
        if batch.length < n_cycles * period:
            return TooShort(batch)
        if not grouped:
            return Adjustment(batch, period, self.method)
        if batch.source.drivers and self.get_tag("capability:exogenous"):
            raise ValueError('method="grouped" takes no drivers. Use another, or no X.')
        return Grouping(batch, period)

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{"sp": 2}, {"sp": 2, "method": "grouped"}]
