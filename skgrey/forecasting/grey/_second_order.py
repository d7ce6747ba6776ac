"""The grey forecasters of the second order.

In the formulas x is the series, X its accumulation and z the background value.
"""

from typing import Any

from skgrey.equations import (
    Saturating,
    SecondOrder,
)
from skgrey.forecasting.base import document
from skgrey.forecasting.grey._base import (
    BackgroundForecaster,
    NamedGreyForecaster,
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
