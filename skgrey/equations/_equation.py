"""What all grey equations share: accumulate, regress, respond, restore."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

import numpy as np

from skgrey._checks import Number, check
from skgrey._typing import Array, Coefficients, Setting
from skgrey.equations._accumulation import ACCUMULATIONS, ORDER, Accumulation
from skgrey.equations._formula import Formula
from skgrey.equations._sample import Sample
from skgrey.equations._settings import HasSettings, Search, setting
from skgrey.equations._solutions import Solved
from skgrey.kernels.grades import mean_relative_error
from skgrey.kernels.least_squares import least_squares

DISCOUNT = Search(1, (0.25, 0.5, 0.75), step=0.125, low=0.05, high=1, turn=2)


class Regression(NamedTuple):
    """The columns by coefficient, the simplest first, and the target; for k = 2..n."""

    columns: dict[str, Array]
    target: Array


class Equation(HasSettings, ABC):
    """A grey equation, with or without drivers.

    A subclass gives its ``formula``, ``regression`` and ``respond``, and declares any
    further settings with :func:`setting`. Time is the last axis of every array, and
    the leading axes are a batch, so coefficients have the shape ``(..., 1)``.

    Parameters
    ----------
    order, discount : float or "auto", default=1
        As in :class:`skgrey.GM11`.
    accumulation : str or Accumulation, default="binomial"
        A name as in :class:`skgrey.GM11`, or a part of your own.

    Examples
    --------
    >>> import numpy as np
    >>> from skgrey.equations import Equation, Regression, Sample
    >>> class Level(Equation):
    ...     formula = "x(k) = {b}"
    ...     def regression(self, accumulated):
    ...         ones = np.ones(accumulated.length - 1)
    ...         return Regression({"b": ones}, accumulated.increments)
    ...     def respond(self, coef, accumulated, n_times):
    ...         return accumulated.values[..., :1] + coef["b"] * np.arange(n_times)
    >>> Level().fit(Sample(np.array([[5.0, 2, 4]]))).path(1)
    array([[5., 3., 3., 3.]])
    """

    order: Setting = setting(1, Number(0, 3), search=ORDER)
    discount: Setting = setting(1, Number(0, 1), search=DISCOUNT)
    accumulation: str | Accumulation = setting("binomial", *ACCUMULATIONS, Accumulation)

    #: False for an equation in the series itself, whose reports leave X out.
    accumulates: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # What a parent prints would be false of a response that has been changed.
        if vars(cls).keys() & {"respond", "step"}:
            for name in {"solution", "step_ratio"} - vars(cls).keys():
                setattr(cls, name, getattr(Equation, name))

    @property
    @abstractmethod
    def formula(self) -> str:
        """The regression as text, with coefficients and settings in braces.

        x is the series, X its accumulation and z the background value. A term in
        square brackets stands once for each driver, whose number replaces ``#``, as
        in ``x(k) + {a} z(k) = [{b#} X#(k)]``.
        """

    @abstractmethod
    def regression(self, accumulated: Sample) -> Regression:
        """Return the least-squares problem that gives the coefficients."""

    @abstractmethod
    def respond(self, coef: Coefficients, accumulated: Sample, n_times: int) -> Array:
        """Return the accumulated curve at the times 1 to ``n_times``."""

    def solution(self, fit: Solved) -> list[Formula]:
        """Write the response X̂ for reports. Without it they list its values."""
        return []

    def roles(self) -> dict[str, str]:
        """Return the phrase keys of what the literature calls the coefficients."""
        return {}

    def step_ratio(self, coef: dict[str, float]) -> float | None:
        """Return the growth factor, if the model is a plain exponential.

        The level-ratio test concerns only such models.
        """
        return None

    @property
    def sums_plainly(self) -> bool:
        """Whether X is the running sum, for every series."""
        is_usual = np.all(self.order == 1) and np.all(self.discount == 1)
        return bool(is_usual and self.accumulator in ACCUMULATIONS.values())

    @property
    def uses_drivers(self) -> bool:
        """Whether the formula has a term for each driver."""
        return "#" in self.formula

    @property
    def accumulator(self) -> Accumulation:
        """The part that ``accumulation`` names."""
        named = self.accumulation
        return ACCUMULATIONS[named] if isinstance(named, str) else named

    def check_settings(self) -> None:
        super().check_settings()
        name = f"with {self.accumulation} accumulation, order"
        check(name, self.order, self.accumulator.orders, "auto")

    def searches(self) -> dict[str, Search]:
        own = {"order": self.accumulator.search}
        return {
            name: own.get(name, usual) for name, usual in super().searches().items()
        }

    def coefficients(self, accumulated: Sample) -> Coefficients:
        """Solve the regression."""
        return least_squares(*self.regression(accumulated))

    def accumulate(self, values: Array) -> Array:
        """Return X for the series x."""
        return self.accumulator.apply(values, self.order, self.discount)

    def fit(self, sample: Sample) -> "Curve":
        """Fit every series of a batch."""
        accumulated = sample.map(self.accumulate)
        return Curve(self, self.coefficients(accumulated), accumulated)

    def is_unstable(self, coef: Coefficients) -> Array | bool:
        """Mark the fits in which a change in the drivers would never fade."""
        return False

    def score(self, sample: Sample, n_moved: Array) -> Array:
        """Score a choice of lags, of which some are not the expected ones."""
        fitted = self.fit(sample).path(0)
        return mean_relative_error(sample.values[..., 1:], fitted[..., 1:])


@dataclass(frozen=True, eq=False)
class Curve:
    """An equation fitted to a batch of series."""

    equation: Equation
    coef: Coefficients
    accumulated: Sample

    def of_row(self, row: int) -> "Curve":
        """Return the fit of one series, as a batch of one."""
        rows = np.array([row])
        coef = {name: values[rows] for name, values in self.coef.items()}
        accumulated = self.accumulated.map(lambda values: values[rows])
        return Curve(self.equation.take(rows), coef, accumulated)

    def with_drivers(self, drivers: tuple[Array, ...]) -> "Curve":
        """Return the same fit, with drivers that reach further."""
        sums = tuple(map(self.equation.accumulate, drivers))
        return replace(self, accumulated=replace(self.accumulated, drivers=sums))

    def path(self, n_ahead: int) -> Array:
        """Return the fitted values followed by the forecasts."""
        equation = self.equation
        n_times = self.accumulated.length + n_ahead
        response = equation.respond(self.coef, self.accumulated, n_times)
        return equation.accumulator.undo(response, equation.order, equation.discount)
