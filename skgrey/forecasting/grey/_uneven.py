"""The non-equidistant GM(1,1) and Verhulst models."""

import re

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.equations import Bernoulli, Continuous, Formula, Solved, write_formula
from skgrey.forecasting.base import Bounds, Case, UnevenFit, of_row
from skgrey.kernels.accumulation import accumulate, background
from skgrey.kernels.arrays import join, previous
from skgrey.kernels.degeneracy import LOOKAHEAD, follows_exactly, misfits
from skgrey.kernels.least_squares import least_squares
from skgrey.kernels.responses import exprel
from skgrey.kernels.uneven import count_before
from skgrey.panel import Batch
from skgrey.results import (
    Estimates,
    Explanation,
    Note,
    Sequences,
)

#: Those of the response. Errors in its rate grow with the time, which may be long.
_DIGITS = 7


class UnevenCurveFit(UnevenFit):
    """``dX/dt + a X = b X^power``. At order 1 X sums the series, and at 0 it is it."""

    def __init__(
        self, batch: Batch, bounds: Bounds, power: int, order: int, shift: float
    ) -> None:
        super().__init__(batch, bounds)
        self._power = power
        self._order = order
        self._shift = shift
        gaps = np.diff(batch.times)
        X = batch.values + shift
        if order:
            # With the second gap for the first, even times give the ordinary model.
            X = accumulate(X * join(gaps[:, :1], gaps))
        z = background(X)
        self._accumulated = X
        self._coef = least_squares({"b": z**power, "a": -z}, np.diff(X) / gaps)

    @property
    def is_unsound(self) -> Array:
        ends = np.isnan(self._forecast(LOOKAHEAD, None)[:, -1])
        return ends | misfits(self.batch.values, self._fitted())

    def is_proven(self) -> Array:
        return follows_exactly(self.batch.values, self._fitted()) & ~self.is_unsound

    def _response(self, ticks: Array) -> Array:
        """Solve for X, of which the power ``1 - power`` obeys a linear equation."""
        exponent = 1 - self._power
        elapsed = exponent * (ticks - self.batch.times[:, :1])
        decay = -self._coef["a"] * elapsed
        start = self._accumulated[:, :1] ** exponent
        linear = start * np.exp(decay) + self._coef["b"] * elapsed * exprel(decay)
        if self._power:
            linear[linear * start < 0] = np.nan  # past a pole
        return linear**exponent

    def _at(self, ticks: Array) -> Array:
        if not self._order:
            return self._response(ticks) - self._shift
        # A value is the mean since the time before it, observed or else asked for.
        times = self.batch.times
        n_earlier = count_before(times, ticks)
        since = np.take_along_axis(times, (n_earlier - 1).clip(0), axis=1)
        asked = previous(ticks)
        since = np.where((times[:, -1:] < asked) & (asked < ticks), asked, since)
        means = (self._response(ticks) - self._response(since)) / (ticks - since)
        return np.where(n_earlier, means - self._shift, self.batch.values[:, :1])

    def coefficients(self) -> Coefficients:
        return dict(sorted(self._coef.items()))

    def settings(self) -> Coefficients:
        fixed = {"order": self._order, "discount": 1, "background": 0.5}
        numbers = fixed | {"shift": self._shift}
        return {k: np.full((len(self.batch), 1), v * 1.0) for k, v in numbers.items()}

    def _explain(self, case: Case) -> Explanation:
        settings = {"shift": self._shift, "order": self._order}
        usual = {"shift": 0, "order": 1}
        changed = {
            name: value for name, value in settings.items() if value != usual[name]
        }
        return Explanation(
            (self._sequences(case.row), self._estimates(case.row)), changed
        )

    def _sequences(self, row: int) -> Sequences:
        elapsed = self.batch.times[row] - self.batch.times[row, 0]
        gaps = np.diff(elapsed)
        X = self._accumulated[row]
        columns = {
            "t(k)": elapsed,
            "Δ(k)": np.append(gaps[0], gaps),
            "x(k)": self.batch.values[row],
            "X(k)": X,
            "z(k)": np.append(np.nan, background(X)),
        }
        value = f"(x(i) + {self._shift:.12g})" if self._shift else "x(i)"
        sums = f"Σ_(i=1)^k {value} Δ(i)" if self._order else value.replace("i", "k")
        definitions = [
            "Δ(k) = t(k) - t(k-1), Δ(1) = Δ(2)",
            f"X(k) = {sums}".replace("+ -", "- "),
            "z(k) = 0.5 X(k) + 0.5 X(k-1)",
        ]
        notes = [Note("uneven_symbols"), *self._time_unit(row)]
        return Sequences(
            self.batch.labels(row), columns, [*map(Formula, definitions)], notes
        )

    def _estimates(self, row: int) -> Estimates:
        coef = of_row(self.coefficients(), row)
        equation = Bernoulli(power=2) if self._power else Continuous()
        ticks = self.batch.times[:, :1] + np.arange(self.batch.length)
        fit = Solved(coef | {"power": 2}, self._response(ticks)[row], _DIGITS)
        whitened, response = equation.solution(fit)
        force = "{b} z(k)^2" if self._power else "{b}"
        mean = "(X̂(t(k)) - X̂(t(k-1)))/Δ(k)" if self._order else "X̂(t(k))"
        unshift = f" - {self._shift:.12g}" if self._shift else ""
        formulas = [
            Formula(f"(X(k) - X(k-1))/Δ(k) + {{a}} z(k) = {force}", "grey_equation"),
            whitened,
            response._replace(text=_in_elapsed_time(response.text)),
            Formula(f"x̂(k) = {mean}{unshift}", "restoring"),
        ]
        written = [
            own._replace(text=write_formula(own.text, fit.coef)) for own in formulas
        ]
        return Estimates(coef, written, [Note("uneven_note")], equation.roles())


def _in_elapsed_time(response: str) -> str:
    """Rewrite an even response, in which k steps have passed at the point k + 1."""
    if response.startswith("X̂(k+1)"):
        return re.sub(r"\bk\b", "t", response.replace("X̂(k+1)", "X̂(k)"))
    # An integral has its own t, and starts at 1.
    integral = re.sub(r"\bd?t\b", lambda own: own[0].replace("t", "s"), response)
    from_zero = integral.replace("(k - 1)", "k").replace("∫_1", "∫_0")
    return re.sub(r"\bk\b", "t", from_zero)
