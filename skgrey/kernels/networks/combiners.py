"""Ways to combine forecasts. Members are ``(series, row, member)``."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, dot, ratio
from skgrey.kernels.networks import backprop
from skgrey.limits import MAX_MAGNITUDE

# These were chosen on the M3 series of benchmarks/combination.py.
#: How far the members' mean is drawn toward zero when it is all noise.
DAMPING = 0.7
#: The ridge penalty on departures from equal weights, in error variances.
SHRINKAGE = 100.0
N_PASSES = 3


def simplex_weights(errors: Array) -> Array:
    """Minimise the combined ``(row, member)`` errors' squares; weights sum to one."""
    n = errors.shape[1]
    # Non-negative least squares against a row of ones finds the optimum up to scale.
    # The tiny ridge makes identical members share their weight.
    sizes = np.sort(np.linalg.norm(errors, axis=0))
    unit = next((size for size in sizes if size > NOISE * sizes[-1]), 1.0)
    system = np.vstack([errors / unit, 1e-6 * np.eye(n), np.ones(n)])
    weights = nnls(system, np.arange(len(system)) == len(system) - 1, maxiter=100 * n)[
        0
    ]
    return weights / weights.sum()


def _size(members: Array) -> Array:
    size = np.abs(members) @ np.full(members.shape[-1], 1 / members.shape[-1])
    # Dividing by a smaller size could overflow.
    return np.where(size > 1 / MAX_MAGNITUDE, size, 0)


def _with_ones(inputs: Array) -> Array:
    return np.concatenate([inputs.mT, np.ones_like(inputs[..., 0])[:, None]], axis=1)


class RangeFrame:
    """The paper's scaling: every member, and the outcome, to [-1, 1]."""

    def __init__(self, members: Array, y: Array, weights: Array) -> None:
        values, counted = np.dstack([members, y]), weights[..., None] > 0
        low = values.min(axis=1, keepdims=True, where=counted, initial=np.inf)
        high = values.max(axis=1, keepdims=True, where=counted, initial=-np.inf)
        self.centre, self.spread = (high + low) / 2, (high - low) / 2
        self.targets = ratio(y - self.centre[..., -1], self.spread[..., -1])
        self.shares = weights / weights.sum(axis=1, keepdims=True)

    def encode(self, members: Array) -> Array:
        return _with_ones(ratio(members - self.centre[..., :-1], self.spread[..., :-1]))

    def decode(self, members: Array, output: Array) -> Array:
        return self.centre[..., -1] + self.spread[..., -1] * output


class RelativeFrame:
    """Each row over its own size, as a correction to a cautious linear combination.

    The network then has no unit, and no range to leave.
    """

    def __init__(self, members: Array, y: Array, weights: Array) -> None:
        size = _size(members)
        shapes, outcomes = ratio(members, size[..., None]), ratio(y, size)
        self.shares = shares = ratio(weights * size, dot(weights, size))
        self.typical = dot(weights, size) / weights.sum(axis=1, keepdims=True)
        # Near 0 for forecasts of levels; near 1 for forecasts of change that are mostly
        # noise.
        miss = dot(shares, np.abs(outcomes - shapes.mean(axis=-1)))
        self.noise = np.fmin(miss / dot(shares, np.abs(outcomes)), 1) ** 2
        prior = (1 - DAMPING * self.noise[..., None]) * np.full(
            (shapes.shape[-1], 1), 1 / shapes.shape[-1]
        )
        self.linear = _shrunk_weights(
            shapes, outcomes, shares * weights.sum(axis=1, keepdims=True), prior
        )
        residuals = outcomes - (shapes @ self.linear)[..., 0]
        self.reach = dot(shares, np.abs(residuals))
        self.targets = residuals / (self.reach + NOISE)
        self.centre = shares[:, None] @ shapes
        # The floor keeps members that differ by rounding alone from seeming to matter.
        self.spread = (
            2
            * (shares[:, None] @ np.abs(shapes - self.centre)).mean(
                axis=-1, keepdims=True
            )
            + 1e-4
        )

    def encode(self, members: Array) -> Array:
        size = _size(members)
        shapes = (ratio(members, size[..., None]) - self.centre) / self.spread
        # An unusually large change deserves more doubt; a large level does not.
        bulk = self.noise * ratio(size - self.typical, size + self.typical)
        return _with_ones(np.dstack([shapes.clip(-3, 3), 2 * bulk]))

    def decode(self, members: Array, output: Array) -> Array:
        return (members @ self.linear)[..., 0] + _size(members) * self.reach * output


def _shrunk_weights(members: Array, y: Array, weights: Array, prior: Array) -> Array:
    """Regress with a pull toward the prior that grows with the unexplained error."""
    weighted, identity = members.mT * weights[:, None], np.eye(members.shape[-1])
    rest = y[..., None] - members @ prior
    gram, total = weighted @ members, weights.sum(axis=1)[:, None, None]
    penalty = SHRINKAGE * (weights[:, None] @ rest**2) / (total + NOISE)
    for _ in range(N_PASSES):
        shift = np.linalg.solve(
            gram + (penalty + 1e-6 * (total + 1)) * identity, weighted @ rest
        )
        penalty = (
            SHRINKAGE
            * (weights[:, None] @ (rest - members @ shift) ** 2)
            / (total + NOISE)
        )
    return prior + shift


@dataclass(frozen=True, eq=False)
class Networks:
    """One trained combining network per series."""

    frame: RangeFrame | RelativeFrame
    training: backprop.Training

    def predict(self, members: Array) -> Array:
        output = backprop.forward(self.training.weights, self.frame.encode(members))
        return self.frame.decode(members, output)


def train_networks(
    members: Array,
    y: Array,
    weights: Array,
    *,
    relative: bool,
    n_hidden: int,
    alpha: float,
    learning_rate: float,
    max_iter: int,
    tol: float,
    rng: np.random.Generator,
) -> Networks:
    """Train every series' network from the same start, so a panel changes nothing."""
    frame = (
        RelativeFrame(members, y, weights)
        if relative
        else RangeFrame(members, y, weights)
    )
    inputs = frame.encode(members)
    start = np.tile(
        backprop.initial_weights(inputs.shape[1], n_hidden, rng), (len(y), 1)
    )
    if relative:
        start[:, -n_hidden - 1 :] = 0  # begin with no correction
    decay = alpha / weights.sum(axis=1, keepdims=True) if alpha else None
    objective = backprop.Objective(
        start, inputs, frame.targets, frame.shares, decay, robust=relative
    )
    return Networks(frame, backprop.train(objective, learning_rate, max_iter, tol))
