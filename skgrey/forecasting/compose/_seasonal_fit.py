"""The textbook ways of giving seasons to a model that has none."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base import (
    BatchFit,
    Bounds,
    Case,
    Remark,
    automatic_fit,
)
from skgrey.forecasting.compose._correction import CorrectionFit
from skgrey.kernels.classical_seasons import mean_indices, moving_average_indices
from skgrey.panel import Batch, Table
from skgrey.results import (
    Explanation,
    Part,
    Seasons,
)


def _unseasonal(batch: Batch, cells: Array, observed: Array) -> Batch:
    periods = np.ones_like(batch.periods)
    variables = np.asfortranarray(cells)
    return replace(batch, variables=variables, observed=observed, periods=periods)


class Adjustment:
    """Seasonal indices: factors for a positive series, and otherwise offsets."""

    def __init__(self, batch: Batch, period: int, method: str) -> None:
        self.batch = batch
        measure = mean_indices if method == "mean" else moving_average_indices
        self.factors, self.offsets = measure(batch.values, period)

    def batches(self) -> list[Batch]:
        """Return what the base forecaster is to fit."""
        factors, offsets = self.at(0, self.batch.length)
        adjusted = (self.batch.variables - offsets[..., None]) / factors[..., None]
        return [_unseasonal(self.batch, adjusted, self.batch.observed)]

    def fit(self, parts: Sequence[BatchFit], bounds: Bounds) -> BatchFit:
        return AdjustedFit(self, parts[0], bounds)

    def at(self, begin: int, n_times: int) -> tuple[Array, Array]:
        phases = (begin + np.arange(n_times)) % self.factors.shape[1]
        return self.factors[:, phases], self.offsets[:, phases]


class AdjustedFit(BatchFit):
    def __init__(self, seasons: Adjustment, base: BatchFit, bounds: Bounds) -> None:
        super().__init__(seasons.batch, bounds)
        self._seasons = seasons
        self._base = base
        self.parts = [base]

    def _fitted(self) -> Array:
        factors, offsets = self._seasons.at(0, self.batch.length)
        return self._base.fitted() * factors + offsets

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        factors, offsets = self._seasons.at(self.batch.length, n_steps)
        return self._base.distribution(n_steps, X).unbounded * factors + offsets

    def coefficients(self) -> Coefficients:
        return self._base.coefficients()

    def _explain(self, case: Case) -> Explanation:
        period = self._seasons.factors.shape[1]
        factors, offsets = self._seasons.at(self.batch.length, period)
        times = self._times_ahead(case._replace(n_steps=period))
        seasons = Seasons(times, factors[case.row], offsets[case.row], shrunk=False)
        return self._base.explain(case).preceded_by(seasons)


class Grouping:
    """A series for each season."""

    def __init__(self, batch: Batch, period: int) -> None:
        self.batch = batch
        self.period = period

    def batches(self) -> list[Batch]:
        """Return what the base forecaster is to fit."""
        values = self.batch.values
        regrouped = (
            self.batch.with_cells(values[:, first :: self.period], first, self.period)
            for first in range(self.period)
        )
        return [_unseasonal(own, own.variables, own.observed) for own in regrouped]

    def fit(self, parts: Sequence[BatchFit], bounds: Bounds) -> BatchFit:
        return GroupedFit(self.batch, parts, bounds)


class GroupedFit(BatchFit):
    """The seasons are numbered from the sample's first time."""

    def __init__(self, batch: Batch, parts: Sequence[BatchFit], bounds: Bounds) -> None:
        super().__init__(batch, bounds)
        self.parts = parts

    def _interleaved(self, paths: list[Array]) -> Array:
        merged = np.empty((len(self.batch), sum(path.shape[1] for path in paths)))
        for first, path in enumerate(paths):
            merged[:, first :: len(paths)] = path
        return merged

    def _fitted(self) -> Array:
        return self._interleaved([part.fitted() for part in self.parts])

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        n_cycles = -(-n_steps // len(self.parts))
        paths = [part.distribution(n_cycles, None).unbounded for part in self.parts]
        due = self.batch.length % len(paths)
        return self._interleaved(paths[due:] + paths[:due])[:, :n_steps]

    def _remarks(self) -> list[Remark]:
        replaced = np.any([part.replaced for part in self.parts], axis=0)
        setting = self.parts[0].raw_setting
        others = [own for own in super()._remarks() if own.key != "degenerate"]
        return [*others, Remark("season_degenerate", replaced, setting=setting)]

    def coefficients(self) -> Coefficients:
        return {
            f"{season}: {name}": value
            for season, part in enumerate(self.parts, 1)
            for name, value in part.coefficients().items()
        }

    def _explain(self, case: Case) -> Explanation:
        period = len(self.parts)
        in_cycles = case._replace(n_steps=-(-case.n_steps // period))
        firsts = self.batch.labels(case.row, 0, period).astype(str)
        seasons = zip(firsts, self.parts, strict=True)
        return Explanation(
            tuple(
                Part("season_model", first, fit.explain(in_cycles))
                for first, fit in seasons
            )
        )


class Unadjusted:
    """A batch without a period, which the base forecaster takes as it is."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch

    def batches(self) -> list[Batch]:
        return [self.batch]

    def fit(self, parts: Sequence[BatchFit], bounds: Bounds) -> BatchFit:
        return StandInFit(parts[0], bounds, "no_period")


class TooShort(Unadjusted):
    """A batch with too few cycles, which gets the automatic forecast."""

    def batches(self) -> list[Batch]:
        return []

    def fit(self, parts: Sequence[BatchFit], bounds: Bounds) -> BatchFit:
        return StandInFit(automatic_fit(self.batch, bounds), bounds, "few_cycles")


class StandInFit(CorrectionFit):
    """Another fit, unchanged, and the key of a remark that says why."""

    def __init__(self, base: BatchFit, bounds: Bounds, reason: str) -> None:
        super().__init__(base, bounds)
        self._reason = reason

    def _fitted(self) -> Array:
        return self.base.fitted()

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._base_forecast(n_steps, X)

    def _explain(self, case: Case) -> Explanation:
        return self.base.explain(case)

    def _remarks(self) -> list[Remark]:
        everywhere = np.ones(len(self.batch), dtype=bool)
        return [Remark(self._reason, everywhere), *super()._remarks()]
