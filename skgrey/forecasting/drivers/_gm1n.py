"""GM(1,N), GMC(1,N) and DGM(1,N)."""

from typing import Any

import pandas as pd

from skgrey.equations import (
    Concurrent,
    Constant,
    Continuous,
    Discrete,
    Drivers,
    Equation,
)
from skgrey.forecasting.base import BatchFit, Bounds, document, guard
from skgrey.forecasting.drivers._base import BaseDrivenForecaster
from skgrey.forecasting.drivers._textbook import TextbookFit
from skgrey.kernels.degeneracy import DRIVEN_TOLERANCE, TOLERANCE, misfits
from skgrey.panel import Batch

#: What is left of a textbook equation without X.
WITHOUT_DRIVERS = Continuous(forcing=(Constant("u"),))
_RAW_SETTING = 'estimation="least_squares"'
#: The discrete model follows real data more closely, so it may stray further.
DISCRETE_TOLERANCE = 3.0


class BaseTextbookForecaster(BaseDrivenForecaster):
    """A named equation with drivers, which can give way to the stable model."""

    _rules = {"estimation": ("auto", "least_squares", "stable")}
    _without_drivers: Equation = WITHOUT_DRIVERS

    def __init__(
        self,
        lags: Any = 0,
        *,
        max_lag: int = 5,
        driver_forecaster: Any = None,
        estimation: str = "auto",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        super().__init__(
            lags, max_lag, driver_forecaster, estimation, domain, nonnegative, errors
        )

    @property
    def _tolerance(self) -> float:
        return DRIVEN_TOLERANCE

    def _get_equation(self) -> Equation:
        raise NotImplementedError

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        has_drivers = batch.source.drivers is not None
        equation = self._get_equation() if has_drivers else self._without_drivers
        fit = TextbookFit(
            batch,
            bounds,
            self._plan,
            equation,
            self.estimation,
            _RAW_SETTING,
            self._tolerance,
        )
        if has_drivers or self.estimation != "auto":
            return fit
        return guard(fit, _RAW_SETTING, misfits(batch.values, fit.fitted()))

    @property
    def lags_(self) -> pd.Series | pd.DataFrame:
        """The lag of each driver; in a panel, one row per series."""
        return self._lags_of("target")

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"lags": "auto", "max_lag": 2, "estimation": "stable"}]


@document
class GM1N(BaseTextbookForecaster):
    """GM(1,N), for a target that follows its drivers, at once or after a lag.

    Least squares fits ``x(k) + a z(k) = sum b_i X_i(k - lag_i)``, where capitals are
    accumulations. Without X it is GM(1,1), with a warning.

    Parameters
    ----------
    lags : int, "auto", or a list or dict of these, default=0
        One for all drivers, or one each. Drivers left out of a dict get 0.
    %(lags)s
    estimation : {"auto", "least_squares", "stable"}, default="auto"
        "auto" gives the textbook's numbers unless they are unstable or degenerate;
        then it warns and uses the stable model of :class:`LagIntervalGM1N`. The other
        two always use one of them. Least squares searches lags by mean relative error
        on common rows; the others by the stable model's evidence. After a search,
        "auto" also keeps the stable model if it has under half the textbook's error.
    response : {"recursion", "approximate"}, default="recursion"
        Iterate the regression, or use the textbook's approximate time response.
    %(output)s

    Examples
    --------
    >>> import pandas as pd
    >>> from skgrey import GM1N
    >>> y = pd.Series([100, 104, 109, 115, 120, 126], index=range(2013, 2019))
    >>> X = pd.DataFrame({"x": [50, 53, 55, 58, 61, 64, 67]}, index=range(2013, 2020))
    >>> model = GM1N().fit(y, X.loc[:2018])
    >>> model.coef_.round(3).to_dict()
    {'a': 2.04, 'b[x]': 4.027}
    >>> model.predict(fh=[1], X=X.loc[2019:]).round(3).to_dict()
    {2019: 132.304}
    """

    _rules = {"response": ("recursion", "approximate")}

    def __init__(
        self,
        lags: Any = 0,
        *,
        max_lag: int = 5,
        driver_forecaster: Any = None,
        estimation: str = "auto",
        response: str = "recursion",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.response = response
        super().__init__(
            lags,
            max_lag=max_lag,
            driver_forecaster=driver_forecaster,
            estimation=estimation,
            domain=domain,
            nonnegative=nonnegative,
            errors=errors,
        )

    @property
    def _tolerance(self) -> float:
        # The approximate response is inaccurate by design, which is no fault.
        return TOLERANCE if self.response == "approximate" else DRIVEN_TOLERANCE

    def _get_equation(self) -> Equation:
        return Continuous(forcing=(Drivers("b"),), response=self.response)


@document
class GMC1N(BaseTextbookForecaster):
    """GMC(1,N), Tien's grey model with a constant and a convolution integral.

    Least squares fits ``x(k) + a z(k) = sum b_i z_i(k - lag_i) + u``. The response
    solves the differential equation exactly, with the drivers' accumulations joined
    by straight lines. Without X it is GM(1,1), with a warning.

    Parameters
    ----------
    lags : int, "auto", or a list or dict of these, default=0
        As in :class:`GM1N`.
    %(lags)s
    estimation : {"auto", "least_squares", "stable"}, default="auto"
        As in :class:`GM1N`.
    %(output)s

    Examples
    --------
    >>> from skgrey import GMC1N
    >>> y, x = [40, 60, 72, 95, 104, 103, 124], [20, 32, 30, 45, 38, 41, 55]
    >>> GMC1N().fit(y, x).predict(fh=[1], X=[50]).round()
    array([133.])
    """

    def _get_equation(self) -> Equation:
        return Continuous(forcing=(Drivers("b", averaged=True), Constant("u")))


@document
class DGM1N(BaseTextbookForecaster):
    """DGM(1,N), the discrete grey model with drivers.

    Least squares fits ``X(k) = p X(k-1) + sum b_i X_i(k - lag_i) + c``, which is then
    iterated from ``X(1)``. Without X it is DGM(1,1), with a warning.

    Parameters
    ----------
    lags : int, "auto", or a list or dict of these, default=0
        As in :class:`GM1N`.
    %(lags)s
    estimation : {"auto", "least_squares", "stable"}, default="auto"
        As in :class:`GM1N`.
    %(output)s

    Examples
    --------
    >>> from skgrey import DGM1N
    >>> strength, hardness = [897, 897, 890, 876, 848], [514, 495, 444, 401, 352]
    >>> DGM1N().fit(strength, hardness).predict(fh=[1], X=[293]).round(2)
    array([810.03])
    """

    _without_drivers = Discrete()

    @property
    def _tolerance(self) -> float:
        return DISCRETE_TOLERANCE

    def _get_equation(self) -> Equation:
        return Concurrent()
