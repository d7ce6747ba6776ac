"""Equations whose response obeys ``X(k+1) = decay X(k) + drive(k)``."""

from abc import abstractmethod
from typing import NamedTuple

import numpy as np

from skgrey._checks import Number
from skgrey._typing import Array, Coefficients, Setting
from skgrey.equations._equation import Equation, Regression
from skgrey.equations._forcing import Constant, Forcing
from skgrey.equations._sample import Sample
from skgrey.equations._settings import Search, setting
from skgrey.kernels.accumulation import background
from skgrey.kernels.arrays import dot, magnitude, times
from skgrey.kernels.least_squares import least_squares
from skgrey.kernels.responses import difference_step, exact_step, exprel, recur

BACKGROUND = Search(0.5, (0.2, 0.8), step=0.15, low=0, high=1, turn=3)
POWER = Search(0, (-1, -0.5, 0.4, 0.8, 1.4, 2), step=0.2, low=-1, high=2)


class Step(NamedTuple):
    decay: Array
    #: From each time to the next, or one for all times.
    drive: Array


class FirstOrder(Equation):
    """An equation that gives one step of its response, and starts it at ``initial``."""

    initial: str = setting("first", "first", "last", "least_squares")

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
        # The response is linear in its start, so other conditions solve for that.
        n_steps = values.shape[-1] - 1
        free = recur(1.0, step.decay, 0.0, n_steps)
        rest = values - recur(0.0, step.decay, step.drive[..., :n_steps], n_steps)
        # If the start must cancel something this much larger, rounding would decide.
        rest[np.abs(rest) > 1e6 * magnitude(values)] = np.nan
        if self.initial == "last":
            return rest[..., -1:] / free[..., -1:]
        return dot(rest, free) / dot(free, free)


class Continuous(FirstOrder):
    """``x(k) + a z(k) = f(k)``, solved as ``dX/dt + a X = f``. By default, GM(1,1).

    Parameters
    ----------
    forcing : tuple of Forcing, default=(Constant("b"),)
        The terms of f, the simplest last.
    response : {"continuous", "recursion", "approximate"}, default="continuous"
        Solve the differential equation, with f linear within each step; iterate the
        regression; or solve it as if f had always had its latest value.
    order, discount, background, initial
        As in :class:`skgrey.GM11`.

    Examples
    --------
    >>> from skgrey import GreyForecaster
    >>> from skgrey.equations import Continuous, Time
    >>> ramp = Continuous(forcing=(Time("b"),))
    >>> GreyForecaster(ramp).fit([4, 9, 13, 15.5, 17, 18]).coef_.round(2).to_dict()
    {'a': 0.25, 'b': 5.9}
    """

    forcing: tuple[Forcing, ...] = (Constant("b"),)
    background: Setting = setting(0.5, Number(0, 1), search=BACKGROUND)
    response: str = setting("continuous", "continuous", "recursion", "approximate")

    @property
    def formula(self) -> str:
        return "x(k) + {a} z(k) = " + _written(self.forcing)

    def regression(self, accumulated: Sample) -> Regression:
        columns: dict[str, Array] = {}
        for term in reversed(self.forcing):
            columns |= term.columns(accumulated)
        columns["a"] = -background(accumulated.values, self.background)
        return Regression(columns, accumulated.increments)

    def is_unstable(self, coef: Coefficients) -> Array | bool:
        return self.uses_drivers & (coef["a"][..., 0] <= 0)

    def step(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Step:
        force = _force(self.forcing, coef, accumulated, n_times)
        is_constant = force.shape[-1] == 1
        if self.response == "recursion":
            latest = force if is_constant else force[..., 1:]
            return Step(*difference_step(coef["a"], latest, self.background))
        if is_constant:
            return Step(*exact_step(coef["a"], force))
        return Step(*exact_step(coef["a"], force[..., :-1], np.diff(force)))

    def respond(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Array:
        if self.response != "approximate":
            return super().respond(coef, accumulated, n_times)
        force = _force(self.forcing, coef, accumulated, n_times)
        elapsed = np.arange(float(n_times))
        decay = times(-coef["a"], elapsed)
        start = accumulated.values[..., :1]
        return start * np.exp(decay) + force * elapsed * exprel(decay)


class Discrete(FirstOrder):
    """``X(k+1) = p X(k) + f(k)``, iterated. By default, DGM(1,1).

    Parameters
    ----------
    forcing : tuple of Forcing, default=(Constant("q"),)
        The terms of f, the simplest last.
    order, discount, initial
        As in :class:`skgrey.GM11`.

    Examples
    --------
    >>> from skgrey import GreyForecaster
    >>> from skgrey.equations import Discrete
    >>> GreyForecaster(Discrete()).fit([1, 2, 4, 8]).predict(fh=[1]).round(6)
    array([16.])
    """

    forcing: tuple[Forcing, ...] = (Constant("q"),)

    @property
    def formula(self) -> str:
        return "X(k+1) = {p} X(k) + " + _written(self.forcing)

    def regression(self, accumulated: Sample) -> Regression:
        columns: dict[str, Array] = {}
        for term in reversed(self.forcing):
            columns |= term.values(accumulated, accumulated.length - 1)
        columns["p"] = accumulated.values[..., :-1]
        return Regression(columns, accumulated.values[..., 1:])

    def coefficients(self, accumulated: Sample) -> Coefficients:
        # Regressing the increment makes p = 1, not 0, the answer when X is constant.
        columns = self.regression(accumulated).columns
        coef = least_squares(columns, accumulated.increments)
        return coef | {"p": coef["p"] + 1}

    def step(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Step:
        return Step(coef["p"], _force(self.forcing, coef, accumulated, n_times - 1))


class Bernoulli(FirstOrder):
    """``x(k) + a z(k) = b z(k)^power``, in which ``X ** (1 - power)`` is linear.

    Parameters
    ----------
    power, order, discount, background, initial
        As in :class:`skgrey.NGBM11`.

    Examples
    --------
    >>> from skgrey import GreyForecaster
    >>> from skgrey.equations import Bernoulli
    >>> y = [12.4, 12.9, 14.4, 18.5, 19.2, 18.7, 16.6, 18.1, 18.1]
    >>> GreyForecaster(Bernoulli(power=0.287)).fit(y).predict(fh=[1]).round(2)
    array([17.91])
    """

    power: Setting = setting(0, Number(-10, 10), search=POWER)
    background: Setting = setting(0.5, Number(0, 1), search=BACKGROUND)
    formula = "x(k) + {a} z(k) = {b} z(k)^{power}"

    @property
    def _exponent(self) -> Array:
        # At power 1 the substitution collapses; next to it the curve is the limit.
        exponent = 1.0 - self.power
        return np.where(np.abs(exponent) < 1e-7, 1e-7, exponent)

    def regression(self, accumulated: Sample) -> Regression:
        z = background(accumulated.values, self.background)
        return Regression({"b": z**self.power, "a": -z}, accumulated.increments)

    def step(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Step:
        return Step(*exact_step(self._exponent * coef["a"], self._exponent * coef["b"]))

    def respond(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Array:
        values = accumulated.values
        needed = values[..., :1] if self.initial == "first" else values
        linear = super().respond(coef, Sample(needed**self._exponent), n_times)
        # Past a pole or a zero of X there is no solution, whatever the exponent.
        linear[linear * linear[..., :1] < 0] = np.nan
        return linear ** (1 / self._exponent)


def _written(forcing: tuple[Forcing, ...]) -> str:
    return " + ".join(term.formula for term in forcing)


def _force(
    forcing: tuple[Forcing, ...], coef: Coefficients, accumulated: Sample, n_times: int
) -> Array:
    """Return the right side at each time, or just once if it is constant."""
    if all(isinstance(term, Constant) for term in forcing):
        n_times = 1
    first, *others = (
        times(coef[name], values)
        for term in forcing
        for name, values in term.values(accumulated, n_times).items()
    )
    return sum(others, first)
