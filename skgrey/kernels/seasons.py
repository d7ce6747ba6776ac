"""Seasons, as far as the data supports them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from skgrey._typing import Array, Setting
from skgrey.kernels.arrays import NOISE, join, mean, ratio
from skgrey.kernels.decomposition import Decomposition, in_sample, season_totals

#: The weight of a cycle relative to the next, in the measure of a changing shape.
SHORT_RECENCY = 0.3
#: No wiggle repeats so closely as to reach an F ratio with this logarithm.
MAX_DOUBT = 10.0
#: A season whose values stay below this share of the trend is as good as closed.
CLOSED = 0.05
#: A value whose factor is below this says less and less about the level.
LOW_FACTOR = 0.15


class SeasonConstants(NamedTuple):
    """Fitted on the M3 competition alone, by ``benchmarks/fit_seasons.py``."""

    recency: float = 0.844  # the weight of a cycle relative to the next
    change: float = 0.29  # how far sure seasons move toward the latest cycles'
    # A wave is half believed when the log of the F ratio is the sum of these terms:
    doubt_base: float = 0.923
    doubt_wiggle: float = 5.48  # over the spare cycles, if the trend moves most
    doubt_short: float = 0.232  # times the log of the wave's cycles in four steps
    sharpness: float = 1.4  # how fast belief grows with the log of that ratio


SEASON_CONSTANTS = SeasonConstants()


@dataclass(frozen=True, eq=False)
class SeasonalPattern:
    """A value is ``adjusted * factor + offset``; both are ``(row, season)``."""

    factor: Array
    offset: Array
    #: Shape ``(row, 1)``: the weight of the measured swings beside the expected.
    belief: Array
    #: The mean size of the result, in the unit of the series.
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


def fit_seasons(
    parts: Decomposition, expected: Setting = 0.0, c: SeasonConstants = SEASON_CONSTANTS
) -> SeasonalPattern:
    """Shrink each wave of the measured swings toward the expected, by its noise."""
    beliefs = _beliefs(parts, expected, c)
    belief = mean(beliefs)
    swings = parts.swings(c.recency)
    swings += c.change * belief**2 * (parts.swings(SHORT_RECENCY) - swings)
    waves = np.fft.rfft(swings - expected) * join(np.zeros(1), beliefs)
    swings = np.asfortranarray(expected + np.fft.irfft(waves, parts.period))

    factor = 1 + parts.proportion * swings
    offset = (1 - parts.proportion) * swings
    alone = mean(_beliefs(parts, 0.0, c)) if np.ndim(expected) else belief
    closed, share = _closed(parts, alone)
    return SeasonalPattern(
        factor=factor + closed * (share - factor),
        offset=parts.unit * (1 - closed) * offset,
        belief=belief,
        swing=np.abs(parts.unit) * mean(np.abs(swings)),
        trend=parts.unit * parts.trend,
    )


def others_swings(swings: Array, groups: Array) -> Array:
    """Average the ``(row, season)`` swings of the other rows in each row's group.

    The mean is shrunk by its own noise, so unrelated series share next to nothing.
    """
    n_others = np.bincount(groups)[groups, None] - 1

    def of_others(values: Array) -> Array:
        totals = np.zeros((groups.max() + 1, values.shape[1]))
        np.add.at(totals, groups, values)
        return ratio(totals[groups] - values, n_others)

    shared = of_others(swings)
    power = mean(shared**2)
    noise = ratio(of_others(mean(swings**2)) - power, n_others - 1)
    # It takes two others to show that they agree.
    return shared * (n_others > 1) * (1 - ratio(noise, power)).clip(0, 1)


def _beliefs(parts: Decomposition, expected: Setting, c: SeasonConstants) -> Array:
    """Return the ``(row, wave)`` share to keep, from the longest wave down."""
    swings = parts.swings()
    # The wiggles of a trend can pass for seasons, but not for any that dwarf its steps.
    trend_step = mean(np.abs(np.diff(parts.trend))) + NOISE
    wiggle = trend_step / (trend_step + mean(np.abs(np.diff(swings))))
    spare_cycles = parts.n_spare.clip(1) / parts.period
    doubt = c.doubt_base + np.minimum(c.doubt_wiggle * wiggle / spare_cycles, MAX_DOUBT)
    frequencies = np.arange(1, parts.period // 2 + 1) / parts.period
    doubt = doubt + c.doubt_short * np.log(4 * frequencies)
    return expit(
        c.sharpness * (np.log(parts.f_ratio(swings, expected) + NOISE) - doubt)
    )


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
