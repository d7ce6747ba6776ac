"""The formula of the automatic forecast, and how the network sets it.

Two laws are fitted alike and blended: steady growth, which is the grey model's
exponential law, and steady increments. A small network chooses their settings, but only
in proportion to the noise, so it cannot move a clean trend.
"""

from typing import NamedTuple

from skgrey._typing import Array
from skgrey.kernels.changes import STEEPEST, Changes, Steps
from skgrey.kernels.networks.adviser import Advice, limit, squash

#: A trend whose noise is below this share of its changes is followed undamped.
CLEAN = 0.05
#: The least and the most of a noisy rate that is lost at each step.
LEAST_FADE = 0.01
MOST_FADE = 0.5
#: The most of the momentum that is left after each step.
MOST_PERSISTENCE = 0.8


class Law(NamedTuple):
    """The changes to expect. Every field has shape ``(..., 1)``."""

    rate: Array
    damping: Array
    momentum: Array
    persistence: Array
    #: The rate before shrinking, and the mean deviation of the changes from it.
    raw_rate: Array
    noise: Array

    def path(self, n_steps: int) -> Array:
        """Return the cumulative change."""
        xp = self.rate.__array_namespace__()
        steps = xp.arange(n_steps)
        trend = self.rate * self.damping ** (steps + 1)
        return xp.cumsum(trend + self.momentum * self.persistence**steps, axis=-1)


class Doubt(NamedTuple):
    """How far outcomes fall from the forecast, as ``(..., [below, above])``."""

    #: The scale at one step, as a share of the level.
    scale: Array
    #: The power of the horizon at which it grows.
    widening: Array
    #: 0 would be the tail of a normal distribution.
    tail: Array

    def reach(self, side: int, deviate: float, n_steps: int) -> Array:
        """Return how far a quantile lies from the median, given its normal deviate."""
        xp = self.scale.__array_namespace__()
        scale, widening, tail = (own[..., side, None] for own in self)
        stretched = xp.sinh(tail * deviate) / xp.sinh(tail)
        return scale * stretched * xp.exp(widening * xp.log(xp.arange(n_steps) + 1.0))


class Growth(NamedTuple):
    """The two laws of a batch of series, started from the newest point."""

    last: Array
    #: The recent size of the series, in which the linear law's changes are measured.
    level: Array
    #: 1 for a positive series and -1 for a negative one; between if it has both signs.
    side: Array
    exponential: Law
    linear: Law
    #: The weight of the exponential law.
    weight: Array
    doubt: Doubt

    def forecast(self, n_steps: int) -> Array:
        xp = self.weight.__array_namespace__()
        curve = self.last * xp.exp(self.exponential.path(n_steps))
        line = self.last + self.level * self.linear.path(n_steps)
        return line + self.weight * (curve - line)


def growth_of(seen: Changes, advice: Advice) -> Growth:
    """Turn the network's scores into laws."""
    xp = advice.curvature.__array_namespace__()
    exponential = _law(seen.exponential, advice, seen.side, seen.last_side)
    exponential = _restrained(exponential, seen.exponential.roughness)
    linear = _law(seen.linear, advice, seen.side, 1.0)
    # The law that the series follows more cleanly gets more weight.
    for_curve = xp.exp(limit(advice.curvature, 3)) * seen.linear.roughness**2
    for_line = seen.exponential.roughness**2
    weight = for_curve / (for_curve + for_line + 1e-30)
    doubt = _doubt(seen, advice)
    return Growth(seen.last, seen.level, seen.side, exponential, linear, weight, doubt)


def _law(steps: Steps, advice: Advice, side: Array, sign: Array | float) -> Law:
    """Set one law; ``sign`` turns changes of the series into changes of its size."""
    xp = advice.attention.__array_namespace__()

    def total(values: Array) -> Array:
        return values.sum(axis=-1, keepdims=True)

    weights = steps.weights * xp.exp(limit(advice.attention, 6))
    weights = weights / total(weights)
    raw_rate = total(weights * steps.changes)
    surprises = steps.changes - raw_rate
    noise = total(weights * xp.abs(surprises))

    unclean = xp.minimum(steps.roughness / CLEAN, 1) ** 2
    trusted = 1 - unclean * squash(advice.shrinkage)
    rate = trusted * raw_rate + side * noise * limit(advice.drift / 4, 1)
    carried = total(steps.weights * limit(2 * advice.carry, 6) * surprises)
    momentum = carried + side * noise * limit(advice.push / 2, 2)
    fade = LEAST_FADE + (MOST_FADE - LEAST_FADE) * squash(advice.fade - 2)
    # Rates, fees and counts often stay exactly as they are, which this can say.
    moving = 1 - unclean * xp.clip(advice.rest + 0.3, 0, 1)
    return Law(
        rate=sign * moving * rate,
        damping=1 - unclean * fade,
        momentum=sign * moving * momentum,
        persistence=MOST_PERSISTENCE * squash(advice.persistence),
        raw_rate=sign * raw_rate,
        noise=noise,
    )


def _restrained(law: Law, roughness: Array) -> Law:
    """Keep an exponential from exploding: only steady growth may be steep."""
    xp = law.rate.__array_namespace__()
    steepest = 0.1 + xp.log(STEEPEST) * (1 - roughness) ** 3
    return law._replace(
        rate=xp.minimum(law.rate, steepest), momentum=limit(law.momentum, 0.7)
    )


def _doubt(seen: Changes, advice: Advice) -> Doubt:
    xp = advice.scale.__array_namespace__()

    def below_and_above(scores: Array) -> Array:
        return scores + (1 - seen.side) / 2 * (scores[:, ::-1] - scores)

    # Even a clean trend can end, and a flat series can move.
    roughness = xp.minimum(seen.linear.roughness, seen.exponential.roughness)
    unit = seen.stride * (roughness + 0.1) + 1e-4
    return Doubt(
        scale=unit * xp.exp(limit(below_and_above(advice.scale), 5)),
        widening=1.6 * squash(below_and_above(advice.widening)),
        tail=0.2 + 1.3 * squash(below_and_above(advice.tail)),
    )
