"""Simulated shapes, which real data has too seldom for the network to learn them."""

import numpy as np
from training_windows import BLOCK, HORIZON, Blocks

from skgrey.kernels.changes import MEMORY

#: The last known point is at time 0.
TIME = np.arange(1 - MEMORY, HORIZON + 1)
NOW = slice(MEMORY - 1, MEMORY)


class Dice:
    """Draws a number for each series of some blocks."""

    def __init__(self, n_blocks, rng):
        self.shape = n_blocks, BLOCK, 1
        self.rng = rng

    def evenly(self, low, high):
        return self.rng.uniform(low, high, self.shape)

    def between(self, low, high):
        return np.exp(self.evenly(np.log(low), np.log(high)))

    def sometimes(self, chance):
        return self.evenly(0, 1) < chance

    def noise(self):
        """Draw one for each time as well."""
        return self.rng.normal(size=(*self.shape[:2], len(TIME)))

    def jitter(self, roughness):
        return np.exp(roughness * self.noise())


def as_blocks(values):
    return Blocks(values, np.arange(len(values)))


def unbroken_growth(dice):
    """Simulate curves and ramps, which may start late or stand on a base."""
    # The steeper a curve is, the more noise it can bear and the sooner it slows.
    rate = dice.between(0.15, 2)[:, :1]  # one for each block, whose errors are summed
    roughness = dice.evenly(0, 0.8) ** 2 * np.minimum(rate, 0.6) / 0.6
    on_base = dice.sometimes(0.45)[:, :1] & (rate < 1.3)
    roughness *= np.where(on_base, 0.4, 1)
    slowing = 1 - dice.evenly(0.2, 0.7) * roughness * np.maximum(rate, 1)
    # What speeds up from a base is sure to go on for a step, but not for long.
    slowing = np.where(on_base, slowing * np.exp(-rate / 3), slowing)
    logs = np.cumsum(rate * dice.jitter(roughness) * slowing ** TIME.clip(0), axis=-1)
    curves = np.exp(logs - logs[..., NOW])
    started = -np.floor(dice.evenly(3, MEMORY)) < TIME
    curves *= started | dice.sometimes(0.6)
    curves += dice.between(1e-4, 0.02) * dice.noise() * dice.sometimes(0.3)
    curves += on_base * dice.between(0.1, 8) * np.where(dice.sometimes(0.15), -0.1, 1)

    ramps = np.cumsum(started * dice.jitter(dice.between(0.01, 0.25)), axis=-1)
    ramps **= np.where(dice.sometimes(0.7), 1, dice.between(1, 2.5))
    ramps += dice.sometimes(0.3) * dice.between(0.1, 30)
    return as_blocks(np.where(dice.sometimes(0.85), curves, ramps))


def crossings(dice):
    """Simulate steady declines that are about to cross zero, or have just done so."""
    roughness = dice.evenly(0, 0.75) ** 2
    # Even a clean line may bend, stop or turn back.
    bends = 0.2 * np.cumsum((TIME > 0) * dice.noise(), axis=-1)
    slope = np.where(dice.sometimes(0.12) & (TIME > 0), dice.evenly(-0.8, 0.6), 1)
    lines = -np.cumsum(slope + roughness * dice.noise() + bends, axis=-1)
    last = np.where(dice.sometimes(0.7), dice.evenly(-1, 2), dice.evenly(-8, 3))
    return as_blocks(lines - lines[..., NOW] + last * dice.sometimes(0.9))


def levelling_off(dice):
    """Simulate S-curves past their bend, and changes that die away from the start."""
    rate = dice.between(0.15, 1.2)
    age = np.floor(dice.evenly(4, MEMORY + 1))
    since_start = (TIME + age).clip(0)
    bell = np.cosh(rate * (since_start - dice.evenly(0, 0.55) * age) / 2) ** -2
    dying = np.exp(-rate * since_start / 1.5)
    slowly_dying = (since_start + dice.between(0.5, 4)) ** -dice.evenly(0.8, 2)
    changes = np.where(dice.sometimes(0.7), dying, slowly_dying)
    changes = np.where(dice.sometimes(0.45), bell, changes) * (since_start > 0)
    curves = np.cumsum(changes * dice.jitter(dice.between(0.02, 0.3)), axis=-1)
    curves /= curves[..., NOW]
    curves += dice.between(5e-4, 0.015) * dice.noise() * dice.sometimes(0.5)
    falling = curves[..., -1:] - curves + dice.between(0.1, 3)
    values = np.where(dice.sometimes(0.8), curves + dice.between(0.02, 2), falling)
    return as_blocks(np.where(-age <= TIME, values, np.nan))


def with_accidents(blocks, rng):
    """Put a dip or a spike, of one or two points, before the last point of each."""
    values = blocks.values.copy()
    shape = *values.shape[:2], 1
    time = np.arange(values.shape[-1])
    end = MEMORY - 1 - rng.geometric(0.4, shape)
    struck = (time == end) | (time == end - (rng.random(shape) < 0.2))
    dip = rng.uniform(-0.15, 0.7, shape).clip(0)
    spike = 1 + np.exp(rng.uniform(-1, 2.3, shape))
    factor = np.where(rng.random(shape) < 0.6, dip, spike)
    return blocks._replace(values=np.where(struck, factor * values, values))
