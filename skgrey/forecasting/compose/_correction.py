"""What forecasters that wrap another forecaster share."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from skgrey._checks import with_default
from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base import (
    BasePanelForecaster,
    BatchFit,
    Bounds,
    Case,
    Spread,
    guard,
    native,
    takes_drivers,
)
from skgrey.forecasting.grey import GM11
from skgrey.panel import Batch, Table
from skgrey.results import Corrected


class CorrectionFit(BatchFit):
    """Adjusts one other fit, whose coefficients and uncertainty it keeps."""

    def __init__(self, base: BatchFit, bounds: Bounds) -> None:
        super().__init__(base.batch, bounds)
        self.base = base
        self.parts = [base]

    def _base_forecast(self, n_steps: int, X: Table | None) -> Array:
        # Bounds come last, so that the user hears of a floor that made a difference.
        return self.base.distribution(n_steps, X).unbounded

    def _corrected(self, case: Case, corrections: Array) -> Corrected:
        base = self._base_forecast(case.n_steps, case.X)[case.row]
        return Corrected(self._times_ahead(case), base, corrections[case.row])

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        return self.base.spread(n_steps, X)

    def coefficients(self) -> Coefficients:
        return self.base.coefficients()


class BaseWrapperForecaster(BasePanelForecaster):
    """Builds on one other forecaster, GM(1,1) by default."""

    _tags = {"capability:exogenous": True}

    def __init__(
        self, forecaster: Any, domain: Any, nonnegative: bool, errors: str
    ) -> None:
        self.forecaster = forecaster
        super().__init__(domain, nonnegative, errors)
        self.set_tags(**{"capability:exogenous": takes_drivers(forecaster)})

    def _parts(self) -> list[BasePanelForecaster]:
        return [native(self._default() if self.forecaster is None else self.forecaster)]

    def _default(self) -> GM11:
        return GM11(nonnegative=self.nonnegative)

    def set_params(self, **params: Any) -> Self:
        """Set parameters; ``forecaster__order`` and the like reach the default too."""
        params = with_default(params, "forecaster", self.forecaster, self._default)
        return super().set_params(**params)


class BaseCorrectionForecaster(BaseWrapperForecaster):
    """Fits the base forecaster, and then a model of its errors."""

    def _correct(self, base: BatchFit, bounds: Bounds) -> BatchFit:
        raise NotImplementedError

    def fit_batches(self, batches: Iterable[Batch]) -> Iterator[BatchFit]:
        (forecaster,) = self._parts()
        bounds_of = self._bounds_rule()
        for base in forecaster.fit_batches(batches):
            bounds = bounds_of(base.batch)
            # The errors of a degenerate curve are nothing to learn from.
            yield guard(self._correct(base, bounds), base.raw_setting, base.replaced)

    @property
    def forecaster_(self) -> Any:
        """The fitted base forecaster, without the correction."""
        return self._refitted(self._parts()[0])
