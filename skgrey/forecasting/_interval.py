"""The lagged GM(1,N) for interval data."""

from typing import Any, Self

import numpy as np
import pandas as pd

from skgrey._checks import Number, check
from skgrey._typing import Array
from skgrey.bounds import Pairs, check_bounds
from skgrey.equations import Driven, Lagged, LogScale, Stable
from skgrey.forecasting._docs import document
from skgrey.forecasting._driven import BaseDrivenForecaster
from skgrey.forecasting._driven_model import DrivenModel
from skgrey.forecasting._model import Model
from skgrey.forecasting._possibility import check_possibility, shapes
from skgrey.kernels.grey_numbers import to_bounds, to_kernel
from skgrey.panel import Batch, Table


class IntervalModel(DrivenModel):
    """Each row is one bound. It fits its whole interval and returns its own side."""

    def __init__(self, batch: Batch, owner: "LagIntervalGM1N") -> None:
        panel, X = batch.panel, batch.panel.drivers
        self.inputs = (
            Pairs.of(X) if X else Pairs([], np.zeros(0, int), np.zeros(0, int))
        )
        super().__init__(batch, owner, self.inputs.names)
        self.possibility, self.domain = owner.possibility, owner._domain()
        self._find_unfitted(
            self._by_column(np.array([own[0] for own in self.options], dtype=int))
        )

        outputs = Pairs.of(panel.table)
        column, id_ = np.divmod(batch.series, panel.n_ids)
        variable = outputs.variable[column]
        self.is_lower = (column == outputs.lower[variable])[:, None]
        lower, upper = (
            panel.batch(
                side[variable] * panel.n_ids + id_, batch.first, batch.length
            ).values
            for side in (outputs.lower, outputs.upper)
        )
        stable = owner.estimation == "stable"
        self.scale = scale = LogScale(
            lower, self.history[:, self.inputs.lower], enabled=stable
        )
        length = self.domain[1] - self.domain[0]
        self.span = length if np.isfinite(length) and not stable else 1.0
        self.shape = shapes(
            self.possibility, batch, outputs.names, variable[:, None], 0, batch.length
        )[:, :, 0]
        targets = to_kernel(
            scale.target(lower), scale.target(upper), self.shape, self.span
        )

        equation = Stable(scale.slopes) if stable else Driven(owner.response)
        self.sequences = {}
        expected: Array | int = 0
        for name, y, drivers in zip(
            ("kernel", "greyness"), targets, self._split(self.history), strict=True
        ):
            fit = Lagged(
                equation,
                y,
                drivers,
                self.lead,
                self.options,
                expected,
                same_rows=not stable,
            )
            # The width needs evidence to take another lag than the level.
            self.sequences[name], expected = fit, fit.lags

    def _by_column(self, lags: Array) -> Array:
        return lags[..., self.inputs.variable] if self.names else lags

    def _lookup(self, X: Table | None, begin: int, end: int) -> Array:
        drivers = super()._lookup(X, begin, end)
        crossed = drivers[:, self.inputs.lower] > drivers[:, self.inputs.upper]
        if X and crossed.any():
            return super()._lookup(
                check_bounds(X, "X", self.batch.panel.strict), begin, end
            )
        return drivers

    def _split(self, drivers: Array) -> tuple[Array, Array]:
        ends = drivers[:, self.inputs.lower], drivers[:, self.inputs.upper]
        # Bounds that were forecast one by one may cross.
        lower, upper = (
            self.scale.drivers(order(*ends)) for order in (np.minimum, np.maximum)
        )
        shape = shapes(
            self.possibility,
            self.batch,
            self.names,
            np.arange(len(self.names)),
            -self.lead,
            drivers.shape[-1] - self.lead,
        )
        return to_kernel(lower, upper, shape, self.span)

    def _path(self, drivers: Array) -> Array:
        fits = zip(self.sequences.values(), self._split(drivers), strict=True)
        kernel, greyness = (fit.path(own) for fit, own in fits)
        last_known = np.arange(kernel.shape[1]).clip(max=self.shape.shape[-1] - 1)
        lower, upper = to_bounds(
            kernel, greyness, self.shape[..., last_known], self.span
        )
        return self.scale.restore(np.where(self.is_lower, lower, upper)).clip(
            *self.domain
        )

    def quantiles(self, n_steps: int, X: Table | None, levels: Array) -> Array:
        return super().quantiles(n_steps, X, levels).clip(*self.domain)

    def _shortest_lags(self) -> Array:
        return self._by_column(
            np.minimum(*(fit.lags for fit in self.sequences.values()))
        )

    def coefficients(self) -> dict[str, Array]:
        return {
            f"{name} {key}": value
            for name, fit in self.sequences.items()
            for key, value in self.named(fit).items()
        }

    def equations(self, row: int) -> list[str]:
        return [
            self.formula(fit, row, letter)
            for letter, fit in zip("rg", self.sequences.values(), strict=True)
        ]

    def working(self, row: int) -> dict[str, pd.DataFrame]:
        table: dict[str, Array] = {}
        for (name, fit), drivers in zip(
            self.sequences.items(), self._split(self.history), strict=True
        ):
            table |= {name: fit.y[row], f"{name}_fit": fit.path(drivers)[row]}
        key = "log_grey_numbers" if self.scale.logged[0][row, 0, 0] else "grey_numbers"
        frame = pd.DataFrame(table, self.batch.labels(row, 0, self.batch.length))
        return {key: frame[self.warmup()[row] :]} | super().working(row)


@document
class LagIntervalGM1N(BaseDrivenForecaster):
    """A lagged GM(1,N) for a target and drivers that are intervals.

    Each interval becomes a kernel, the centroid of its possibility function, and a
    greyness, that function's spread. Each of the two sequences gets a GM(1,N) with
    lags of its own, and their forecasts are turned back into bounds. The method is
    from Xiong, Shi, Yao and Yan; kernel and greyness are our reconstruction.

    Columns pair up as ``<name>_lower`` and ``<name>_upper``, or by a last column level
    of "lower" and "upper". Any other column holds exact values.

    The paper's least squares is often unstable; :meth:`from_paper` gives it. The
    default fits ``x(k) = c + phi x(k-1) + b d(k-lag) + g d(k-lag-1)`` with
    ``0 <= phi < 1``, starts from the newest point, and leaves a steady ratio to the
    drivers, or a lag of 0, only on evidence. It takes the logarithms of the bounds of
    each variable that is positive throughout, and the fitted attributes are on that
    scale.

    Parameters
    ----------
    lags : int, "auto", or a list or dict of these, default="auto"
        One for all drivers, or one each, named without the suffix.
    %(lags)s
    possibility : pair of float or DataFrame, default=(0, 1)
        Where the top of the trapezoid begins and ends, as shares of the interval;
        (0, 1) is flat. A DataFrame indexed like y gives each observation its own, in
        columns ``left`` and ``right``, or ``<name>_left`` and ``<name>_right`` for one
        variable. A time without a row keeps the last known shape.
    domain : pair of float, optional
        The target's lowest and highest possible values; None leaves a side open.
        Data outside it is an error, and forecasts stay inside.
    estimation : {"stable", "least_squares"}, default="stable"
    response : {"recursion", "approximate"}, default="recursion"
        The time response under least squares.
    %(output)s

    Examples
    --------
    >>> from skgrey import LagIntervalGM1N, rolling_bounds
    >>> from skgrey.datasets import load_leeds_air
    >>> air = load_leeds_air()
    >>> pm10, no2 = rolling_bounds(air["pm10"]), rolling_bounds(air["no2"])
    >>> model = LagIntervalGM1N(max_lag=5).fit(pm10.loc[:14], X=no2.loc[:14])
    >>> model.predict(fh=[1, 2], X=no2.loc[15:16]).round().to_dict("list")
    {'pm10_lower': [18.0, 19.0], 'pm10_upper': [50.0, 53.0]}
    """

    _rules = BaseDrivenForecaster._rules | {"estimation": ("stable", "least_squares")}

    def __init__(
        self,
        lags: Any = "auto",
        *,
        max_lag: int = 5,
        driver_forecaster: Any = None,
        possibility: Any = (0, 1),
        domain: Any = None,
        estimation: str = "stable",
        response: str = "recursion",
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.lags, self.max_lag, self.driver_forecaster = (
            lags,
            max_lag,
            driver_forecaster,
        )
        self.possibility, self.domain = possibility, domain
        self.estimation, self.response = estimation, response
        self.nonnegative, self.errors = nonnegative, errors
        super().__init__()

    @classmethod
    def from_paper(cls, **overrides: Any) -> Self:
        """Return the paper's procedure, which can diverge.

        It uses least squares on the raw bounds, lags by mean relative error, the
        approximate response and the domain [0, 500].

        Examples
        --------
        >>> from skgrey import LagIntervalGM1N
        >>> LagIntervalGM1N.from_paper(domain=(0, 1000)).estimation
        'least_squares'
        """
        paper: dict[str, Any] = {
            "estimation": "least_squares",
            "response": "approximate",
            "domain": (0, 500),
        }
        return cls(**paper | overrides)

    def _domain(self) -> tuple[float, float]:
        low, high = (None, None) if self.domain is None else self.domain
        return -np.inf if low is None else low, np.inf if high is None else high

    def _check_params(self) -> None:
        super()._check_params()
        check_possibility(self.possibility)
        if self.domain is not None and np.shape(self.domain) != (2,):
            raise ValueError(
                f"domain must be a pair, such as (0, 500); got {self.domain!r}."
            )
        low, high = self._domain()
        for end in low, high:
            check("each end of domain", end, Number(), -np.inf, np.inf)
        if low >= high:
            raise ValueError(f"domain must run from low to high; got {self.domain!r}.")

    def _tidy(self, table: Table) -> Table:
        return check_bounds(table, "y", self.errors == "raise", self._domain())

    def _fit_model(self, batch: Batch) -> Model:
        return IntervalModel(batch, self)

    def _variables(self) -> Pairs:
        return Pairs.of(self._fitted.panel.table)

    def _target_columns(self) -> Array:
        return self._variables().lower

    def _sequence(self, name: str) -> pd.DataFrame:
        pairs = self._variables()
        history = self._fitted.history(lambda model: model.sequences[name].y)
        return history.iloc[:, pairs.lower].set_axis(pairs.names, axis=1)

    def _coef_of(self, name: str) -> pd.Series | pd.DataFrame:
        return self._fitted.table(
            lambda m: m.named(m.sequences[name]), columns=self._target_columns()
        )

    @property
    def kernel_(self) -> pd.DataFrame:
        """The target's kernels, on the scale that ``log_scale_`` tells."""
        return self._sequence("kernel")

    @property
    def greyness_(self) -> pd.DataFrame:
        """The target's greyness; under least squares, a share of the domain."""
        return self._sequence("greyness")

    @property
    def log_scale_(self) -> pd.Series | pd.DataFrame:
        """Whether the target and each driver were modelled in logarithms."""

        def flags(model: IntervalModel) -> dict[Any, Array]:
            own, others = model.scale.logged
            return {"target": own[:, 0]} | {
                name: others[:, i] for i, name in enumerate(model.names)
            }

        return self._fitted.table(flags, bool, self._target_columns())

    @property
    def kernel_lags_(self) -> pd.Series | pd.DataFrame:
        """The lag of each driver's kernel; in a panel, one row per target."""
        return self._lags_of("kernel")

    @property
    def greyness_lags_(self) -> pd.Series | pd.DataFrame:
        """The lag of each driver's greyness."""
        return self._lags_of("greyness")

    @property
    def kernel_coef_(self) -> pd.Series | pd.DataFrame:
        """The coefficients of the kernel equation."""
        return self._coef_of("kernel")

    @property
    def greyness_coef_(self) -> pd.Series | pd.DataFrame:
        """The coefficients of the greyness equation."""
        return self._coef_of("greyness")

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"lags": 1, "possibility": (0.2, 0.6)}]
