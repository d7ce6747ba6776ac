"""One series' curve as a paper sets it out: from its accumulation to its forecast."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from skgrey._typing import Array
from skgrey.equations._equation import Curve
from skgrey.equations._formula import (
    DIGITS,
    MOST_DIGITS,
    Formula,
    in_accumulations,
    write_formula,
)
from skgrey.equations._sample import Sample
from skgrey.equations._solutions import Solved
from skgrey.kernels.accumulation import background

#: How closely, for their size, printed coefficients must give the curve.
_TOLERANCE = 2e-5


@dataclass(frozen=True, eq=False)
class Derivation:
    """The curve and the sample hold one series, with drivers up to its horizon."""

    curve: Curve
    #: Before the shift.
    sample: Sample
    n_ahead: int = 0
    shift: float = 0.0
    lags: Sequence[int] = ()
    letter: str = "x"
    #: The variables that are logarithms in the sample; the target is number 0.
    logged: Collection[int] = ()

    def definitions(self) -> list[Formula]:
        """Return the formulas of the accumulations and the background values."""
        found = []
        for number in self._numbers:
            if self._uses("X", number) or self._uses("z", number):
                found += self._accumulated(number)
            if self._uses("z", number):
                found.append(self._background(number))
        return [Formula(self._write(text)) for text in found]

    def formulas(self) -> list[Formula]:
        """Return the regression, the response, and the way back to the series."""
        equation = self.curve.equation
        regression = equation.formula
        if equation.accumulates and not (equation.sums_plainly and not self.shift):
            regression = in_accumulations(regression)
        label = "grey_equation" if equation.accumulates else "model_equation"
        found = [Formula(regression, label), *self._solution, *self._restoring()]
        return [own._replace(text=self._write(own.text)) for own in found]

    def columns(self) -> dict[str, Array]:
        """Return the sequences by their symbols, each from the time k = 1."""
        accumulated = self.curve.accumulated
        series = zip(
            self._numbers,
            (self.sample.values, *self.sample.drivers),
            (accumulated.values, *accumulated.drivers),
            strict=True,
        )
        found = {}
        for number, values, sums in series:
            found[f"x{number}(k)"] = values[0]
            if self._uses("X", number) or self._uses("z", number):
                found[f"X{number}(k)"] = sums[0]
            if self._uses("z", number):
                between = background(sums[0], self._weight(number))
                found[f"z{number}(k)"] = np.append(np.nan, between)
        if self.curve.equation.accumulates and not self._solution:
            found["X̂(k)"] = self._response(self.n_ahead)
        return {self._write(symbol): values for symbol, values in found.items()}

    @property
    def ends(self) -> bool:
        """Whether the response ends at a pole or a zero, in the times asked for."""
        has_drivers = bool(self.sample.drivers)  # whose future may be unknown
        return not has_drivers and bool(np.isnan(self._response(self.n_ahead)).any())

    @property
    def step_ratio(self) -> float | None:
        """The growth factor, if the level-ratio test concerns the model."""
        return self.curve.equation.step_ratio(self._values)

    @property
    def _numbers(self) -> list[str]:
        """What follows the letter of the target and of each driver."""
        return ["", *map(str, range(1, len(self.sample.drivers) + 1))]

    @cached_property
    def _values(self) -> dict[str, float]:
        named = self.curve.equation.settings() | self.curve.coef
        arrays = {name: np.ravel(value) for name, value in named.items()}
        return {k: float(v[0]) for k, v in arrays.items() if v.dtype.kind in "if"}

    @cached_property
    def _digits(self) -> int:
        def path(rounded: Callable[[Array], Array]) -> Array:
            coef = {name: rounded(value) for name, value in self.curve.coef.items()}
            return replace(self.curve, coef=coef).path(self.n_ahead) - self.shift

        return digits_needed(path)

    @cached_property
    def _solution(self) -> list[Formula]:
        fit = Solved(self._values, self._response(0), self._digits)
        numbers = [fit.start, *fit.coef.values()]
        return self.curve.equation.solution(fit) if np.isfinite(numbers).all() else []

    def _response(self, n_ahead: int) -> Array:
        curve = self.curve
        n_times = self.sample.length + n_ahead
        return curve.equation.respond(curve.coef, curve.accumulated, n_times)[0]

    def _uses(self, letter: str, number: str) -> bool:
        equation = self.curve.equation
        if letter == "X":
            return equation.accumulates
        return f"z{'#' if number else ''}(k" in equation.formula

    def _weight(self, number: str) -> float:
        return 0.5 if number else self._values.get("background", 0.5)

    def _accumulated(self, number: str) -> list[str]:
        def series(time: str) -> str:
            value = f"x{number}({time})"
            return f"({value} + {self.shift:.12g})" if self.shift else value

        accumulator = self.curve.equation.accumulator
        sums = accumulator.written(series, *self._order_and_discount)
        return [f"X{number}(k) = {sums}"] if sums else []

    def _background(self, number: str) -> str:
        weight = self._weight(number)
        later = f"{weight:.12g} X{number}(k)"
        return f"z{number}(k) = {later} + {1 - weight:.12g} X{number}(k-1)"

    def _restoring(self) -> list[Formula]:
        equation = self.curve.equation
        undone = equation.accumulator.written_undone(*self._order_and_discount)
        if not (undone and equation.accumulates):
            return []
        unshift = f" - {self.shift:.12g}" if self.shift else ""
        return [Formula(f"x̂(k) = {undone}{unshift}", "restoring")]

    @property
    def _order_and_discount(self) -> tuple[float, float]:
        equation = self.curve.equation
        return np.ravel(equation.order).item(), np.ravel(equation.discount).item()

    def _write(self, text: str) -> str:
        return write_formula(
            text, self._values, self.lags, self.letter, self.logged, self._digits
        )


def digits_needed(path: Callable[[Callable[[Array], Array]], Array]) -> int:
    """Return the fewest digits at which rounded coefficients still give a path.

    ``path`` is given the function that rounds.
    """
    exact = path(lambda values: values)
    size = np.fmax(np.abs(exact), np.median(np.nan_to_num(np.abs(exact))))
    for digits in range(DIGITS, MOST_DIGITS):
        rounded = np.vectorize(lambda value, n=digits: float(f"{value:.{n}g}"))
        if not (np.abs(path(rounded) - exact) > _TOLERANCE * size).any():
            return digits
    return MOST_DIGITS
