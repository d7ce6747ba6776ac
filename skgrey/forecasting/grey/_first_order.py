"""The linear grey forecasters of the first order.

In the formulas x is the series, X its accumulation and z the background value.
"""

from typing import Any

from skgrey.equations import (
    Constant,
    Continuous,
    Discrete,
    Time,
)
from skgrey.forecasting.base import document
from skgrey.forecasting.grey._base import (
    ContinuousForecaster,
    DiscreteForecaster,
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
