"""Grey models that are forced by powers of the time."""

from typing import Any

from skgrey._checks import Whole
from skgrey.equations import Constant, Continuous, Equation, Time
from skgrey.forecasting.base import document
from skgrey.forecasting.grey._base import NamedGreyForecaster


@document
class TimePowerGM11(NamedGreyForecaster):
    """GM(1,1,t^α), for growth that follows a power of the time.

    Fits ``x(k) + a z(k) = b k^power + c`` and solves ``X' + a X = b t^power + c``.

    Parameters
    ----------
    power : float, default=2
    basis : {"end", "trapezoid", "integral"}, default="end"
        As in :class:`skgrey.equations.Time`. The default is the textbook's.
    %(accumulation)s
    %(initial)s
    %(window_shift)s
    %(output)s

    Examples
    --------
    >>> from skgrey import TimePowerGM11
    >>> y = [17.2, 21.96, 22.7, 25.7, 28.74, 31.16, 33.12, 44.8, 44.6, 49.94]
    >>> TimePowerGM11().fit([*y, 57.46, 64.5]).predict(fh=[1, 2]).round(2)
    array([68.4 , 76.37])
    """

    def __init__(
        self,
        power: float = 2,
        *,
        basis: str = "end",
        order: float | str = 1,
        accumulation: str = "binomial",
        discount: float | str = 1,
        initial: str | float = "first",
        window: int | None = None,
        shift: float | str = "auto",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.power = power
        self.basis = basis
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

    def _get_equation(self) -> Equation:
        forcing = Time("b", self.power, self.basis), Constant("c")
        return self._with_settings(Continuous(forcing=forcing))


@document
class GPM11(NamedGreyForecaster):
    """The grey polynomial model, for an exponential plus a polynomial.

    Solves ``X' + a X = b0 + b1 t + ... + bN t^N``. Degree 0 is GM(1,1).

    Parameters
    ----------
    degree : int, default=2
    basis : {"end", "trapezoid", "integral"}, default="integral"
        As in :class:`skgrey.equations.Time`.
    %(accumulation)s
    %(initial)s
    %(window_shift)s
    %(output)s

    Examples
    --------
    >>> from skgrey import GPM11
    >>> y = [19306, 21984, 23492, 24762, 27869, 29567, 28163, 25515]
    >>> GPM11(degree=1).fit(y).predict(fh=[1, 2]).round()
    array([28201., 28294.])
    """

    _rules = {"degree": (Whole(0, 10),)}

    def __init__(
        self,
        degree: int = 2,
        *,
        basis: str = "integral",
        order: float | str = 1,
        accumulation: str = "binomial",
        discount: float | str = 1,
        initial: str | float = "first",
        window: int | None = None,
        shift: float | str = "auto",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.degree = degree
        self.basis = basis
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

    def _get_equation(self) -> Equation:
        powers = (Time(f"b{j}", j, self.basis) for j in range(self.degree, 0, -1))
        return self._with_settings(Continuous(forcing=(*powers, Constant("b0"))))
