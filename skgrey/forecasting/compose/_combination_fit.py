"""Members fitted to a batch, and combined."""

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base import (
    BatchFit,
    Bounds,
    Case,
    MeanSpread,
    Remark,
    Spread,
    of_row,
)
from skgrey.forecasting.compose._combiners import Combiner, only_regressor
from skgrey.forecasting.compose._training import Reference, latest_reference
from skgrey.kernels.arrays import previous
from skgrey.kernels.grades import mean_relative_error
from skgrey.panel import Table
from skgrey.results import (
    Convergence,
    Explanation,
    Members,
    Part,
)

NUDGE = 1e-4


class CombinationFit(BatchFit):
    """With ``changes``, the combiner sees changes from the latest value.

    With an ``anchor``, it sees departures from that member instead.
    """

    def __init__(
        self,
        members: dict[str, BatchFit],
        bounds: Bounds,
        combiner: Combiner,
        changes: bool,
        anchor: int | None,
    ) -> None:
        self.parts = list(members.values())
        super().__init__(self.parts[0].batch, bounds)
        self.combiner = combiner
        self._members = members
        self._changes = changes
        self._anchor = anchor
        self._reference = latest_reference(self.batch.values, changes)

    def _combine(self, predictions: list[Array], reference: Reference) -> Array:
        reference = reference.around(predictions, self._anchor)
        members, usable = reference.members(predictions)
        combined = reference.origin + reference.unit * self.combiner(members)
        return np.where(usable, combined, np.nan)

    def _fitted(self) -> Array:
        reference = self._reference
        if self._changes:
            reference = Reference(previous(self.batch.values), reference.unit)
        return self._combine([part.fitted() for part in self.parts], reference)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        forecasts = [part.forecast(n_steps, X) for part in self.parts]
        return self._combine(forecasts, self._reference)

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        return MeanSpread([part.spread(n_steps, X) for part in self.parts])

    def _remarks(self) -> list[Remark]:
        others = [own for own in super()._remarks() if own.key != "degenerate"]
        replaced = np.any([part.replaced for part in self.parts], axis=0)
        return [*others, Remark("member_degenerate", replaced & ~self.replaced)]

    def weights(self) -> Coefficients:
        """Return how far the next forecast moves with each member's."""
        points = [self._next(part) for part in self.parts]
        nudges = NUDGE * np.eye(len(points))[:, None] * self._reference.unit
        up = self._combine(list(points + nudges), self._reference)
        down = self._combine(list(points - nudges), self._reference)
        slopes = (up - down) / (2 * NUDGE * self._reference.unit)
        return {name: slopes[:, [i]] for i, name in enumerate(self._members)}

    @staticmethod
    def _next(member: BatchFit) -> Array:
        """Return the next forecast or, if that needs future drivers, the last fit."""
        forecast = member.forecast(1, None)
        return np.where(np.isnan(forecast), member.fitted()[:, -1:], forecast)

    def coefficients(self) -> Coefficients:
        return {
            f"{name}: {key}": value
            for name, part in self._members.items()
            for key, value in part.coefficients().items()
        }

    def _explain(self, case: Case) -> Explanation:
        row = case.row
        actual = self.batch.actual[row, 1:]
        fits = np.array([part.fitted()[row, 1:] for part in self.parts])
        members = Members(
            names=list(self._members),
            weights=np.array(list(of_row(self.weights(), row).values())),
            fit_errors=mean_relative_error(actual, fits),
            next_forecasts=np.array(
                [part.forecast(1, case.X)[row, 0] for part in self.parts]
            ),
            from_forecasts=self._changes,
        )
        named = self._members.items()
        parts = (Part("member_model", name, fit.explain(case)) for name, fit in named)
        training = Convergence.of(only_regressor(self.combiner))
        return Explanation((*parts, members, *filter(None, [training])))
