"""What forecasters that correct another forecaster share."""

from collections.abc import Iterable
from typing import Any

from skgrey.forecasting._base import BasePanelForecaster
from skgrey.forecasting._family import GM11
from skgrey.forecasting._foreign import native, takes_drivers
from skgrey.forecasting._model import Model
from skgrey.panel import Batch


class BaseCorrectionForecaster(BasePanelForecaster):
    """Fits a base forecaster, GM(1,1) by default, and then a model of its errors."""

    _tags = {"capability:exogenous": True}

    def __init__(self, forecaster: Any, nonnegative: bool, errors: str) -> None:
        self.forecaster, self.nonnegative, self.errors = forecaster, nonnegative, errors
        super().__init__()
        self.set_tags(**{"capability:exogenous": takes_drivers(forecaster)})

    def _correct(self, base: Model) -> Model:
        raise NotImplementedError

    def _parts(self) -> list[Any]:
        if self.forecaster is None:
            return [GM11(nonnegative=self.nonnegative)]
        return [native(self.forecaster)]

    def _fit_models(self, batches: Iterable[Batch]) -> list[Model]:
        return [self._correct(base) for base in self._parts()[0]._fit_models(batches)]

    def set_params(self, **params: Any) -> Any:
        """Set parameters; ``forecaster__order`` and the like reach the default too."""
        if self.forecaster is None and any(
            k.startswith("forecaster__") for k in params
        ):
            params = {"forecaster": GM11()} | params
        return super().set_params(**params)

    @property
    def forecaster_(self) -> Any:
        """The fitted base forecaster, without the correction."""
        return self._view(self._parts()[0], [m.parts[0] for m in self._fitted.models])
