"""The recommended forecaster."""

from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd

from skgrey._checks import Whole
from skgrey.forecasting.base import (
    BasePanelForecaster,
    BatchFit,
    Bounds,
    Needs,
    automatic_fit,
    document,
)
from skgrey.forecasting.drivers import InfluencedFit
from skgrey.forecasting.statistical._pooling import pooled_fits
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

    Given X, it moves that forecast as far as the drivers' future values depart from
    their own forecasts, by the elasticities that the past supports.

    Parameters
    ----------
    sp : "auto", int or None, default="auto"
        The seasonal period. "auto" takes it from the calendar, such as 4 for quarters
        and 7 for days; 1 or None means no seasons. Seasons are used as far as the data
        supports them, from two points beyond the first cycle.
    pooling : {"local", "global"}, default="local"
        With "global", the series of one column of y learn from each other, as the
        provinces of one indicator can. Those at actual times are fitted alone.
    %(spacing)s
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

    _tags = {"capability:exogenous": True}
    _rules = {
        "sp": ("auto", None, Whole(1, MAX_LENGTH // 2)),
        "pooling": ("local", "global"),
        "spacing": ("auto", "fill", "actual"),
    }

    def __init__(
        self,
        sp: int | str | None = "auto",
        *,
        pooling: str = "local",
        spacing: str = "auto",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.sp = sp
        self.pooling = pooling
        self.spacing = spacing
        super().__init__(domain, nonnegative, errors)

    @property
    def _period(self) -> int | None:
        """The period that was given, if it is not left to the calendar."""
        return None if self.sp == "auto" else int(self.sp or 1)

    def _own_needs(self) -> Needs:
        # Members of a combination share their batches, so "none" is not imposed.
        period = None if self._period == 1 else self._period
        # A period counts even steps.
        spacing = "fill" if period else self.spacing
        pooled = self.pooling == "global"
        return Needs.points(
            3, period=period, pooled=pooled, spacing=spacing, known_drivers=True
        )

    def check_params(self) -> None:
        super().check_params()
        if self.spacing == "actual" and self._period not in (None, 1):
            raise ValueError('sp needs even steps. Leave out it or spacing="actual".')

    def fit_batches(self, batches: Iterable[Batch]) -> Iterator[BatchFit]:
        if self.pooling == "global":
            fits = pooled_fits(list(batches), self._period, self._bounds_rule())
        else:
            fits = super().fit_batches(batches)
        for fit in fits:
            yield InfluencedFit(fit) if fit.batch.source.drivers else fit

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        return automatic_fit(batch, bounds, self._period)

    @property
    def elasticities_(self) -> pd.Series | pd.DataFrame:
        """The percent by which y moves with each percent of a driver."""
        if self.panel_fit_.panel.source.drivers is None:
            raise AttributeError("elasticities_ needs drivers. Pass them to fit as X.")
        return self.panel_fit_.named(lambda fit: fit.elasticities())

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
        return [{}, {"sp": 2, "pooling": "global"}]
