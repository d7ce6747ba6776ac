"""A method fitted to one batch of series."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.intervals import quantiles
from skgrey.panel import Batch, Table


class Model(ABC):
    """The fit of one batch. Arrays are ``(row, time)``, and X holds the drivers."""

    #: The models that this one builds on.
    parts: Sequence["Model"] = ()

    def __init__(self, batch: Batch, nonnegative: bool) -> None:
        self.batch = batch
        never_negative = batch.values.min(axis=-1, keepdims=True) >= 0
        self.floor = np.where(never_negative & nonnegative, 0.0, -np.inf)

    @abstractmethod
    def _fitted(self) -> Array: ...

    @abstractmethod
    def _forecast(self, n_steps: int, X: Table | None) -> Array: ...

    def fitted(self) -> Array:
        return np.maximum(self._fitted(), self.floor)

    def forecast(self, n_steps: int, X: Table | None) -> Array:
        return np.maximum(self._forecast(n_steps, X), self.floor)

    def quantiles(self, n_steps: int, X: Table | None, levels: Array) -> Array:
        """Return ``(row, time, level)`` quantiles around the forecast."""
        forecast = self.forecast(n_steps, X)
        return quantiles(self.batch.values, forecast, levels, self.floor, self.errors())

    def errors(self) -> tuple[Array, Array] | None:
        """Return actual values and one-step fits, if drivers explain the moves."""
        return None

    def notes(self) -> dict[str, Array]:
        """Mark the rows that needed each repair, by its key in the phrase table."""
        notes: dict[str, Array] = {}
        for part in self.parts:
            for key, rows in part.notes().items():
                notes[key] = rows | notes.get(key, False)
        return notes

    def explain(self, row: int, n_steps: int, X: Table | None) -> str | None:
        """Say why a row has no forecast, if the model knows."""
        reasons = (part.explain(row, n_steps, X) for part in self.parts)
        return next(filter(None, reasons), None)

    def warmup(self) -> Array:
        """Count each row's leading points that only serve as history for lags."""
        none = np.zeros(len(self.floor), dtype=int)
        return np.max([none, *(part.warmup() for part in self.parts)], axis=0)

    def coefficients(self) -> dict[str, Array]:
        """Return named values of shape ``(row, 1)``."""
        return {}

    def settings(self) -> dict[str, Array]:
        """Return the settings in force, which may have been searched, likewise."""
        return {}

    def equations(self, row: int) -> list[str]:
        return [line for part in self.parts for line in part.equations(row)]

    def working(self, row: int) -> dict[str, pd.DataFrame]:
        """Return the method's own tables for a report, by their phrase keys."""
        return {k: v for part in self.parts for k, v in part.working(row).items()}


class Correction(Model):
    """A model that adjusts one other model, whose coefficients it reports."""

    def __init__(self, base: Model, nonnegative: bool) -> None:
        super().__init__(base.batch, nonnegative)
        self.base, self.parts = base, [base]

    def coefficients(self) -> dict[str, Array]:
        return self.base.coefficients()

    def settings(self) -> dict[str, Array]:
        return self.base.settings()


def fill_in(formula: str, values: dict[str, Array], row: int) -> str:
    """Write one row's numbers into a formula."""
    text = formula.format(**{k: f"{v[row, 0] + 0:.6g}" for k, v in values.items()})
    return text.replace("+ -", "- ")
