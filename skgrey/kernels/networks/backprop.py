"""A batch of one-hidden-layer tanh networks, trained by back-propagation.

Inputs are ``(network, input, row)`` and end in a row of ones. Each network's weights
are one flat row: the hidden layer, then the output unit with its bias last.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from skgrey._typing import Array

# The constants of MATLAB's traingdx. NumPy would convert a float at every use.
MOMENTUM = np.array(0.9)
RATE_RISE = np.array(1.05)
RATE_FALL = np.array(0.7)
#: A step that multiplies the loss by more than this is undone.
MAX_WORSENING = np.array(1.04)
_ONE = np.array(1.0)


def layers(weights: Array, n_inputs: int) -> tuple[Array, Array]:
    """View flat weights as ``(network, hidden, input)`` and ``(network, 1, unit)``."""
    n_hidden = (weights.shape[1] - 1) // (n_inputs + 1)
    split = n_hidden * n_inputs
    hidden = weights[:, :split].reshape(-1, n_hidden, n_inputs)
    output = weights[:, None, split:]
    return hidden, output


def initial_weights(n_inputs: int, n_hidden: int, rng: np.random.Generator) -> Array:
    """Spread the hidden units over [-1, 1], after Nguyen and Widrow."""
    hidden = rng.uniform(-1, 1, (n_hidden, n_inputs))
    hidden[:, :-1] /= np.linalg.norm(hidden[:, :-1], axis=1, keepdims=True)
    reach = 0.7 * n_hidden ** (1 / (n_inputs - 1))
    output = rng.uniform(-0.5, 0.5, n_hidden + 1)
    return np.append(reach * hidden, output)


def forward(weights: Array, inputs: Array) -> Array:
    """Return the ``(network, row)`` outputs."""
    hidden, output = layers(weights, inputs.shape[1])
    units = np.concatenate([np.tanh(hidden @ inputs), inputs[:, -1:]], axis=1)
    return (output @ units)[:, 0]


class Problem(NamedTuple):
    """What networks are trained on."""

    inputs: Array
    targets: Array
    #: The weight of each row in the loss.
    shares: Array
    #: The penalty on each squared weight, as ``(network, 1)``.
    decay: Array | None = None
    #: Whether errors beyond 1 count about linearly (the pseudo-Huber loss).
    robust: bool = False

    def take(self, networks: Array | slice) -> "Problem":
        decay = None if self.decay is None else self.decay[networks]
        arrays = self.inputs[networks], self.targets[networks], self.shares[networks]
        return Problem(*arrays, decay, self.robust)


class Objective:
    """The loss and its gradient, at ``weights`` and into ``gradient``."""

    def __init__(self, weights: Array, problem: Problem) -> None:
        inputs = problem.inputs
        #: Both in one array, so that one call saves them.
        self.state = np.array([weights, weights])
        self.weights, self.gradient = self.state
        self._inputs = inputs
        self._targets = problem.targets[:, None]
        self._shares = 2 * problem.shares[:, None]
        self._decay = problem.decay
        self._robust = problem.robust

        # An epoch of one small network is all call overhead, so every view and buffer
        # is made once.
        n_inputs = inputs.shape[1]
        self._hidden, self._output = layers(self.weights, n_inputs)
        self._hidden_gradient, self._output_gradient = layers(self.gradient, n_inputs)
        self._units = np.concatenate([self._hidden @ inputs, inputs[:, -1:]], axis=1)
        self._units_by_row = self._units.mT
        self._activations = self._units[:, :-1]
        self._fan_out = self._output[..., :-1].mT
        self._inputs_by_row = inputs.mT.copy()
        self._slopes = np.empty_like(self._activations)

    def __call__(self) -> Array:
        """Return twice the loss of each network, as ``(network, 1)``."""
        loss, pull = self._loss(self._errors())
        self._propagate(pull)
        if self._decay is not None:
            shrink = 2 * self._decay * self.weights
            self.gradient += shrink
            loss += np.vecdot(shrink, self.weights)[:, None]
        return loss

    def _errors(self) -> Array:
        np.matmul(self._hidden, self._inputs, out=self._activations)
        np.tanh(self._activations, out=self._activations)
        errors = self._output @ self._units
        errors -= self._targets
        return errors

    def _loss(self, errors: Array) -> tuple[Array, Array]:
        """Return twice the loss, and the loss's slope in each row's output."""
        pull = self._shares * errors
        if not self._robust:
            return np.vecdot(pull, errors), pull
        root = np.sqrt(1 + errors * errors)
        return np.vecdot(self._shares, 2 * (root - 1)), pull / root

    def _propagate(self, pull: Array) -> None:
        np.matmul(pull, self._units_by_row, out=self._output_gradient)
        slopes = np.square(self._activations, out=self._slopes)
        np.subtract(_ONE, slopes, out=slopes)
        np.matmul(slopes, self._inputs_by_row * pull.mT, out=self._hidden_gradient)
        self._hidden_gradient *= self._fan_out


class _Descent:
    """Gradient descent with momentum, and a rate that each network adapts."""

    def __init__(self, objective: Objective, rate: float) -> None:
        self.objective = objective
        self.loss = objective()
        self.state = objective.state.copy()
        self.weights, self.gradient = self.state
        self.rates = np.full_like(self.loss, rate * (1 - MOMENTUM))
        self.step = self.gradient * rate

    def advance(self) -> None:
        """Try one step, and keep it where it does not do much harm."""
        self.step *= MOMENTUM
        self.step += self.rates * self.gradient
        np.subtract(self.weights, self.step, out=self.objective.weights)
        loss = self.objective()
        improved = loss < self.loss
        if np.count_nonzero(improved) == len(loss):  # the usual case needs no masks
            self._keep_all(loss)
        else:
            self._keep_some(loss, improved)

    def halt(self, done: Array) -> None:
        """Hold the finished networks still while the others go on."""
        self.rates *= ~done
        self.step *= ~done

    def _keep_all(self, loss: Array) -> None:
        self.rates *= RATE_RISE
        self.state[:] = self.objective.state
        self.loss = loss

    def _keep_some(self, loss: Array, improved: Array) -> None:
        kept = loss <= MAX_WORSENING * self.loss
        np.multiply(self.rates, RATE_RISE, out=self.rates, where=improved)
        np.copyto(self.state, self.objective.state, where=kept)
        np.copyto(self.loss, loss, where=kept)
        if np.count_nonzero(kept) < len(kept):
            undone = ~kept
            np.multiply(self.rates, RATE_FALL, out=self.rates, where=undone)
            # An undone step loses its momentum.
            fresh_rates = self.rates / (1 - MOMENTUM)
            np.multiply(self.gradient, fresh_rates, out=self.step, where=undone)


@dataclass(frozen=True, eq=False)
class Training:
    """The outcome of training."""

    weights: Array
    #: The first network's loss after each epoch.
    loss_curve: Array


def train(objective: Objective, rate: float, max_iter: int, goal: float) -> Training:
    """Descend with momentum and an adaptive rate, each network until its own goal."""
    descent = _Descent(objective, rate)
    twice_the_goal = np.array(2 * goal)  # as the objective gives twice the loss
    curve = []
    for _ in range(max_iter):
        descent.advance()
        curve.append(descent.loss.item(0))
        done = descent.loss <= twice_the_goal
        n_done = np.count_nonzero(done)
        if n_done == len(done):
            break
        if n_done:
            descent.halt(done)
    return Training(descent.weights, np.array(curve) / 2)
