"""Seasons, as far as the data supports them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, join, mean, ratio
from skgrey.kernels.decomposition import Decomposition, in_sample, season_totals

#: The weight of a cycle relative to the next, in the measure of a changing shape.
SHORT_RECENCY = 0.3
#: A season whose values stay below this share of the trend is as good as closed.
CLOSED = 0.05
#: A value whose factor is below this says less and less about the level.
LOW_FACTOR = 0.15


class SeasonConstants(NamedTuple):
    """Fitted on the M3 competition alone, by ``benchmarks/fit_seasons.py``."""

    recency: float = 0.849  # the weight of a cycle relative to the next
    change: float = 0.337  # how far sure seasons move toward the latest cycles'
    # A wave is half believed when the log of the F ratio is the sum of these terms:
    doubt_base: float = 1.13
    doubt_few: float = 1.32  # over the number of spare observations
    doubt_wiggle: float = 14.9  # likewise, as far as the trend outweighs the swings
    doubt_short: float = 0.176  # times the log of the wave's cycles in four steps
    sharpness: float = 1.42  # how fast belief grows with the log of that ratio


SEASON_CONSTANTS = SeasonConstants()


@dataclass(frozen=True, eq=False)
class SeasonalPattern:
    """A value is ``adjusted * factor + offset``; both are ``(row, season)``."""

    factor: Array
    offset: Array
    #: Shape ``(row, 1)``: the share of the measured swings that is believed.
    belief: Array
    #: The mean size of those that are, in the unit of the series.
    swing: Array
    #: The centred trend of the latest cycles.
    trend: Array

    @property
    def period(self) -> int:
        return self.factor.shape[1]

    def ahead(self, n_steps: int) -> tuple[Array, Array]:
        """Return the factors and offsets of the next steps."""
        seasons = np.arange(n_steps) % self.period
        return self.factor[:, seasons], self.offset[:, seasons]

    def behind(self, n_times: int) -> tuple[Array, Array]:
        """Return those of the sample."""
        return in_sample(self.factor, n_times), in_sample(self.offset, n_times)

    def clarity(self, n_times: int) -> Array:
        """Say, from 0 to 1, how well each time of the sample shows the level."""
        return in_sample(np.minimum((self.factor / LOW_FACTOR) ** 2, 1), n_times)

    def adjust(self, values: Array) -> Array:
        """Remove the seasons. The trend stands in for a closed one."""
        n = values.shape[1]
        factor, offset = self.behind(n)
        earlier = self.trend[:, :1].repeat(n - self.trend.shape[1], axis=1)
        clarity = self.clarity(n)
        adjusted = ratio(clarity * (values - offset), factor)
        return adjusted + (1 - clarity) * join(earlier, self.trend)


def by_period(periods: Array, length: int) -> dict[int, Array]:
    """Mark the rows of each period; 1 if too short to tell seasons from a slope."""
    usable = np.where(length >= periods + 2, periods, 1)
    if usable.max() == 1:
        return {1: np.ones(len(periods), dtype=bool)}
    return {period: usable == period for period in np.unique(usable).tolist()}


def fit_seasons(
    parts: Decomposition, c: SeasonConstants = SEASON_CONSTANTS
) -> SeasonalPattern:
    """Shrink each wave of the measured swings by its noise."""
    beliefs = _beliefs(parts, c)
    belief = mean(beliefs)
    swings = parts.swings(c.recency)
    swings += c.change * belief**2 * (parts.swings(SHORT_RECENCY) - swings)
    waves = np.fft.rfft(swings) * join(np.zeros(1), beliefs)
    swings = np.asfortranarray(np.fft.irfft(waves, parts.period))

    factor = 1 + parts.proportion * swings
    offset = (1 - parts.proportion) * swings
    closed, share = _closed(parts, belief)
    return SeasonalPattern(
        factor=factor + closed * (share - factor),
        offset=parts.unit * (1 - closed) * offset,
        belief=belief,
        swing=np.abs(parts.unit) * mean(np.abs(swings)),
        trend=parts.unit * parts.trend,
    )


def _beliefs(parts: Decomposition, c: SeasonConstants) -> Array:
    """Return the ``(row, wave)`` share to keep, from the longest wave down."""
    swings = parts.swings()
    # The wiggles of a trend can pass for seasons, but not for any that dwarf its steps.
    swing = mean(np.abs(swings))
    step = mean(np.abs(np.diff(parts.trend))) + NOISE
    few = c.doubt_few + c.doubt_wiggle * step / (step + swing)
    frequencies = np.arange(1, parts.period // 2 + 1) / parts.period
    doubt = c.doubt_base + few / (parts.n_spare + NOISE)
    doubt = doubt + c.doubt_short * np.log(4 * frequencies)
    return expit(c.sharpness * (np.log(parts.f_ratio(swings) + NOISE) - doubt))


def _closed(parts: Decomposition, belief: Array) -> tuple[Array, Array]:
    """Weigh the seasons that are always next to nothing, and give their factors.

    Shrinking would lend them a share of the others' trade.
    """
    sizes = season_totals(parts.observed * np.abs(parts.values), parts.period)
    trends = season_totals(parts.observed * np.abs(parts.trend), parts.period)
    share = (sizes + NOISE**2) / (trends + NOISE**2)
    # One zero closes nothing, nor do zeros without seasons or among both signs.
    sure = (parts.counts > 1) * np.minimum(3 * belief, 1)
    sure *= np.minimum(10 * parts.proportion, 1)
    return sure * np.maximum(1 - (share / CLOSED) ** 2, 0), share
