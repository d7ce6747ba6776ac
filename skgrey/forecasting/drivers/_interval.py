"""The lagged GM(1,N) for interval data."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.equations import Continuous, Drivers, Equation
from skgrey.forecasting.base import BatchFit, Needs, document
from skgrey.forecasting.drivers._base import BaseDrivenForecaster
from skgrey.forecasting.drivers._gm1n import WITHOUT_DRIVERS
from skgrey.forecasting.drivers._interval_fit import IntervalFit, IntervalSettings
from skgrey.forecasting.drivers._possibility import Possibility, check_possibility
from skgrey.panel import Batch, Source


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
    ``0 <= phi <= 1``, starts from the newest point, and leaves a steady ratio to the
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
    {'pm10_lower': [18.0, 18.0], 'pm10_upper': [50.0, 53.0]}
    """

    _rules = {
        "estimation": ("stable", "least_squares"),
        "response": ("recursion", "approximate"),
    }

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
        self.possibility = possibility
        self.response = response
        super().__init__(
            lags, max_lag, driver_forecaster, estimation, domain, nonnegative, errors
        )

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

    def check_params(self) -> None:
        super().check_params()
        check_possibility(self.possibility)

    def _own_needs(self) -> Needs:
        return replace(super()._own_needs(), paired=True)

    def fit_batches(self, batches: Iterable[Batch]) -> Iterator[BatchFit]:
        settings = None
        bounds_of = self._bounds_rule()
        for batch in batches:
            settings = settings or self._settings(batch.source)
            bounds = bounds_of(batch)
            yield IntervalFit(batch, bounds, settings)

    def _settings(self, source: Source) -> IntervalSettings:
        possibility = Possibility(self.possibility, source)
        if self.estimation == "stable":
            return IntervalSettings(self._plan, possibility, equation=None, span=1.0)
        equation: Equation = WITHOUT_DRIVERS
        if source.drivers is not None:
            equation = Continuous(forcing=(Drivers("b"),), response=self.response)
        domain = self.needs().domain
        length = domain.high - domain.low
        span = length if np.isfinite(length) else 1.0
        return IntervalSettings(self._plan, possibility, equation, span)

    def _target_columns(self) -> Array:
        return self.panel_fit_.panel.source.pairs.lower

    def _sequence(self, name: str) -> pd.DataFrame:
        def observed(fit: IntervalFit) -> Array:
            return np.where(
                fit.batch.observed, fit.sequences[name].search.target, np.nan
            )

        pairs = self.panel_fit_.panel.source.pairs
        frame = self.panel_fit_.points(observed).to_frame()
        return frame.iloc[:, pairs.lower].set_axis(pairs.names, axis=1)

    def _coef_of(self, name: str) -> pd.Series | pd.DataFrame:
        return self.panel_fit_.named(
            lambda fit: fit.named(fit.sequences[name]), columns=self._target_columns()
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

        def flags(fit: IntervalFit) -> dict[Any, Array]:
            drivers = fit.scale.drivers_logged.swapaxes(0, 1)
            named = dict(zip(fit.names, drivers, strict=True))
            return {"target": fit.scale.target_logged} | named

        return self.panel_fit_.named(flags, bool, self._target_columns())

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
