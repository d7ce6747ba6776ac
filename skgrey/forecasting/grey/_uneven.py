"""The non-equidistant GM(1,1) and Verhulst models."""

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base import Bounds, UnevenFit, of_row
from skgrey.kernels.accumulation import accumulate, background
from skgrey.kernels.arrays import join, previous
from skgrey.kernels.degeneracy import LOOKAHEAD, follows_exactly, misfits
from skgrey.kernels.least_squares import least_squares
from skgrey.kernels.responses import exprel
from skgrey.kernels.uneven import count_before
from skgrey.panel import Batch
from skgrey.results import Explanation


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
        self._start = X[:, :1]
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
        start = self._start**exponent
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

    def _explain(self, row: int) -> Explanation:
        coef = of_row(self.coefficients(), row)
        force = f"{coef['b']:z.6g}" + " z(k)^2" * bool(self._power)
        equation = f"(X(k) - X(k-1))/Δ(k) + {coef['a']:z.6g} z(k) = {force}"
        sums = "X(k) = X(k-1) + x(k) Δ(k), Δ(1) = Δ(2)" if self._order else "X = x"
        return Explanation(
            coef,
            [
                equation.replace("+ -", "- "),
                f"Δ(k) = t(k) - t(k-1), z(k) = (X(k) + X(k-1))/2, {sums}",
                *self._time_unit(),
            ],
            {"shift": self._shift} if self._shift else {},
        )
