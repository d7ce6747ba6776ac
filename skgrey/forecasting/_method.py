"""What a forecasting method supplies to the shared core."""

from collections.abc import Iterable
from typing import Any

from skgrey.forecasting._model import Model
from skgrey.panel import Batch, Panel, Table


class Method:
    """Turns batches into models. A simple method defines only ``_fit_model``.

    Composite methods name their parts and inherit those parts' needs.
    """

    #: The values allowed for each parameter.
    _rules: dict[str, tuple[Any, ...]] = {}

    def _fit_model(self, batch: Batch) -> Model:
        raise NotImplementedError

    def _fit_models(self, batches: Iterable[Batch]) -> list[Model]:
        return [self._fit_model(batch) for batch in batches]

    def _parts(self) -> list[Any]:
        return []

    def _min_length(self) -> int:
        return max((part._min_length() for part in self._parts()), default=4)

    def _min_train(self) -> int:
        """Return the length that is enough even if the drivers start with y."""
        return max([self._min_length(), *(part._min_train() for part in self._parts())])

    def _footprint(self) -> int:
        """Return about how many numbers are worked on per point of a series."""
        return max((part._footprint() for part in self._parts()), default=1)

    def _is_pooled(self) -> bool:
        """Tell whether one series' forecast depends on the other series."""
        return any(part._is_pooled() for part in self._parts())

    def _tidy(self, table: Table) -> Table:
        """Apply the method's own checks to the target."""
        for part in self._parts():
            table = part._tidy(table)
        return table

    @staticmethod
    def _reject_short(panel: Panel, minimum: int, who: str) -> None:
        panel.reject(
            panel.n_observed < minimum,
            lambda series: (
                f"has {panel.n_observed[series]} values, and {who} needs at "
                f"least {minimum}. Give it more history."
            ),
        )
        if not panel.usable.any():
            raise ValueError(
                f"No series in y can be used. {who} needs at least {minimum} finite "
                'values at distinct times; errors="raise" names the first fault.'
            )
