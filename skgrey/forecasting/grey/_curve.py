"""A grey curve through a whole series."""

from dataclasses import dataclass

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.equations import (
    Curve,
    Derivation,
    Equation,
    Sample,
    search,
)
from skgrey.forecasting.base import (
    BatchFit,
    Bounds,
    Case,
    Domain,
    Method,
    Needs,
    derived,
    guard,
    of_row,
)
from skgrey.kernels.arrays import hold
from skgrey.kernels.degeneracy import LOOKAHEAD, follows_exactly, misfits
from skgrey.kernels.level_ratio import ratio_shift
from skgrey.panel import Batch, Table
from skgrey.results import (
    Explanation,
    LevelRatios,
)

MIN_LENGTH = 4


class CurveFit(BatchFit):
    """An equation fitted after a shift: a number, "ratio", or "auto" for none."""

    def __init__(
        self, batch: Batch, bounds: Bounds, equation: Equation, shift: float | str
    ) -> None:
        super().__init__(batch, bounds)
        if shift == "ratio":
            self._shift = ratio_shift(batch.values)
        else:
            self._shift = np.full((len(batch), 1), 0.0 if shift == "auto" else shift)
        sample = self._sample()
        curve = search(equation, sample).fit(sample)
        self.equation = curve.equation
        self._coef = curve.coef
        self._near = self._path(curve, LOOKAHEAD)

    def _sample(self) -> Sample:
        values = self.batch.values
        return Sample(values + self._shift if self._shift.any() else values)

    def _curve(self) -> Curve:
        """Accumulate again, which costs less than keeping the sums of a large panel."""
        accumulated = self._sample().map(self.equation.accumulate)
        return Curve(self.equation, self._coef, accumulated)

    @property
    def is_unsound(self) -> Array:
        """Marks the rows whose fit fails, or whose curve ends within a few steps."""
        n = self.batch.length
        ends = np.isnan(self._near[:, -1])
        return ends | misfits(self.batch.values, self._near[:, :n])

    def is_proven(self) -> Array:
        # With no equation to spare, any data would be followed exactly.
        n_spare = self.batch.observed.sum(axis=1) - 1 - len(self._coef)
        exact = follows_exactly(self.batch.values, self._near[:, : self.batch.length])
        return exact & (n_spare > 0) & ~self.is_unsound

    def _path(self, curve: Curve, n_ahead: int) -> Array:
        path = curve.path(n_ahead)
        return path - self._shift if self._shift.any() else path

    def _fitted(self) -> Array:
        return hold(self._near[:, : self.batch.length])

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        is_near = n_steps <= LOOKAHEAD
        path = self._near if is_near else self._path(self._curve(), n_steps)
        n = self.batch.length
        return hold(path)[:, n : n + n_steps]  # a Bernoulli curve can end at a pole

    def coefficients(self) -> Coefficients:
        return dict(sorted(self._coef.items()))

    def settings(self) -> Coefficients:
        """Return the numeric settings in force, which may have been searched."""
        declared = self.equation.settings().items()
        zeros = np.zeros_like(self._shift)
        numeric = {
            k: v + zeros for k, v in declared if np.asarray(v).dtype.kind in "if"
        }
        return numeric | {"shift": self._shift}

    def _explain(self, case: Case) -> Explanation:
        settings = of_row(self.settings(), case.row)
        derivation = Derivation(
            self._curve().of_row(case.row),
            Sample(self.batch.values[[case.row]]),
            case.n_steps,
            settings["shift"],
        )
        coefficients = of_row(self.coefficients(), case.row)
        working = derived(derivation, self._times_through(case), coefficients)
        usual = self.equation.defaults() | {"shift": 0}
        changed = {
            name: value for name, value in settings.items() if value != usual[name]
        }
        explanation = Explanation(working, changed)
        if derivation.step_ratio is None:
            return explanation
        times = self.batch.labels(case.row)
        actual = self.batch.actual[case.row]
        ratios = LevelRatios(times, actual, settings["shift"], derivation.step_ratio)
        return explanation.followed_by(ratios)


@dataclass(frozen=True)
class CurveMethod(Method):
    """Fits a curve to each row, and replaces those that are degenerate."""

    equation: Equation
    shift: float | str = "auto"
    domain: Domain | None = None
    nonnegative: bool = False

    @property
    def raw_setting(self) -> str | None:
        """How to get the raw numbers, unless a given shift asks for them already."""
        if self.shift == "ratio":
            return "shift=<number>"
        return "shift=0" if self.shift == "auto" else None

    def raw_fit(self, batch: Batch, bounds: Bounds) -> CurveFit:
        return CurveFit(batch, bounds, self.equation, self.shift)

    def sound_fit(self, batch: Batch, bounds: Bounds) -> CurveFit:
        fit = self.raw_fit(batch, bounds)
        return guard(fit, self.raw_setting, fit.is_unsound)

    def _own_needs(self) -> Needs:
        return Needs.points(MIN_LENGTH, footprint=2 if self.equation.searches() else 1)

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        return self.sound_fit(batch, bounds)
