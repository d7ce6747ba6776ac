"""How far a target's changes follow those of its drivers.

A few points rarely settle that, so several beliefs about the slopes are averaged by
their Bayesian evidence. Changes are relative, which makes the slopes elasticities, and
are laid out as ``(..., variable, time)`` with the drivers first and the target last.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, dot, ratio


class Belief(NamedTuple):
    odds: float
    #: The sum of the slopes' sizes, and how far each may be from its part of that.
    total: float
    deviation: float


# These were chosen on the tuning pairs of benchmarks/windows.py.
BELIEFS = (
    Belief(odds=1, total=0, deviation=0.01),  # the drivers do not matter
    Belief(odds=1, total=0.5, deviation=0.4),
    Belief(odds=0.3, total=1, deviation=0.1),  # the target is in proportion to them
    Belief(odds=0.03, total=0, deviation=10),  # any slope, if the data insists
)
#: The share of the mean change that is removed, since a common trend proves little.
CENTRING = 0.6
#: The correlation from which a slope's sign is all but taken as known.
CLEAR_SIGN = 0.3


class Elasticities(NamedTuple):
    #: Shape ``(..., driver)``.
    slopes: Array
    #: Their variances.
    doubts: Array
    #: Minus the log evidence.
    cost: Array
    #: The share of the target's squared changes that the drivers leave unexplained.
    unexplained: Array


def fit_elasticities(changes: Array, counted: Array | None = None) -> Elasticities:
    """Fit the slopes to the changes that are ``counted``, as ``(..., 1, time)``."""
    if counted is None:
        counted = np.ones((1, changes.shape[-1]), dtype=bool)
    n_changes = counted.sum(axis=-1, keepdims=True)
    changes = np.where(counted, changes, 0)
    means = ratio(changes.sum(axis=-1, keepdims=True), n_changes)
    centred = counted * (changes - CENTRING * means)
    products = centred @ centred.mT

    n_changes = n_changes[..., 0, 0]
    signs = _signs(products)
    fits = [_ridge(products, signs, n_changes, belief) for belief in BELIEFS]
    slopes, doubts, costs, unexplained = map(np.array, zip(*fits, strict=True))
    cost = -logsumexp(-costs, axis=0)
    weights = np.exp(cost - costs)
    average = (weights[..., None] * slopes).sum(axis=0)
    doubt = (weights[..., None] * (doubts + (slopes - average) ** 2)).sum(axis=0)
    return Elasticities(average, doubt, cost, (weights * unexplained).sum(axis=0))


def _signs(products: Array) -> Array:
    """Return each driver's likely sign, which is 0 if it has not varied."""
    sizes = np.sqrt(np.einsum("...ii->...i", products)) + NOISE
    correlation = products[..., -1, :-1] / sizes[..., :-1] / sizes[..., -1:]
    return np.tanh(correlation / CLEAR_SIGN)


def _ridge(
    products: Array, signs: Array, n_changes: Array, belief: Belief
) -> Elasticities:
    """Shrink the slopes toward one belief's."""
    n_drivers = signs.shape[-1]
    gram = products[..., :-1, :-1]
    cross = products[..., :-1, -1]
    total = products[..., -1, -1] + NOISE**2
    expected = belief.total * signs / max(n_drivers, 1)

    # The floor keeps duplicate drivers of a flat target solvable.
    penalty = total / n_changes.clip(1) / belief.deviation**2
    penalty = penalty + NOISE * np.einsum("...ii", gram)
    penalised = gram / penalty[..., None, None] + np.eye(n_drivers)
    inverse = np.linalg.inv(penalised) / penalty[..., None, None]
    left_over = cross - np.vecdot(gram, expected[..., None, :])
    correction = np.vecdot(inverse, left_over[..., None, :])

    explained = dot(expected, cross + left_over) + dot(correction, left_over)
    squares = np.maximum(total - explained[..., 0], NOISE * total)
    freedom = (n_changes - 1).clip(1)
    volume = np.linalg.slogdet(penalised).logabsdet / 2
    return Elasticities(
        slopes=expected + correction,
        doubts=np.einsum("...ii->...i", inverse) * (squares / freedom)[..., None],
        cost=freedom / 2 * np.log(squares) + volume - np.log(belief.odds),
        unexplained=squares / total,
    )
