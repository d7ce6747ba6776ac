"""The grey forecasters in one variable.

In the formulas x is the series, X its accumulation and z the background value.
"""

from typing import Any

from skgrey.equations import (
    Bernoulli,
    Constant,
    Continuous,
    Discrete,
    Saturating,
    SecondOrder,
    Time,
)
from skgrey.forecasting.base import document
from skgrey.forecasting.grey._base import (
    BackgroundForecaster,
    ContinuousForecaster,
    DiscreteForecaster,
    NamedGreyForecaster,
)
from skgrey.forecasting.grey._spacing import SpacedForecaster


@document
class GM11(SpacedForecaster, ContinuousForecaster):
    """GM(1,1), for steady growth or decline, from 4 points.

    Least squares fits ``x(k) + a z(k) = b`` (Deng, 1982). The forecast is the
    increment of the solution of ``dX/dt + a X = b``.

    Parameters
    ----------
    %(accumulation)s
    %(background)s
    %(initial)s
    %(response)s
    %(spacing)s
    %(window_shift)s
    %(output)s

    Examples
    --------
    >>> from skgrey import GM11
    >>> from skgrey.datasets import load_china_fires
    >>> y = load_china_fires().loc[:2018, "loss"]
    >>> GM11().fit(y).predict(fh=[1]).round(3)
    year
    2019    33.063
    Name: loss, dtype: float64
    """

    _equation = Continuous()
    _power = 0
    _uneven_orders = (1,)

    def __init__(
        self,
        *,
        order: float | str = 1,
        accumulation: str = "binomial",
        discount: float | str = 1,
        background: float | str = 0.5,
        initial: str | float = "first",
        response: str = "continuous",
        spacing: str = "auto",
        window: int | None = None,
        shift: float | str = "auto",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.spacing = spacing
        super().__init__(
            order=order,
            accumulation=accumulation,
            discount=discount,
            background=background,
            initial=initial,
            response=response,
            window=window,
            shift=shift,
            domain=domain,
            nonnegative=nonnegative,
            errors=errors,
        )


@document
class NGM11(ContinuousForecaster):
    """NGM(1,1,k,c), for an exponential plus a constant, such as a levelling off.

    Fits ``x(k) + a z(k) = b k + c``. With ``response="recursion"`` it is the model
    that the literature calls TDGM(1,1).

    Parameters
    ----------
    %(accumulation)s
    %(background)s
    %(initial)s
    %(response)s
    %(window_shift)s
    %(output)s

    Examples
    --------
    >>> from skgrey import NGM11
    >>> y = [12.4, 12.9, 14.4, 18.5, 19.2, 18.7, 16.6, 18.1, 18.1]
    >>> NGM11().fit(y).predict(fh=[1, 2]).round(2)
    array([18.3 , 18.31])
    """

    _equation = Continuous(forcing=(Time("b"), Constant("c")))


@document
class DGM11(DiscreteForecaster):
    """The discrete grey model, which is exact for a geometric series.

    Fits and iterates ``X(k+1) = p X(k) + q``.

    Parameters
    ----------
    %(accumulation)s
    %(initial)s
    %(window_shift)s
    %(output)s

    Examples
    --------
    >>> from skgrey import DGM11
    >>> y = [100, 110, 121, 133.1]
    >>> DGM11().fit(y).predict(fh=[1, 2]).round(2)
    array([146.41, 161.05])
    """

    _equation = Discrete()


@document
class NDGM11(DiscreteForecaster):
    """The non-homogeneous discrete grey model, exact for a line or ``c p^k + d``.

    Fits and iterates ``X(k+1) = p X(k) + r k + q``.

    Parameters
    ----------
    %(accumulation)s
    %(initial)s
    %(window_shift)s
    %(output)s

    Examples
    --------
    >>> from skgrey import NDGM11
    >>> y = [11, 12, 14, 18, 26]
    >>> NDGM11().fit(y).predict(fh=[1, 2]).round(2)
    array([42., 74.])
    """

    _equation = Discrete(forcing=(Time("r"), Constant("q")))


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


@document
class GM21(BackgroundForecaster):
    """GM(2,1), for a series that swings or turns.

    Fits ``x(k) - x(k-1) + a1 x(k) + a2 z(k) = b`` and solves
    ``X'' + a1 X' + a2 X = b`` through the first and last accumulated values.

    Parameters
    ----------
    %(accumulation)s
    %(background)s
    %(window_shift)s
    %(output)s

    Examples
    --------
    >>> from skgrey import GM21
    >>> y = [41, 49, 61, 78, 96, 104]
    >>> GM21().fit(y).predict(fh=[1, 2]).round(2)
    array([104.68,  68.69])
    """

    _equation = SecondOrder()

    def __init__(
        self,
        *,
        order: float | str = 1,
        accumulation: str = "binomial",
        discount: float | str = 1,
        background: float | str = 0.5,
        window: int | None = None,
        shift: float | str = "auto",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.background = background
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


@document
class DGM21(NamedGreyForecaster):
    """DGM(2,1), for a series that approaches a ceiling or a floor.

    Fits ``x(k) - x(k-1) + a x(k) = b`` and solves ``X'' + a X' = b`` from
    ``X(1) = X'(1) = x(1)``.

    Parameters
    ----------
    %(accumulation)s
    %(window_shift)s
    %(output)s

    Examples
    --------
    >>> from skgrey import DGM21
    >>> y = [10, 15, 17.5, 18.75, 19.375]
    >>> DGM21().fit(y).predict(fh=[1, 2]).round(2)
    array([19.88, 19.96])
    """

    _equation = Saturating()
