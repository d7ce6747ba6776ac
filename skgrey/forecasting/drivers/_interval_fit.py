"""The fit of interval data, by its kernel and its greyness."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.equations import Equation, LogScale
from skgrey.forecasting.base import Bounds, Case
from skgrey.forecasting.drivers._fit import DrivenFit
from skgrey.forecasting.drivers._plan import DriverPlan
from skgrey.forecasting.drivers._possibility import Possibility
from skgrey.kernels.arrays import magnitude
from skgrey.kernels.grey_numbers import to_bounds, to_kernel, trapezoid
from skgrey.panel import Batch, Pairs
from skgrey.results import (
    Explanation,
    GreyNumbers,
    Part,
)

_LETTERS = {"kernel": "r", "greyness": "g"}


@dataclass(frozen=True, eq=False)
class IntervalSettings:
    plan: DriverPlan
    possibility: Possibility
    #: The textbook's equation, or None for the stable one.
    equation: Equation | None
    #: The length of the domain, of which greyness is a share.
    span: float


class IntervalFit(DrivenFit):
    """Each row is one bound. It fits its whole interval and returns its own side."""

    def __init__(
        self, batch: Batch, bounds: Bounds, settings: IntervalSettings
    ) -> None:
        X = batch.source.drivers
        none = np.zeros(0, dtype=int)
        self._inputs = Pairs([], none, none) if X is None else Pairs.among(X.columns)
        super().__init__(
            batch, bounds, settings.plan, self._inputs.names, self._inputs.variable
        )
        self._settings = settings

        outputs = batch.source.pairs
        columns = batch.series // batch.source.n_ids
        variables = outputs.variable[columns]
        self._is_lower = (columns == outputs.lower[variables])[:, None]
        self._shape = self._shapes(outputs.names, variables[:, None], 0, batch.length)[
            :, :, 0
        ]
        lower = batch.variables[..., :2].min(axis=-1)
        upper = batch.variables[..., :2].max(axis=-1)
        history = self.drivers.history
        is_stable = settings.equation is None
        self.scale = LogScale(lower, history[:, self._inputs.lower], enabled=is_stable)
        targets = to_kernel(
            self.scale.target(lower),
            self.scale.target(upper),
            self._shape,
            settings.span,
        )

        level = settings.equation or self.scale.equation
        # A width's moves are measured against the width itself, not against the level.
        width = settings.equation or replace(
            self.scale.equation, size=magnitude(targets[1])
        )
        self.sequences = {}
        # The width needs evidence to take another lag than the level.
        expected: Array | int = 0
        for name, equation, target, drivers in zip(
            _LETTERS, (level, width), targets, self._split(history), strict=True
        ):
            search = self._lag_search(equation, target, drivers, expected)
            expected = search.best()
            self.sequences[name] = search.fit(expected, common_rows=not is_stable)

    def _shapes(
        self, names: list[Hashable], variables: Array, begin: int, end: int
    ) -> Array:
        return self._settings.possibility.shapes(
            self.batch, names, variables, begin, end
        )

    def _split(self, drivers: Array) -> tuple[Array, Array]:
        """Return the drivers' kernels and greyness."""
        ends = drivers[:, self._inputs.lower], drivers[:, self._inputs.upper]
        # Bounds that were forecast one by one may cross.
        lower = self.scale.drivers(np.minimum(*ends))
        upper = self.scale.drivers(np.maximum(*ends))
        lead = self.drivers.lead
        variables = np.arange(len(self.names))
        shape = self._shapes(self.names, variables, -lead, drivers.shape[-1] - lead)
        return to_kernel(lower, upper, shape, self._settings.span)

    def _paths(self, drivers: Array) -> list[Array]:
        curves = zip(self.sequences.values(), self._split(drivers), strict=True)
        return [curve.path(own) for curve, own in curves]

    def _held_shape(self, n_times: int) -> Array:
        """Return the target's possibility functions; later times keep the last."""
        return self._shape[..., np.arange(n_times).clip(max=self._shape.shape[-1] - 1)]

    def _path(self, drivers: Array) -> Array:
        kernel, greyness = self._paths(drivers)
        shape = self._held_shape(kernel.shape[1])
        lower, upper = to_bounds(kernel, greyness, shape, self._settings.span)
        return self.scale.restore(np.where(self._is_lower, lower, upper))

    def coefficients(self) -> Coefficients:
        return {
            f"{name} {key}": value
            for name, curve in self.sequences.items()
            for key, value in self.named(curve).items()
        }

    def _explain(self, case: Case) -> Explanation:
        drivers = self.drivers.extended(case.n_steps, case.X)
        parts = []
        for name, own in zip(self.sequences, self._split(drivers), strict=True):
            curve = self.sequences[name]
            derivation = replace(curve.derivation(case.row, own), letter=_LETTERS[name])
            explanation = Explanation(self._derived(curve, derivation, case))
            parts.append(Part(f"{name}_model", name, explanation))
        numbers = self._grey_numbers(case, drivers)
        return Explanation((*self._lag_working(case.row), *parts, numbers))

    def _grey_numbers(self, case: Case, drivers: Array) -> GreyNumbers:
        row = case.row
        first = self.n_unfitted()[row]

        def observed(name: str) -> Array:
            target = self.sequences[name].search.target[row]
            values = np.where(self.batch.observed[row], target, np.nan)
            return np.append(values, np.full(case.n_steps, np.nan))[first:]

        kernel_fit, greyness_fit = self._paths(drivers)
        shape = self._held_shape(kernel_fit.shape[1])
        centroid, deviation = trapezoid(*np.broadcast_to(shape, (2, *kernel_fit.shape)))
        return GreyNumbers(
            times=self._times_through(case)[first:],
            kernel=observed("kernel"),
            kernel_fit=kernel_fit[row, first:],
            greyness=observed("greyness"),
            greyness_fit=greyness_fit[row, first:],
            centroid=centroid[row, first:],
            scale=deviation[row, first:] / self._settings.span,
            logged=bool(self.scale.target_logged[row, 0]),
        )
