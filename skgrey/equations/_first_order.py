"""Equations whose response obeys ``X(k+1) = decay X(k) + drive(k)``."""

from abc import abstractmethod
from typing import NamedTuple

import numpy as np

from skgrey._checks import Number
from skgrey._typing import Array, Coefficients
from skgrey.equations._equation import Equation
from skgrey.equations._sample import Sample
from skgrey.equations._settings import Search, setting
from skgrey.kernels.arrays import dot, magnitude
from skgrey.kernels.responses import recur

BACKGROUND = Search(0.5, (0.2, 0.8), step=0.15, low=0, high=1, turn=3)


class Step(NamedTuple):
    decay: Array
    #: From each time to the next, or one for all times.
    drive: Array


class FirstOrder(Equation):
    """An equation that gives one step of its response, and starts it at ``initial``."""

    initial: str | float = setting("first", "first", "last", "least_squares", Number())

    @abstractmethod
    def step(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Step:
        """Return the decay, and the drive between the times 1 to ``n_times``."""

    def respond(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Array:
        step = self.step(coef, accumulated, n_times)
        start = self._start(step, accumulated.values)
        return recur(start, step.decay, step.drive, n_times - 1)

    def _start(self, step: Step, values: Array) -> Array:
        if self.initial == "first":
            return values[..., :1]
        if not isinstance(self.initial, str):
            return np.full_like(values[..., :1], self.initial)
        # The response is linear in its start, so other conditions solve for that.
        n_steps = values.shape[-1] - 1
        free = recur(1.0, step.decay, 0.0, n_steps)
        rest = values - recur(0.0, step.decay, step.drive[..., :n_steps], n_steps)
        # If the start must cancel something this much larger, rounding would decide.
        rest[np.abs(rest) > 1e6 * magnitude(values)] = np.nan
        if self.initial == "last":
            return rest[..., -1:] / free[..., -1:]
        return dot(rest, free) / dot(free, free)
