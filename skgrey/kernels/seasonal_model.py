"""The seasonal forecast: a trend of the adjusted series, with its seasons put back."""

from dataclasses import dataclass

import numpy as np

from skgrey._typing import Array, Setting
from skgrey.kernels.arrays import times
from skgrey.kernels.decomposition import decompose
from skgrey.kernels.gaps import fill_gaps
from skgrey.kernels.level import LEVEL_CONSTANTS, Level, LevelConstants, fit_level
from skgrey.kernels.seasons import SeasonalPattern, fit_seasons


@dataclass(frozen=True, eq=False)
class SeasonalModel:
    """All but the growth laws, which the caller fits to ``adjusted``."""

    pattern: SeasonalPattern
    adjusted: Array
    #: From 0 for a blank or a closed season, to 1 for a value that shows the level.
    weights: Array
    level: Level

    @classmethod
    def fit(
        cls, values: Array, observed: Array, period: int, expected: Setting = 0.0
    ) -> "SeasonalModel":
        """Measure the seasons, and shrink them toward those expected."""
        pattern = fit_seasons(decompose(values, observed, period), expected)
        return cls.of(values, observed, pattern)

    @classmethod
    def of(
        cls,
        values: Array,
        observed: Array,
        pattern: SeasonalPattern,
        c: LevelConstants = LEVEL_CONSTANTS,
    ) -> "SeasonalModel":
        adjusted = pattern.adjust(values)
        if not observed.all():
            blanks = np.where(observed, adjusted, np.nan)
            adjusted = fill_gaps(blanks, np.ones(len(values), dtype=int))
        weights = times(observed, pattern.clarity(values.shape[1]))
        level = fit_level(adjusted, weights, pattern.period, pattern.swing, c)
        return cls(pattern, adjusted, weights, level)

    def trend(self, growth: Array) -> Array:
        """Blend the growth laws' ``(row, step)`` forecast with the level's."""
        return self.level.blend(self.level.forecast(growth.shape[1]), growth)

    def forecast(self, growth: Array) -> Array:
        factor, offset = self.pattern.ahead(growth.shape[1])
        return self.trend(growth) * factor + offset

    def fitted(self, growth: Array) -> Array:
        """Do the same for one-step predictions of the sample."""
        smoothed = self.level.one_step_path(self.adjusted, self.weights)
        factor, offset = self.pattern.behind(growth.shape[1])
        return self.level.blend(smoothed, growth) * factor + offset
