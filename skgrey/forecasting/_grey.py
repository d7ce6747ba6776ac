"""What the grey forecasters in one variable share."""

from dataclasses import fields
from typing import Any, ClassVar

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from skgrey._checks import Number, Whole
from skgrey._typing import Array
from skgrey.equations import Curve, Equation, fit_curve, search
from skgrey.forecasting._base import BasePanelForecaster
from skgrey.forecasting._model import Model, fill_in
from skgrey.kernels.arrays import CHUNK, chunks, join
from skgrey.limits import MAX_LENGTH
from skgrey.panel import Batch, Table

_SEARCHABLE = ("order", "discount", "background", "power")


class GreyModel(Model):
    """A grey curve through the whole series or, with a window, a rolling one."""

    def __init__(
        self,
        batch: Batch,
        equation: Equation,
        window: int | None,
        shift: float | str,
        nonnegative: bool,
    ) -> None:
        super().__init__(batch, nonnegative)
        self.window, self.shift = window and min(window, batch.length), shift
        self.curve = fit_curve(equation, batch.values[:, -(self.window or 0) :], shift)

    def _refit(self, values: Array, rows: Any = slice(None)) -> Curve:
        return fit_curve(self.curve.equation.take(rows), values, self.shift)

    def _fitted(self) -> Array:
        values, window = self.batch.values, self.window
        if not window:
            return self.curve.path(0)
        windows = sliding_window_view(values, window, axis=-1)[:, :-1]
        n_windows = windows.shape[1]
        ahead = np.empty((len(values), n_windows))
        for part in chunks(ahead.size, window, 32 * CHUNK):
            rows, starts = np.divmod(np.arange(*part.indices(ahead.size)), n_windows)
            curve = self._refit(np.asfortranarray(windows[rows, starts]), rows)
            ahead[rows, starts] = curve.path(1)[:, -1]
        return join(self._refit(values[:, :window]).path(0), ahead)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        if not self.window:
            return self.curve.path(n_steps)[:, -n_steps:]
        curve, forecasts = self.curve, [self.curve.path(1)[:, -1:]]
        while len(forecasts) < n_steps:
            curve = self._refit(
                join(curve.values[:, 1:], np.maximum(forecasts[-1], self.floor))
            )
            forecasts.append(curve.path(1)[:, -1:])
        return join(*forecasts)

    def notes(self) -> dict[str, Array]:
        curve = self.curve
        return {"shifted": curve.repaired & ~curve.naive, "repeated": curve.naive}

    def coefficients(self) -> dict[str, Array]:
        return {
            k: v for k, v in sorted(self.curve.coef.items()) if not k.startswith("_")
        }

    def settings(self) -> dict[str, Array]:
        equation, shift = self.curve.equation, self.curve.shift
        settings = {k: getattr(equation, k) + np.zeros_like(shift) for k in _SEARCHABLE}
        return settings | {"shift": shift}

    def equations(self, row: int) -> list[str]:
        if self.curve.naive[row]:
            return ["x(k) = x(k-1)"]
        return [
            fill_in(
                self.curve.equation.formula, self.coefficients() | self.settings(), row
            )
        ]


class BaseGreyForecaster(BasePanelForecaster):
    """A forecaster that names a grey equation.

    Parameters named like the equation's settings are handed to it.
    """

    _equation: ClassVar[type[Equation]]
    #: Settings that the class fixes.
    _fixed: ClassVar[dict[str, float]] = {}
    _rules = {
        "order": (Number(0, 3), "auto"),
        "discount": (Number(0, 1), "auto"),
        "background": (Number(0, 1), "auto"),
        "power": (Number(-10, 10), "auto"),
        "initial": ("first", "last", "least_squares"),
        "response": ("continuous", "recursion"),
        "window": (None, Whole(4, MAX_LENGTH)),
        "shift": (Number(), "ratio", "auto"),
    }

    def __init__(
        self,
        *,
        order: float | str = 1,
        discount: float | str = 1,
        window: int | None = None,
        shift: float | str = "auto",
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.order, self.discount = order, discount
        self.window, self.shift = window, shift
        self.nonnegative, self.errors = nonnegative, errors
        super().__init__()

    def _searched(self) -> list[str]:
        return [name for name in _SEARCHABLE if getattr(self, name, None) == "auto"]

    def _footprint(self) -> int:
        return 2 if self._searched() else 1

    def _fit_model(self, batch: Batch) -> Model:
        searched = self._searched()
        names = {field.name for field in fields(Equation)} - set(searched)
        settings = {name: getattr(self, name) for name in names if hasattr(self, name)}
        equation = self._equation(**settings, **self._fixed)  # type: ignore[arg-type]
        equation = search(equation, batch.values[:, -(self.window or 0) :], searched)
        return GreyModel(batch, equation, self.window, self.shift, self.nonnegative)

    def _setting(self, name: str) -> Any:
        return self._fitted.value(lambda model: model.settings()[name])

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


class BaseBackgroundForecaster(BaseGreyForecaster):
    """A grey forecaster whose regression uses the background value z."""

    background: float | str

    @property
    def background_(self) -> Any:
        """The background weight in use."""
        return self._setting("background")
