"""How a combining network sees forecasts, and how its output becomes one.

Members are ``(series, row, member)``; outcomes and weights are ``(series, row)``.
"""

from typing import Protocol

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, dot, ratio
from skgrey.limits import MAX_MAGNITUDE

# These were chosen on the M3 series of benchmarks/combination.py.
#: How far the members' mean is drawn toward zero when it is all noise.
DAMPING = 0.7
#: The ridge penalty on departures from equal weights, in error variances.
SHRINKAGE = 100.0
N_PASSES = 3

#: At this many times the size of the training rows, what was learnt is half trusted.
UNFAMILIAR = 1000.0
#: The most by which the members are magnified, in training and in prediction.
MAX_GAIN = 3.0
#: Keeps members that differ by rounding alone from seeming to matter.
MIN_SPREAD = 1e-4
#: The network's inputs are cut at this many spreads from their centre.
MAX_INPUT = 3.0


class Frame(Protocol):
    """The scaling between forecasts and a network, learnt from the training rows."""

    #: What the network should put out for each training row.
    targets: Array
    #: Each training row's share of the loss.
    shares: Array

    def encode(self, members: Array) -> Array:
        """Return the network's ``(series, input, row)`` inputs."""

    def decode(self, members: Array, output: Array) -> Array:
        """Return the combined forecasts, given the network's output."""


class RangeFrame:
    """The paper's scaling: every member, and the outcome, to [-1, 1]."""

    def __init__(self, members: Array, y: Array, weights: Array) -> None:
        values = np.dstack([members, y])
        counted = weights[..., None] > 0
        low = values.min(axis=1, keepdims=True, where=counted, initial=np.inf)
        high = values.max(axis=1, keepdims=True, where=counted, initial=-np.inf)
        self.centre = (high + low) / 2
        self.spread = (high - low) / 2
        self.targets = ratio(y - self.centre[..., -1], self.spread[..., -1])
        self.shares = weights / weights.sum(axis=1, keepdims=True)

    def encode(self, members: Array) -> Array:
        scaled = ratio(members - self.centre[..., :-1], self.spread[..., :-1])
        return _as_inputs(scaled)

    def decode(self, members: Array, output: Array) -> Array:
        return self.centre[..., -1] + self.spread[..., -1] * output


class RelativeFrame:
    """Each row over its own size, as a correction to a cautious linear combination.

    The network then has no unit, and no range to leave.
    """

    def __init__(self, members: Array, y: Array, weights: Array) -> None:
        n_rows = weights.sum(axis=1, keepdims=True)
        size = _size(members)
        # Members that vanish beside their outcome cannot be its unit.
        unit = np.maximum(size, _size(y[..., None]) / MAX_GAIN)
        shapes = ratio(members, unit[..., None])
        outcomes = ratio(y, unit)
        total = dot(weights, unit)
        shares = ratio(weights * unit, total)
        self.typical = total / n_rows

        self.noise = _noise(shapes, outcomes, shares)
        prior = _damped_mean(self.noise, members.shape[-1])
        self.linear = _shrunk_weights(shapes, outcomes, shares * n_rows, prior)

        # A correction is a multiple of the members' size, so rows whose members
        # vanish teach none, and their share is not passed on to the other rows.
        self.shares = ratio(weights * size, total)
        residuals = outcomes - (shapes @ self.linear)[..., 0]
        self.reach = dot(self.shares, np.abs(residuals))
        self.targets = residuals / (self.reach + NOISE)

        self.centre = shares[:, None] @ shapes
        deviations = shares[:, None] @ np.abs(shapes - self.centre)
        self.spread = 2 * deviations.mean(axis=-1, keepdims=True) + MIN_SPREAD

    def encode(self, members: Array) -> Array:
        size = _size(members)
        shapes = (ratio(members, size[..., None]) - self.centre) / self.spread
        # An unusually large change deserves more doubt; a large level does not.
        bulk = self.noise * ratio(size - self.typical, size + self.typical)
        return _as_inputs(np.dstack([shapes.clip(-MAX_INPUT, MAX_INPUT), 2 * bulk]))

    def decode(self, members: Array, output: Array) -> Array:
        size = _size(members)
        learnt = (members @ self.linear)[..., 0] + size * self.reach * output
        # Weights that cancel on the training rows need not cancel on later ones.
        limit = MAX_GAIN * np.abs(members).max(axis=-1)
        learnt = learnt.clip(-limit, limit)
        plain = _average(members)
        return plain + self._trust(size) * (learnt - plain)

    def _trust(self, size: Array) -> Array:
        """Fall from 1 to 0 for rows beside which the training rows are mere noise."""
        familiar = UNFAMILIAR * self.typical
        return ratio(familiar, np.hypot(familiar, size)) ** 2


def _average(members: Array) -> Array:
    # Over so short an axis, a product is quicker than a mean.
    return members @ np.full(members.shape[-1], 1 / members.shape[-1])


def _size(members: Array) -> Array:
    size = _average(np.abs(members))
    # Dividing by a smaller size could overflow.
    return np.where(size > 1 / MAX_MAGNITUDE, size, 0)


def _as_inputs(columns: Array) -> Array:
    """Put the rows last, and add the constant input that carries the biases."""
    ones = np.ones_like(columns[..., 0])[:, None]
    return np.concatenate([columns.mT, ones], axis=1)


def _noise(members: Array, y: Array, shares: Array) -> Array:
    """Return near 0 for forecasts of levels, and near 1 for those of noisy changes."""
    miss = dot(shares, np.abs(y - _average(members)))
    return np.fmin(miss / dot(shares, np.abs(y)), 1) ** 2


def _damped_mean(noise: Array, n_members: int) -> Array:
    """Return equal ``(series, member, 1)`` weights, smaller where there is noise."""
    return (1 - DAMPING * noise[..., None]) * np.full((n_members, 1), 1 / n_members)


def _shrunk_weights(members: Array, y: Array, weights: Array, prior: Array) -> Array:
    """Regress with a pull toward the prior that grows with the unexplained error."""
    weighted = members.mT * weights[:, None]
    gram = weighted @ members
    rest = y[..., None] - members @ prior
    moments = weighted @ rest
    total = weights.sum(axis=1)[:, None, None]
    identity = np.eye(members.shape[-1])
    jitter = 1e-6 * (total + 1)  # identical members may fit without error

    shift = np.zeros_like(prior)
    for _ in range(N_PASSES):
        squares = weights[:, None] @ (rest - members @ shift) ** 2
        penalty = SHRINKAGE * squares / (total + NOISE)
        shift = np.linalg.solve(gram + (penalty + jitter) * identity, moments)
    return prior + shift
