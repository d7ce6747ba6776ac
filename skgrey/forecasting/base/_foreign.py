"""Other sktime forecasters as parts of ours."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from sktime.forecasting.base import BaseForecaster

from skgrey._typing import Array
from skgrey.forecasting.base._batch_fit import BatchFit, Remark
from skgrey.forecasting.base._bounds import Bounds
from skgrey.forecasting.base._distribution import Spread
from skgrey.forecasting.base._forecaster import BasePanelForecaster
from skgrey.forecasting.base._foreign_calls import Frames, Separately, Together
from skgrey.forecasting.base._foreign_traits import (
    forecasts_drivers,
    links_series,
    n_differenced,
    own_inside,
    takes_drivers,
)
from skgrey.forecasting.base._needs import Needs
from skgrey.kernels.intervals import widen
from skgrey.panel import Batch, Table
from skgrey.results import Model


@dataclass(frozen=True, eq=False)
class ForeignSpread:
    """A forecaster's own quantiles, around its own forecast or another."""

    centre: Array
    own_quantiles: Callable[[Array], Array]

    def quantiles(self, forecast: Array, levels: Array) -> Array:
        reach = self.own_quantiles(levels) - self.centre[..., None]
        distance = (forecast - self.centre)[..., None]
        side = np.where(reach, np.sign(reach), np.sign(levels - 0.5))
        return forecast[..., None] + side * widen(reach, distance, levels)


class ForeignFit(BatchFit):
    def __init__(
        self, frames: Frames, forecaster: BaseForecaster, fits: Separately | Together
    ) -> None:
        super().__init__(frames.batch, Bounds.open(len(frames.batch)))
        self._frames = frames
        self._forecaster = forecaster
        self._fits = fits

    def _fitted(self) -> Array:
        if not self._forecaster.get_tag("capability:insample"):
            raise ValueError(
                f"{type(self._forecaster).__name__} gives no fitted values, which are "
                "needed here. Use a forecaster with the tag capability:insample."
            )
        # Many have no fit for the first points; as in a grey model, those are given.
        starting = np.arange(self.batch.length) < n_differenced(self._forecaster)
        return np.where(
            np.isnan(self._own_fit) | starting, self.batch.values, self._own_fit
        )

    @cached_property
    def _own_fit(self) -> Array:
        steps = np.arange(1 - self.batch.length, 1)
        return self._fits.ask(self._frames, steps, None, None)[..., 0]

    def n_unfitted(self) -> Array:
        # Some return the first values as their own fits. The last point that is given
        # is left out of errors as any first point is.
        given = self._fitted() == self.batch.values
        return (given.argmin(axis=1) - 1).clip(0)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        steps = np.arange(1, n_steps + 1)
        return self._fits.ask(self._frames, steps, X, None)[..., 0]

    def _remarks(self) -> list[Remark]:
        drivers = self._frames.drivers
        remarks = list(drivers.remarks) if drivers else []
        if isinstance(self._fits, Together):
            return remarks
        inside = [own_inside(call.fitted) for call in self._fits.calls]
        fits = [own and own.panel_fit_.fits[0] for own in inside]
        replaced = np.array([bool(fit and fit.replaced.any()) for fit in fits])
        setting = next((fit.raw_setting for fit in fits if fit), None)
        return [*remarks, Remark("degenerate", replaced, setting=setting)]

    def why_blank(self, row: int, n_steps: int, X: Table | None) -> str | None:
        drivers = self._frames.drivers
        if drivers and np.isnan(drivers.extended(n_steps, X)[row]).any():
            return "is missing driver values for the times to forecast. Pass them in X."
        return None

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        if not self._forecaster.get_tag("capability:pred_int"):
            return super().spread(n_steps, X)
        quantiles = partial(self._quantiles, n_steps, X)
        return ForeignSpread(self._forecast(n_steps, X), quantiles)

    def _quantiles(self, n_steps: int, X: Table | None, levels: Array) -> Array:
        # Many forecasters want their levels distinct and in order.
        distinct, order = np.unique(levels, return_inverse=True)
        steps = np.arange(1, n_steps + 1)
        found = self._fits.ask(self._frames, steps, X, tuple(distinct.tolist()))
        return found[..., order]


class ForeignForecaster(BasePanelForecaster):
    """Gives any sktime forecaster the interface of ours."""

    def __init__(self, forecaster: BaseForecaster, errors: str = "raise") -> None:
        self.forecaster = forecaster
        super().__init__(domain=None, nonnegative=False, errors=errors)
        self.clone_tags(forecaster, ["capability:exogenous", "capability:insample"])

    def is_floored(self) -> bool:
        """Leave the choice to the forecaster that this one is part of."""
        return True

    def describe(self) -> Model:
        return Model.of(self.forecaster)

    def fit_batches(self, batches: Iterable[Batch]) -> Iterator[BatchFit]:
        forecaster = self.forecaster.clone()
        all_frames = (Frames(batch, forecaster) for batch in batches)
        if not links_series(forecaster):
            for frames in all_frames:
                yield ForeignFit(frames, forecaster, Separately(forecaster, frames))
        elif listed := list(all_frames):
            together = Together(forecaster, listed)
            yield from (ForeignFit(frames, forecaster, together) for frames in listed)

    def _own_needs(self) -> Needs:
        forecaster = self.forecaster
        known = takes_drivers(forecaster) and not forecasts_drivers(forecaster)
        return Needs.points(3, known_drivers=known, pooled=links_series(forecaster))


def native(forecaster: object) -> BasePanelForecaster:
    """Return one of our forecasters as it is, and wrap any other."""
    if isinstance(forecaster, BasePanelForecaster):
        return forecaster
    if not isinstance(forecaster, BaseForecaster):
        raise TypeError(
            f"Expected a forecaster instance, such as GM11(); got {forecaster!r}."
        )
    return ForeignForecaster(forecaster)
