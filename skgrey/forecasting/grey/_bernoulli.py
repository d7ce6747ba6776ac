"""The grey forecasters with a power of the accumulation.

In the formulas x is the series, X its accumulation and z the background value.
"""

from typing import Any

from skgrey.equations import (
    Bernoulli,
)
from skgrey.forecasting.base import document
from skgrey.forecasting.grey._base import (
    BackgroundForecaster,
)
from skgrey.forecasting.grey._spacing import SpacedForecaster


@document
class NGBM11(BackgroundForecaster):
    """The nonlinear grey Bernoulli model, for growth that bends or peaks.

    Fits ``x(k) + a z(k) = b z(k)^power``. Power 0 is GM(1,1) and power 2 is the
    Verhulst model. A curve that reaches a pole in the far future holds its last value.

    Parameters
    ----------
    power : float or "auto", default="auto"
        The search runs from -1 to 2, and keeps 0 unless another is clearly better.
    %(accumulation)s
    %(background)s
    %(initial)s
    %(window_shift)s
    %(output)s

    Examples
    --------
    >>> from skgrey import NGBM11
    >>> y = [12.4, 12.9, 14.4, 18.5, 19.2, 18.7, 16.6, 18.1, 18.1]
    >>> NGBM11(power=0.287).fit(y).predict(fh=[1, 2]).round(2)
    array([17.91, 17.64])
    """

    _equation = Bernoulli()

    def __init__(
        self,
        *,
        power: float | str = "auto",
        order: float | str = 1,
        accumulation: str = "binomial",
        discount: float | str = 1,
        background: float | str = 0.5,
        initial: str = "first",
        window: int | None = None,
        shift: float | str = "auto",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.power = power
        self.background = background
        self.initial = initial
        super().__init__(
            order=order,
            accumulation=accumulation,
            discount=discount,
            window=window,
            shift=shift,
            domain=domain,
            nonnegative=nonnegative,
            errors=errors,
        )

    @property
    def power_(self) -> Any:
        """The power in use."""
        return self._setting("power")


@document
class GreyVerhulst(SpacedForecaster, BackgroundForecaster):
    """The grey Verhulst model, for a single peak or, with ``order=0``, an S curve.

    Fits ``x(k) + a z(k) = b z(k)^2``, so X is logistic. By default X is the
    accumulation of a series that rises and falls. With ``order=0`` the series is
    taken as X itself.

    Parameters
    ----------
    %(accumulation)s
    %(background)s
    %(initial)s
    %(spacing)s
    %(window_shift)s
    %(output)s

    Examples
    --------
    >>> from skgrey import GreyVerhulst
    >>> y = [12.4, 12.9, 14.4, 18.5, 19.2, 18.7, 16.6, 18.1, 18.1]
    >>> GreyVerhulst().fit(y).predict(fh=[1, 2]).round(2)
    array([14.17, 10.57])
    """

    _equation = Bernoulli(power=2)
    _power = 2
    _uneven_orders = 0, 1

    def __init__(
        self,
        *,
        order: float | str = 1,
        accumulation: str = "binomial",
        discount: float | str = 1,
        background: float | str = 0.5,
        initial: str = "first",
        spacing: str = "auto",
        window: int | None = None,
        shift: float | str = "auto",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.background = background
        self.initial = initial
        self.spacing = spacing
        super().__init__(
            order=order,
            accumulation=accumulation,
            discount=discount,
            window=window,
            shift=shift,
            domain=domain,
            nonnegative=nonnegative,
            errors=errors,
        )
