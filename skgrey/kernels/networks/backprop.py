"""A batch of one-hidden-layer tanh networks, trained by back-propagation.

Inputs are ``(network, input, row)`` and end in a row of ones. Each network's weights
are one flat row: the hidden layer, then the output unit with its bias last.
"""

from dataclasses import dataclass

import numpy as np

from skgrey._typing import Array

# The constants of MATLAB's traingdx.
MOMENTUM, RATE_RISE, RATE_FALL, MAX_WORSENING = 0.9, 1.05, 0.7, 1.04


def layers(weights: Array, n_inputs: int) -> tuple[Array, Array]:
    """View flat weights as ``(network, hidden, input)`` and ``(network, 1, unit)``."""
    n_hidden = (weights.shape[1] - 1) // (n_inputs + 1)
    split = n_hidden * n_inputs
    return weights[:, :split].reshape(-1, n_hidden, n_inputs), weights[:, None, split:]


def initial_weights(n_inputs: int, n_hidden: int, rng: np.random.Generator) -> Array:
    """Spread the hidden units over [-1, 1], after Nguyen and Widrow."""
    hidden = rng.uniform(-1, 1, (n_hidden, n_inputs))
    reach = 0.7 * n_hidden ** (1 / (n_inputs - 1))
    hidden[:, :-1] /= np.linalg.norm(hidden[:, :-1], axis=1, keepdims=True)
    return np.append(reach * hidden, rng.uniform(-0.5, 0.5, n_hidden + 1))


def forward(weights: Array, inputs: Array) -> Array:
    hidden, output = layers(weights, inputs.shape[1])
    return (
        output @ np.concatenate([np.tanh(hidden @ inputs), inputs[:, -1:]], axis=1)
    )[:, 0]


class Objective:
    """The loss and its gradient, at ``weights`` and into ``gradient``.

    ``shares`` weigh the rows and sum to 1. ``decay`` penalises each squared weight.
    With ``robust``, errors beyond 1 count about linearly (the pseudo-Huber loss).
    An epoch of one small network is all call overhead, hence the fixed buffers.
    """

    def __init__(
        self,
        weights: Array,
        inputs: Array,
        targets: Array,
        shares: Array,
        decay: Array | None = None,
        robust: bool = False,
    ) -> None:
        self.weights, self.gradient = weights.copy(), np.empty_like(weights)
        self.hidden, self.output = layers(self.weights, inputs.shape[1])
        self.hidden_gradient, self.output_gradient = layers(
            self.gradient, inputs.shape[1]
        )
        n_hidden = self.hidden.shape[1]
        self.inputs, self.targets, self.shares = (
            inputs,
            targets[:, None],
            2 * shares[:, None],
        )
        self.decay, self.robust = decay, robust
        self.units = np.concatenate([self.hidden @ inputs, inputs[:, -1:]], axis=1)
        self.active, self.units_t = self.units[:, :n_hidden], self.units.swapaxes(1, 2)
        self.fan_out = self.output[..., :n_hidden].swapaxes(1, 2)

    def __call__(self) -> Array:
        """Return twice the loss of each network, as ``(network, 1)``."""
        np.tanh(np.matmul(self.hidden, self.inputs, out=self.active), out=self.active)
        errors = self.output @ self.units
        errors -= self.targets
        if self.robust:
            root = np.sqrt(1 + errors * errors)
            pull, loss = (
                self.shares * errors / root,
                np.vecdot(self.shares, 2 * (root - 1)),
            )
        else:
            pull = self.shares * errors
            loss = np.vecdot(pull, errors)
        np.matmul(pull, self.units_t, out=self.output_gradient)
        slopes = 1.0 - self.active * self.active
        np.multiply(
            slopes @ (self.inputs * pull).mT, self.fan_out, out=self.hidden_gradient
        )
        if self.decay is not None:
            shrink = 2 * self.decay * self.weights
            self.gradient += shrink
            loss += np.vecdot(shrink, self.weights)[:, None]
        return loss


@dataclass(frozen=True, eq=False)
class Training:
    weights: Array
    #: The first network's loss after each epoch.
    loss_curve: Array


def train(objective: Objective, rate: float, max_iter: int, goal: float) -> Training:
    """Descend with momentum and an adaptive rate, each network until its own goal."""
    loss, trial = objective(), objective.weights
    weights, gradient = trial.copy(), objective.gradient.copy()
    rates = np.full_like(loss, rate * (1 - MOMENTUM))
    step, curve, check_at = gradient * rate, [], 2 * goal
    for _ in range(max_iter):
        step *= MOMENTUM
        step += rates * gradient
        np.subtract(weights, step, out=trial)
        trial_loss = objective()
        improved = trial_loss < loss
        if np.count_nonzero(improved) == len(loss):  # the usual case needs no masks
            rates *= RATE_RISE
            weights[:], gradient[:], loss = trial, objective.gradient, trial_loss
        else:
            kept = trial_loss <= MAX_WORSENING * loss
            rates *= np.where(kept, np.where(improved, RATE_RISE, 1.0), RATE_FALL)
            np.copyto(weights, trial, where=kept)
            np.copyto(gradient, objective.gradient, where=kept)
            np.copyto(loss, trial_loss, where=kept)
            # An undone step loses its momentum.
            np.copyto(step, gradient * (rates / (1 - MOMENTUM)), where=~kept)
        curve.append(loss.item(0))
        done = loss <= check_at
        if n_done := np.count_nonzero(done):
            if n_done == len(loss):
                break
            rates *= ~done
            step *= ~done
    return Training(weights, np.array(curve) / 2)
