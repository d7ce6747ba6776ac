"""What every fit with drivers does: align them, and say which are missing."""

from abc import abstractmethod
from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.equations import (
    MIN_ROWS,
    Derivation,
    Equation,
    LaggedCurve,
    LagSearch,
    Stable,
    name_coefficients,
)
from skgrey.forecasting.base import (
    BatchFit,
    Bounds,
    Case,
    DriverValues,
    Remark,
    Spread,
    automatic_fit,
    derived,
    of_row,
)
from skgrey.forecasting.drivers._influence import Influence
from skgrey.forecasting.drivers._plan import DriverPlan
from skgrey.kernels.lags import delay
from skgrey.panel import Batch, Table
from skgrey.results import Estimates, Lags, Note, Sequences


class DrivenFit(BatchFit):
    """``variable`` numbers the driver to which each column of X belongs."""

    #: The curves whose lags the forecast rests on.
    sequences: dict[str, LaggedCurve]

    def __init__(
        self,
        batch: Batch,
        bounds: Bounds,
        plan: DriverPlan,
        names: list[Hashable],
        variable: Array,
    ) -> None:
        super().__init__(batch, bounds)
        self.names = names
        self.options = plan.options(names)
        lead = max((options[-1] for options in self.options), default=0)
        self.drivers = DriverValues(batch, lead, plan.forecaster())
        self._variable = variable

        history = self.drivers.history
        shortest = np.array([options[0] for options in self.options], dtype=int)
        self._shortest = shortest[variable]
        begin = np.isfinite(history).argmax(axis=-1) - lead
        first_known = (begin + self._shortest).max(axis=1, initial=0)
        self._late = (begin > 0).any(axis=1)
        self._short = first_known > batch.length - MIN_ROWS
        #: Marks the rows that the drivers do not cover, even at the shortest lags.
        self.unfitted = self._short | self._missing(history, self._shortest).any(
            axis=(1, 2)
        )

    @abstractmethod
    def _path(self, drivers: Array) -> Array:
        """Return the fit, and forecasts as far as the drivers reach."""

    @property
    def searches_lags(self) -> bool:
        return any(len(options) > 1 for options in self.options)

    def _lag_search(
        self,
        equation: Equation,
        target: Array,
        drivers: Array,
        expected: Array | int = 0,
    ) -> LagSearch:
        lead = self.drivers.lead
        return LagSearch(equation, target, drivers, lead, self.options, expected)

    def _fitted(self) -> Array:
        return np.where(
            self.unfitted[:, None], np.nan, self._path(self.drivers.history)
        )

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        forecast = self._path(self.drivers.extended(n_steps, X))[:, -n_steps:]
        return np.where(self.unfitted[:, None], np.nan, forecast)

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        # Forecast drivers explain nothing that the target's own past does not.
        if not self.names or self.drivers.forecaster:
            return super().spread(n_steps, X)
        # All models are measured against the automatic forecast at the same lags.
        lags = next(iter(self.sequences.values())).lags[:, None, self._variable]

        def lagged(values: Array) -> Array:
            return delay(values, lags, self.drivers.lead)[:, 0]

        history = lagged(self.drivers.history)
        driverless = automatic_fit(self.batch, self.bounds)
        influence = Influence(driverless, history, lagged(self.drivers.observed))
        future = lagged(self.drivers.extended(n_steps, X))[..., -n_steps:]
        return influence.spread(future)

    def n_unfitted(self) -> Array:
        return np.max([curve.first for curve in self.sequences.values()], axis=0)

    def _remarks(self) -> list[Remark]:
        return [
            *self.drivers.remarks,
            Remark("unfitted", self.unfitted),
            Remark("late_drivers", self._late & ~self.unfitted),
            Remark("no_drivers", np.full(len(self.batch), not self.names)),
        ]

    def why_blank(self, row: int, n_steps: int, X: Table | None) -> str | None:
        if self._short[row]:
            return (
                f"has fewer than {MIN_ROWS} times at which every lagged driver is "
                "known. Give X earlier history, or shorten the lags."
            )
        if self.unfitted[row]:
            missing = self._missing(self.drivers.history, self._shortest)[row]
            remedy = "Add these rows to X, labelled like y."
        else:
            lags = np.min([curve.lags for curve in self.sequences.values()], axis=0)
            drivers = self.drivers.extended(n_steps, X)
            missing = self._missing(drivers, lags[:, self._variable])[row]
            remedy = (
                "Pass them to predict in X, or set driver_forecaster to forecast them."
            )
        if not missing.any():
            return None
        lead = self.drivers.lead
        ticks = self.batch.ticks(-lead, missing.shape[1] - lead)[row]
        axis = self.batch.source.table.axis
        listed = [
            f"{name!r} for {axis.text(ticks[times], most=12)}"
            for name, times in zip(self.drivers.columns, missing, strict=True)
            if times.any()
        ]
        return f"is missing the driver values of {'; '.join(listed[:6])}. {remedy}"

    def _missing(self, drivers: Array, lags: Array) -> Array:
        """Mark the blanks that the given lags reach, from each driver's first value."""
        blank = np.isnan(drivers)
        time = np.arange(drivers.shape[-1])
        first = np.where(blank.all(axis=-1), self.drivers.lead, blank.argmin(axis=-1))
        begun = time >= first[..., None]
        reached = time < drivers.shape[-1] - lags[..., None]
        return blank & begun & reached

    def named(self, curve: LaggedCurve) -> Coefficients:
        """Return a curve's coefficients, with the drivers' names for their numbers."""
        return name_coefficients(curve.search.equation.formula, curve.coef, self.names)

    def lag_scores(self) -> dict[str, Array]:
        """Return each sequence's ``(row, driver, lag)`` scores."""
        sequences = self.sequences.items()
        return {name: curve.search.scores(curve.lags) for name, curve in sequences}

    def _derived(
        self, curve: LaggedCurve, derivation: Derivation, case: Case
    ) -> tuple[Sequences, Estimates]:
        times = self._times_through(case)[curve.first[case.row] :]
        coefficients = of_row(self.named(curve), case.row)
        sequences, estimates = derived(derivation, times, coefficients, self.names)
        if self.names and self.drivers.forecaster:
            sequences = replace(
                sequences, notes=[*sequences.notes, Note("drivers_completed")]
            )
        return sequences, estimates

    def _lag_working(self, row: int) -> tuple[Lags, ...]:
        if not self.names:
            return ()
        scores = self.lag_scores() if self.searches_lags else {}
        judge = next(iter(self.sequences.values())).search.equation
        lags = Lags(
            drivers=self.names,
            chosen={name: curve.lags[row] for name, curve in self.sequences.items()},
            scores={name: own[row] for name, own in scores.items()},
            by_evidence=isinstance(judge, Stable),
        )
        return (lags,)
