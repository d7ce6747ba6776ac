"""What the named models that can use actual times share."""

from dataclasses import replace
from typing import ClassVar

from skgrey.forecasting.base import BatchFit, Bounds, Needs, guard
from skgrey.forecasting.grey._base import NamedGreyForecaster
from skgrey.forecasting.grey._uneven import UnevenCurveFit
from skgrey.panel import Batch


class SpacedForecaster(NamedGreyForecaster):
    """A model with a non-equidistant form, which knows only the textbook settings."""

    _rules = {"spacing": ("auto", "fill", "actual")}
    _power: ClassVar[int]
    _uneven_orders: ClassVar[tuple[int, ...]]

    spacing: str

    def _even_only(self) -> list[str]:
        """Name the parameters whose values need even times."""
        usual = self._equation.settings()
        changed = self._get_equation().settings().items()
        names = [k for k, v in changed if v != usual[k] and k != "order"]
        names += ["order"] * (self.order not in self._uneven_orders)
        names += ["window"] * (self.window is not None)
        return names + ["shift"] * (self.shift == "ratio")

    def check_params(self) -> None:
        super().check_params()
        if self.spacing == "actual" and self._even_only():
            raise ValueError(
                f'spacing="actual" cannot be used with {self._even_only()}. Leave '
                'those at their defaults, or set spacing="fill".'
            )

    def _own_needs(self) -> Needs:
        spacing = "fill" if self._even_only() else self.spacing
        return replace(super()._own_needs(), spacing=spacing)

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        if not batch.uneven:
            return super()._fit_batch(batch, bounds)
        shift = 0.0 if isinstance(self.shift, str) else self.shift
        fit = UnevenCurveFit(batch, bounds, self._power, int(self.order), shift)
        return guard(fit, self._method().raw_setting, fit.is_unsound)
