"""A forecaster's parameters, and how it fits a batch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from skgrey._checks import check_params
from skgrey.forecasting.base._batch_fit import BatchFit
from skgrey.forecasting.base._bounds import Bounds, read_domain
from skgrey.forecasting.base._needs import Needs
from skgrey.panel import Batch
from skgrey.results import Model


class Method:
    """Turns batches into fits. A simple method defines only ``_fit_batch``.

    A composite method names its parts, and inherits their needs.
    """

    #: The values allowed for each parameter. A subclass's add to its parents'.
    _rules: ClassVar[dict[str, tuple[object, ...]]] = {
        "errors": ("raise", "nan"),
        "nonnegative": (True, False),
    }

    domain: Any
    nonnegative: bool
    errors: str

    def check_params(self) -> None:
        """Raise if a parameter has a value that it does not allow."""
        for cls in type(self).__mro__:
            check_params(self, vars(cls).get("_rules", {}))
        read_domain(self.domain)
        for part in self._parts():
            part.check_params()

    def needs(self) -> Needs:
        """Return what the method and its parts ask of the data."""
        own = self._own_needs()
        parts = [part.needs() for part in self._parts()]
        if any(part.spacing == "actual" for part in parts):
            raise ValueError(
                f'{type(self).__name__} needs even times, so leave spacing="actual" '
                "out of its parts, or use that part alone."
            )
        stated = Needs(domain=read_domain(self.domain), spacing=own.spacing or "fill")
        return Needs.of_all([stated, own, *parts])

    def fit_batches(self, batches: Iterable[Batch]) -> Iterator[BatchFit]:
        """Fit each batch in turn, leaving the forecaster itself as it is."""
        bounds_of = self._bounds_rule()
        for batch in batches:
            yield self._fit_batch(batch, bounds_of(batch))

    def is_floored(self) -> bool:
        """Tell whether it and all of its parts allow the guessed floor of zero."""
        return self.nonnegative and all(part.is_floored() for part in self._parts())

    def describe(self) -> Model:
        """Return its class, settings and parts, from which reports title it."""
        base = next((part.describe() for part in self._parts()), None)
        return replace(Model.of(self), base=base)

    def _bounds_rule(self) -> Callable[[Batch], Bounds]:
        """Read the parameters once, since a backtest can have thousands of batches."""
        is_floored = self.is_floored()
        domain = self.needs().domain
        return lambda batch: Bounds.of(batch.values, is_floored, domain)

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        raise NotImplementedError

    def _own_needs(self) -> Needs:
        return Needs()

    def _parts(self) -> Sequence["Method"]:
        return ()
