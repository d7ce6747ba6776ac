"""A textbook equation with drivers, and the stable model for the rows that need it."""

from dataclasses import replace

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.equations import Equation, LogScale
from skgrey.forecasting.base import Bounds, Case, Remark, of_row
from skgrey.forecasting.drivers._fit import DrivenFit
from skgrey.forecasting.drivers._plan import DriverPlan
from skgrey.kernels.arrays import NOISE, hold, hold_both_ways, join
from skgrey.kernels.degeneracy import (
    DRIVEN_TOLERANCE,
    LOOKAHEAD,
    TOLERANCE,
    misfits,
    strays,
)
from skgrey.kernels.growth import fit_growth
from skgrey.panel import Batch
from skgrey.results import (
    Explanation,
)


class TextbookFit(DrivenFit):
    """``estimation`` is "least_squares", "stable", or "auto" to choose row by row."""

    def __init__(
        self,
        batch: Batch,
        bounds: Bounds,
        plan: DriverPlan,
        equation: Equation,
        estimation: str,
        raw_setting: str,
        tolerance: float = DRIVEN_TOLERANCE,
    ) -> None:
        X = batch.source.drivers
        names = [] if X is None else X.columns.tolist()
        super().__init__(batch, bounds, plan, names, np.arange(len(names)))
        history = self.drivers.history
        self._setting = raw_setting
        self._scale = LogScale(batch.values, history)
        textbook = self._lag_search(equation, batch.values, history)
        stable = self._lag_search(
            self._scale.equation,
            self._scale.target(batch.values),
            self._scale.drivers(history),
        )
        if estimation == "least_squares":
            self._textbook = textbook.fit(textbook.best(), common_rows=True)
            self._stable = self._textbook
        else:
            self._stable = stable.fit(stable.best())
            self._textbook = textbook.fit(self._stable.lags)
        self.sequences = {"target": self._stable}

        self._degenerate = self._outfitted = np.zeros(len(batch), dtype=bool)
        if estimation == "auto" and names:
            self._degenerate = self._is_degenerate(tolerance) & ~self.unfitted
        if estimation == "auto" and self.searches_lags:
            self._outfitted = self._is_outfitted() & ~self._degenerate & ~self.unfitted
        self._is_stable = self._degenerate | self._outfitted | (estimation == "stable")

    def _is_degenerate(self, tolerance: float) -> Array:
        """Judge the textbook's curve with drivers that go on as expected.

        Their real next values are left out, so that no scenario changes the model.
        """
        values = self.batch.values
        history = hold(self.drivers.history)
        complete = hold_both_ways(history)
        ahead = fit_growth(complete).forecast(LOOKAHEAD)
        path = self._textbook.path(join(history, ahead))
        usual = path[:, -LOOKAHEAD:]
        # An approximate response overreacts by design, and has the loosest tolerance.
        is_exact = tolerance < TOLERANCE
        coef = self._textbook.coef
        n_rows = self.batch.length - 1 - self._textbook.first
        return (
            strays(values, usual, tolerance)
            | (is_exact and self._overreacts(history, ahead, usual))
            | misfits(values, path[:, :-LOOKAHEAD])
            | self._textbook.search.equation.is_unstable(coef)
            | (n_rows < len(coef))
        )

    def _overreacts(self, history: Array, ahead: Array, usual: Array) -> Array:
        """Mark the curves that blow up if one driver moves by its own range."""
        ranges = np.ptp(hold_both_ways(history), axis=-1, keepdims=True)
        reaction = np.zeros(len(self.batch))
        for alone in np.eye(len(self.names))[..., None]:
            moved = self._textbook.path(join(history, ahead + alone * ranges))
            change = np.abs(moved[:, -LOOKAHEAD:] - usual).max(axis=1)
            reaction = np.maximum(reaction, change)
        values = self.batch.values
        limit = TOLERANCE * np.ptp(values, axis=1) + NOISE * np.abs(values[:, -1])
        return reaction > limit

    def _is_outfitted(self) -> Array:
        """Tell where the model that chose the lags leaves under half the error."""
        values = self.batch.values
        history = self.drivers.history
        stable_error = np.abs(self._stable_path(history) - values).sum(axis=1)
        textbook_error = np.abs(self._textbook.path(history) - values).sum(axis=1)
        return 2 * stable_error + NOISE * np.abs(values).sum(axis=1) < textbook_error

    def _stable_path(self, drivers: Array) -> Array:
        return self._scale.restore(self._stable.path(self._scale.drivers(drivers)))

    def _path(self, drivers: Array) -> Array:
        if not self._is_stable.any():
            return self._textbook.path(drivers)
        stable = self._stable_path(drivers)
        if self._is_stable.all():
            return stable
        return np.where(self._is_stable[:, None], stable, self._textbook.path(drivers))

    def _remarks(self) -> list[Remark]:
        return [
            *super()._remarks(),
            Remark("stabilised", self._degenerate, setting=self._setting),
            Remark("outfitted", self._outfitted, setting=self._setting),
        ]

    def coefficients(self) -> Coefficients:
        coef: Coefficients = {}
        for curve, rows in (
            (self._textbook, ~self._is_stable),
            (self._stable, self._is_stable),
        ):
            if rows.any():
                for name, value in self.named(curve).items():
                    coef[name] = np.where(rows[:, None], value, coef.get(name, np.nan))
        return coef

    def settings(self) -> Coefficients:
        return self._textbook.searched

    def _explain(self, case: Case) -> Explanation:
        drivers = self.drivers.extended(case.n_steps, case.X)
        if self._is_stable[case.row]:
            curve = self._stable
            derivation = curve.derivation(case.row, self._scale.drivers(drivers))
            derivation = replace(derivation, logged=self._scale.logged(case.row))
        else:
            curve = self._textbook
            derivation = curve.derivation(case.row, drivers)
        working = *self._lag_working(case.row), *self._derived(curve, derivation, case)
        return Explanation(working, of_row(curve.searched, case.row))
