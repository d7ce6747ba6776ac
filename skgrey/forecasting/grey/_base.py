"""What the forecasters of one grey equation share."""

from typing import Any, ClassVar

from skgrey._checks import Number, Whole
from skgrey.equations import Equation
from skgrey.forecasting.base import BasePanelForecaster, BatchFit, Bounds, Needs, guard
from skgrey.forecasting.grey._curve import MIN_LENGTH, CurveMethod
from skgrey.forecasting.grey._window import WindowFit
from skgrey.limits import MAX_LENGTH
from skgrey.panel import Batch


class BaseGreyForecaster(BasePanelForecaster):
    """Fits an equation to a whole series, or to a window of it."""

    _rules = {
        "window": (None, Whole(MIN_LENGTH, MAX_LENGTH)),
        "shift": (Number(), "ratio", "auto"),
    }

    def __init__(
        self,
        window: int | None,
        shift: float | str,
        domain: Any,
        nonnegative: bool,
        errors: str,
    ) -> None:
        self.window = window
        self.shift = shift
        super().__init__(domain, nonnegative, errors)

    def _get_equation(self) -> Equation:
        raise NotImplementedError

    def check_params(self) -> None:
        super().check_params()
        self._get_equation().check_settings()

    def _own_needs(self) -> Needs:
        return self._method().needs()

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        method = self._method()
        if self.window is None:
            return method.sound_fit(batch, bounds)
        fit = WindowFit(batch, bounds, method, self.window)
        return guard(fit, method.raw_setting, fit.latest.is_unsound)

    def _method(self) -> CurveMethod:
        return CurveMethod(
            self._get_equation(), self.shift, self.domain, self.nonnegative
        )

    def _setting(self, name: str) -> Any:
        return self.panel_fit_.value(lambda fit: fit.settings()[name])


class NamedGreyForecaster(BaseGreyForecaster):
    """A named model, whose other parameters are the settings of its equation."""

    _equation: ClassVar[Equation]

    def __init__(
        self,
        *,
        order: float | str = 1,
        accumulation: str = "binomial",
        discount: float | str = 1,
        window: int | None = None,
        shift: float | str = "auto",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.order = order
        self.accumulation = accumulation
        self.discount = discount
        super().__init__(window, shift, domain, nonnegative, errors)

    def _get_equation(self) -> Equation:
        return self._with_settings(self._equation)

    def _with_settings(self, equation: Equation) -> Equation:
        names = equation.settings().keys() & vars(self).keys()
        return equation.with_settings(**{name: getattr(self, name) for name in names})

    @property
    def order_(self) -> Any:
        """The order in use; in a panel, a Series with one per series."""
        return self._setting("order")

    @property
    def discount_(self) -> Any:
        """The discount in use."""
        return self._setting("discount")

    @property
    def shift_(self) -> Any:
        """The constant that was added before fitting."""
        return self._setting("shift")

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"order": 0.8, "window": 8, "shift": "ratio"}]


class BackgroundForecaster(NamedGreyForecaster):
    """A named model whose regression uses the background value z."""

    background: float | str

    @property
    def background_(self) -> Any:
        """The background weight in use."""
        return self._setting("background")


class ContinuousForecaster(BackgroundForecaster):
    """A named model of the form ``x(k) + a z(k) = f(k)``."""

    _rules = {"response": ("continuous", "recursion")}

    def __init__(
        self,
        *,
        order: float | str = 1,
        accumulation: str = "binomial",
        discount: float | str = 1,
        background: float | str = 0.5,
        initial: str | float = "first",
        response: str = "continuous",
        window: int | None = None,
        shift: float | str = "auto",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.background = background
        self.initial = initial
        self.response = response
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


class DiscreteForecaster(NamedGreyForecaster):
    """A named model of the form ``X(k+1) = p X(k) + f(k)``."""

    def __init__(
        self,
        *,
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
