"""Ways to combine forecasts. Members are ``(series, row, member)``."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from skgrey._typing import Array
from skgrey.kernels import network
from skgrey.kernels.arrays import NOISE, dot, ratio


def simplex_weights(errors: Array) -> Array:
    """Minimise the combined ``(row, member)`` errors' squares; weights sum to one."""
    n = errors.shape[1]
    # Non-negative least squares against a row of ones finds the optimum up to scale.
    # The tiny ridge makes identical members share their weight.
    unit = np.sort(np.linalg.norm(errors, axis=0))
    unit = next((size for size in unit if size > NOISE * unit[-1]), 1.0)
    system = np.vstack([errors / unit, 1e-6 * np.eye(n), np.ones(n)])
    weights = nnls(system, np.arange(len(system)) == len(system) - 1, maxiter=100 * n)[
        0
    ]
    return weights / weights.sum()


@dataclass(frozen=True, eq=False)
class Frame:
    """Maps members to a network's inputs, and its output to a forecast.

    In relative terms the network sees each row divided by its own size and corrects
    the members' mean, so it has no unit and no range to leave. Otherwise it sees the
    values themselves, scaled to [-1, 1].
    """

    relative: bool
    #: Centre and spread, ``(series, 1, member)``, and the output's, ``(series, 1)``.
    inputs: tuple[Array, Array]
    output: tuple[Array, Array]

    @staticmethod
    def _reference(members: Array, relative: bool) -> tuple[Array, Array]:
        if not relative:
            return np.zeros(members.shape[:2]), np.ones(members.shape[:2])
        share = np.full(members.shape[-1], 1 / members.shape[-1])
        return members @ share, np.abs(members) @ share

    @classmethod
    def fit(
        cls, members: Array, y: Array, weights: Array, relative: bool
    ) -> tuple["Frame", Array, Array]:
        """Return the frame, the network's targets and the rows' shares of the loss."""
        base, size = cls._reference(members, relative)
        values = np.concatenate(
            [ratio(members, size[..., None]), ratio(y - base, size)[..., None]], axis=-1
        )
        shares = ratio(weights * size, dot(weights, size))
        if relative:
            centre = shares[:, None] @ values
            centre[..., -1] = 0  # without evidence, there is no correction
            spread = shares[:, None] @ np.abs(values - centre)
            # Members that differ by rounding alone say nothing.
            spread[..., :-1] = 2 * spread[..., :-1].mean(axis=-1, keepdims=True) + 1e-4
        else:
            counted = weights[..., None] > 0
            low = values.min(axis=1, keepdims=True, where=counted, initial=np.inf)
            high = values.max(axis=1, keepdims=True, where=counted, initial=-np.inf)
            centre, spread = (high + low) / 2, (high - low) / 2
        frame = cls(
            relative,
            (centre[..., :-1], spread[..., :-1]),
            (centre[..., -1], spread[..., -1]),
        )
        return frame, ratio(values[..., -1] - frame.output[0], frame.output[1]), shares

    def encode(self, members: Array) -> Array:
        _, size = self._reference(members, self.relative)
        scaled = ratio(ratio(members, size[..., None]) - self.inputs[0], self.inputs[1])
        return np.concatenate([scaled.mT, np.ones_like(size)[:, None]], axis=1)

    def decode(self, members: Array, output: Array) -> Array:
        base, size = self._reference(members, self.relative)
        return base + size * (self.output[0] + self.output[1] * output)


@dataclass(frozen=True, eq=False)
class Networks:
    """One trained combining network per series."""

    frame: Frame
    training: network.Training
    n_links: int

    def predict(self, members: Array) -> Array:
        output = network.forward(
            self.training.weights, self.frame.encode(members), self.n_links
        )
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
    frame, targets, shares = Frame.fit(members, y, weights, relative)
    inputs = frame.encode(members)
    n_links = inputs.shape[1] if relative else 1
    start = np.tile(
        network.initial_weights(inputs.shape[1], n_hidden, n_links, rng), (len(y), 1)
    )
    decay = None
    if relative:
        start[:, -n_hidden - n_links :] = 0  # begin at the members' mean
        start *= 0.3
    if alpha:
        decay = np.full_like(start, alpha) / weights.sum(axis=1, keepdims=True)
        decay[:, -1] *= BIAS_DECAY
    objective = network.Objective(
        start, inputs, targets, shares, n_links, decay, robust=relative
    )
    return Networks(
        frame, network.train(objective, learning_rate, max_iter, tol), n_links
    )


BIAS_DECAY = 1
