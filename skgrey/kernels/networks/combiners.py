"""Ways to combine forecasts. Members are ``(series, row, member)``."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.optimize import nnls

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, dot, ratio
from skgrey.kernels.networks import backprop
from skgrey.kernels.networks.frames import Frame, RangeFrame, RelativeFrame
from skgrey.kernels.networks.idle import train_unless_idle
from skgrey.kernels.networks.repeats import count_distinct

#: Rows that differ by less than this share of the members' error are partly repeats.
RESOLUTION = 0.01


def simplex_weights(errors: Array) -> Array:
    """Minimise the combined ``(row, member)`` errors' squares; weights sum to one."""
    n_members = errors.shape[1]
    sizes = np.sort(np.linalg.norm(errors, axis=0))
    unit = next((size for size in sizes if size > NOISE * sizes[-1]), 1.0)
    # Non-negative least squares against a row of ones finds the optimum up to scale.
    # The tiny ridge makes identical members share their weight.
    system = np.vstack([errors / unit, 1e-6 * np.eye(n_members), np.ones(n_members)])
    target = np.zeros(len(system))
    target[-1] = 1
    weights, _ = nnls(system, target, maxiter=100 * n_members)
    return weights / weights.sum()


def inverse_error_weights(errors: Array) -> Array:
    """Weigh members by their inverse squared error; perfect ones share everything."""
    squares = np.square(errors).sum(axis=0)
    weights = squares.min() / squares if squares.all() else squares == 0
    return weights / weights.sum()


@dataclass(frozen=True, eq=False)
class Networks:
    """One trained combining network per series."""

    frame: Frame
    training: backprop.Training
    #: Which series had any row to learn from, as ``(series, 1)``.
    trained: Array

    @np.errstate(all="ignore")
    def predict(self, members: Array) -> Array:
        """Return the ``(series, row)`` combinations; NaN for an untrained series."""
        output = backprop.forward(self.training.weights, self.frame.encode(members))
        return np.where(self.trained, self.frame.decode(members, output), np.nan)


@np.errstate(all="ignore")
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
    counted = weights > 0
    members = np.where(counted[..., None], members, 0)
    y = np.where(counted, y, 0)
    shares = ratio(weights, weights.sum(axis=1, keepdims=True))
    n_rows = _distinct_rows(members, y, shares)

    make_frame = RelativeFrame if relative else RangeFrame
    frame: Frame = make_frame(members, y, shares * n_rows)
    inputs = frame.encode(members)
    start = backprop.initial_weights(inputs.shape[1], n_hidden, rng)
    if relative:
        start[-n_hidden - 1 :] = 0  # begin with no correction
    problem = backprop.Problem(
        inputs, frame.targets, frame.shares, alpha / n_rows if alpha else None, relative
    )
    descend = partial(backprop.train, rate=learning_rate, max_iter=max_iter, goal=tol)
    training = train_unless_idle(problem, np.tile(start, (len(y), 1)), descend)
    return Networks(frame, training, trained=shares.sum(axis=1, keepdims=True) > 0)


def _distinct_rows(members: Array, y: Array, shares: Array) -> Array:
    """Return how many rows' worth of evidence each series has."""
    error = dot(shares, np.abs(y - members.mean(axis=-1)))
    resolution = RESOLUTION * error + NOISE * dot(shares, np.abs(y))
    return count_distinct(np.dstack([members, y]), shares > 0, resolution)
