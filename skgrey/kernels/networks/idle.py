"""Finding the penalised networks whose best state is to do nothing.

A hidden unit with the weights w in and v out can lower the loss by at most
``|v| |w| sum(|pull| |input|)``, since tanh is no steeper than a line and the loss is
convex in the output. Its penalty is at least ``2 decay |v| |w|``. Where that is more,
the global minimum has no hidden unit at all, and only the output's bias is left to
find. So it is for nearly every short series, which then needs no training.
"""

from collections.abc import Callable

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import dot
from skgrey.kernels.networks.backprop import Objective, Problem, Training

#: Under a penalty that keeps a network idle, each pass gains about a digit.
N_PASSES = 5


def train_unless_idle(
    problem: Problem, weights: Array, descend: Callable[[Objective], Training]
) -> Training:
    """Put the idle networks at their minimum, and train the others from the weights."""
    if problem.decay is None or not problem.robust:
        return descend(Objective(weights, problem))
    bias, is_idle = _without_units(problem, problem.decay)
    weights[is_idle] = 0
    weights[is_idle, -1:] = bias[is_idle]
    if is_idle.all():
        twice_the_loss = Objective(weights[:1], problem.take(slice(1)))()
        return Training(weights, twice_the_loss[0] / 2)
    busy = ~is_idle if is_idle.any() else slice(None)  # a slice copies nothing
    trained = descend(Objective(weights[busy], problem.take(busy)))
    weights[busy] = trained.weights
    return Training(weights, trained.loss_curve)


def _without_units(problem: Problem, decay: Array) -> tuple[Array, Array]:
    """Find the best bias by reweighted least squares, and mark where it is enough."""
    bias = np.zeros_like(decay)
    for _ in range(N_PASSES):
        errors = bias - problem.targets
        weights = problem.shares / np.sqrt(1 + errors * errors)
        bias = dot(weights, problem.targets) / (
            weights.sum(axis=1, keepdims=True) + decay
        )
    lengths = np.sqrt(np.einsum("nir,nir->nr", problem.inputs, problem.inputs))
    # Both sides of the bound are halved.
    return bias, (dot(weights * np.abs(errors), lengths) <= decay)[:, 0]
