"""The forecaster for an equation of the user's own."""

from typing import Any, Self

import pandas as pd

from skgrey._checks import with_default
from skgrey.equations import Continuous, Equation
from skgrey.forecasting.base import BatchFit, Bounds, Needs, document
from skgrey.forecasting.drivers import DriverPlan, TextbookFit
from skgrey.forecasting.grey._base import BaseGreyForecaster
from skgrey.panel import Batch

_PREFIX = "equation__"


@document
class GreyForecaster(BaseGreyForecaster):
    """Any grey equation, with panels, searches, intervals and reports.

    Settings that are "auto" are searched for each series. In a grid search, name
    them as ``equation__order`` and so on.

    Parameters
    ----------
    equation : skgrey.equations.Equation, default=Continuous()
        The default is GM(1,1). An equation with drivers is treated as in :class:`GM1N`;
        it takes no window, and its only shifts are "auto" and 0.
    %(window_shift)s
    lags : int, "auto", or a list or dict of these, default=0
        As in :class:`GM1N`.
    %(lags)s
    %(output)s

    Examples
    --------
    >>> from skgrey import GreyForecaster
    >>> from skgrey.equations import Constant, Discrete, Time
    >>> equation = Discrete(forcing=(Time("r"), Constant("q")))
    >>> GreyForecaster(equation).fit([11, 12, 14, 18, 26]).predict(fh=[1]).round(2)
    array([42.])
    """

    _tags = {"capability:exogenous": True}

    def __init__(
        self,
        equation: Equation | None = None,
        *,
        window: int | None = None,
        shift: float | str = "auto",
        lags: Any = 0,
        max_lag: int = 5,
        driver_forecaster: Any = None,
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.equation = equation
        self.lags = lags
        self.max_lag = max_lag
        self.driver_forecaster = driver_forecaster
        super().__init__(window, shift, domain, nonnegative, errors)
        self.set_tags(**{"capability:exogenous": self._uses_drivers})

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters, with the equation's settings if ``deep``."""
        params = super().get_params(deep)
        if deep and isinstance(self.equation, Equation):
            params |= {_PREFIX + k: v for k, v in self.equation.settings().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Set parameters; ``equation__order`` and the like give a new equation."""
        params = with_default(params, "equation", self.equation, Continuous)
        names = [name for name in params if name.startswith(_PREFIX)]
        settings = {name.removeprefix(_PREFIX): params.pop(name) for name in names}
        if settings:
            equation = params.get("equation") or self._get_equation()
            params["equation"] = equation.with_settings(**settings)
        return super().set_params(**params)

    def check_params(self) -> None:
        if not isinstance(self._get_equation(), Equation):
            raise TypeError(
                f"equation must be an Equation instance; got {self.equation!r}."
            )
        super().check_params()
        self._plan.check()
        if self._uses_drivers and (self.window or self.shift not in ("auto", 0)):
            raise ValueError(
                'An equation with drivers takes no window, and shift must be "auto" or '
                "0. Cut or shift the data itself."
            )

    @property
    def _uses_drivers(self) -> bool:
        return isinstance(self.equation, Equation) and self.equation.uses_drivers

    @property
    def _plan(self) -> DriverPlan:
        return DriverPlan(self.lags, self.max_lag, self.driver_forecaster)

    def _get_equation(self) -> Equation:
        return Continuous() if self.equation is None else self.equation

    def _own_needs(self) -> Needs:
        return self._plan.needs() if self._uses_drivers else super()._own_needs()

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        if not self._uses_drivers:
            return super()._fit_batch(batch, bounds)
        if batch.source.drivers is None:
            raise ValueError(f"{self.equation!r} has drivers. Pass them to fit as X.")
        estimation = "auto" if self.shift == "auto" else "least_squares"
        equation = self._get_equation()
        return TextbookFit(batch, bounds, self._plan, equation, estimation, "shift=0")

    @property
    def settings_(self) -> pd.Series | pd.DataFrame:
        """The settings in use, searched ones included; in a panel, a row per series."""
        return self.panel_fit_.named(lambda fit: fit.settings())

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"equation": Continuous(order=0.8), "window": 8}]
