"""Shifted logarithms that straighten skewed columns, whatever their unit or zero."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, ratio

#: An input is bent as little as brings its skewness down to this.
MAX_SKEW = 0.7
INPUT_CURVATURES = np.geomspace(0.5, 2000, 16)
#: The target is fitted under each of these, from as it is to nearly its logarithm.
TARGET_CURVATURES = np.array([0.0, 1, 3, 10, 40, 300])


@dataclass(frozen=True, eq=False)
class Bends:
    """``log(1 + c u) / c`` of each column, where u runs from 0 to 1 over its range.

    u starts at the end where the values crowd. The curvature c = 0 leaves u as it is.
    """

    start: Array
    span: Array
    curvature: Array

    @classmethod
    def none(cls, n_columns: int) -> Self:
        """Leave every column exactly as it is."""
        return cls(np.zeros(n_columns), np.ones(n_columns), np.zeros(n_columns))

    @classmethod
    def of_inputs(cls, X: Array) -> Self:
        """Bend the columns that have a long tail of high values."""
        low = X.min(axis=0)
        span = np.ptp(X, axis=0)
        shares = ratio(X - low, span)
        curvature = np.zeros(len(low))
        # No bend changes a column of two values.
        graded = ((shares > 0) & (shares < 1)).any(axis=0)
        skewed = np.flatnonzero(graded & (skewness(shares) > MAX_SKEW))
        for stronger in INPUT_CURVATURES:
            if not len(skewed):
                break
            curvature[skewed] = stronger
            skewed = skewed[skewness(np.log1p(stronger * shares[:, skewed])) > MAX_SKEW]
        return cls(low, span, curvature)

    @classmethod
    def of_targets(cls, y: Array) -> Self:
        """Give each target all of TARGET_CURVATURES, in adjacent columns."""
        low = y.min(axis=0)
        span = np.ptp(y, axis=0)
        tail_is_low = skewness(ratio(y - low, span)) < -NOISE
        start = np.where(tail_is_low, y.max(axis=0), low)
        span = np.where(tail_is_low, -span, span)
        n_bends = len(TARGET_CURVATURES)
        curvature = np.tile(TARGET_CURVATURES, len(low))
        return cls(start.repeat(n_bends), span.repeat(n_bends), curvature)

    def apply(self, values: Array) -> Array:
        """Bend ``(row, column)`` values. Before the start, follow the tangent."""
        shares = ratio(values - self.start, self.span)
        curved = self.curvature > 0
        part = shares[:, curved]
        logs = np.log1p(self.curvature[curved] * np.maximum(part, 0))
        shares[:, curved] = logs / self.curvature[curved] + np.minimum(part, 0)
        return shares

    def undo(self, bent: Array) -> Array:
        """Unbend. Beyond the range, follow the tangent, so that nothing explodes."""
        curvature = np.where(self.curvature > 0, self.curvature, 1)
        steepest = 1 + curvature
        within = np.minimum(bent, np.log(steepest) / curvature)
        shares = np.expm1(curvature * within) / curvature + steepest * (bent - within)
        return self.start + self.span * np.where(self.curvature > 0, shares, bent)

    def log_slope(self, values: Array) -> Array:
        """Return each column's mean log slope, less a constant for its unit."""
        shares = ratio(values - self.start, self.span)
        return -np.log1p(self.curvature * shares).mean(axis=0)


def skewness(values: Array) -> Array:
    """Return each column's third standardised moment, or 0 if it is constant."""
    centred = values - values.mean(axis=0)
    squares = centred * centred
    return ratio((squares * centred).mean(axis=0), squares.mean(axis=0) ** 1.5)
