"""A method fitted to one batch of series."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base._bounds import Bounds
from skgrey.forecasting.base._distribution import Distribution, Spread, automatic_spread
from skgrey.forecasting.base._explaining import Case
from skgrey.forecasting.base._unseen import UnseenSpread, unseen_steps
from skgrey.kernels.gaps import blank_codes
from skgrey.kernels.seasonality import is_seasonal
from skgrey.panel import Batch, Table
from skgrey.results import (
    Explanation,
    Note,
)


@dataclass(frozen=True, eq=False)
class Remark:
    """A note on some rows of a batch."""

    key: str
    #: Marks rows or, with the shape ``(row, time)``, the times that it concerns.
    marked: Array
    #: The position of the first of those times.
    begin: int = 0
    setting: str | None = None

    @property
    def rows(self) -> Array:
        return np.logical_or.reduce(self.marked.reshape(len(self.marked), -1), axis=1)

    def note(self, batch: Batch, row: int) -> Note:
        if self.marked.ndim == 1:
            return Note(self.key, setting=self.setting)
        labels = batch.labels(row, self.begin, self.begin + self.marked.shape[1])
        return Note(self.key, labels[self.marked[row]])


@dataclass(frozen=True, eq=False)
class Fallback:
    """The fit that stands in for the rows whose own is degenerate."""

    rows: Array
    fit: "BatchFit"


class BatchFit(ABC):
    """Fitted values and one predictive distribution. Arrays are ``(row, time)``.

    A method writes ``_fitted`` and ``_forecast``, and this class adds the fallback, the
    bounds and the spread. X is the drivers' table if it has grown since the fit.
    """

    #: The fits that this one builds on.
    parts: Sequence["BatchFit"] = ()
    fallback: Fallback | None = None
    #: If degenerate rows are replaced, the setting that gives their raw numbers.
    raw_setting: str | None = None
    #: Whether it is a curve that cannot follow seasons, and so must warn of them.
    ignores_seasons = False

    def __init__(self, batch: Batch, bounds: Bounds) -> None:
        self.batch = batch
        self.bounds = bounds

    @abstractmethod
    def _fitted(self) -> Array: ...

    @abstractmethod
    def _forecast(self, n_steps: int, X: Table | None) -> Array: ...

    def _explain(self, case: Case) -> Explanation:
        return Explanation()

    def _remarks(self) -> list[Remark]:
        return [remark for part in self.parts for remark in part.remarks()]

    @property
    def replaced(self) -> Array:
        """Marks the rows for which the fallback stands in."""
        return self.fallback.rows if self.fallback else np.zeros(len(self.batch), bool)

    @property
    def adjusted(self) -> Array:
        """The values without whatever seasons the fit has found."""
        return self.batch.values

    def fitted(self) -> Array:
        fitted = self._fitted()
        if self.fallback:
            fitted = self._with_fallback(fitted, self.fallback.fit.fitted())
        return self.bounds.clip(fitted)

    def distribution(self, n_steps: int, X: Table | None) -> Distribution:
        forecast = self._forecast(n_steps, X)
        if self.fallback:
            sound = self.fallback.fit.forecast(n_steps, X)
            forecast = self._with_fallback(forecast, sound)
        return Distribution(forecast, self.bounds, partial(self._doubt, n_steps, X))

    def forecast(self, n_steps: int, X: Table | None) -> Array:
        return self.distribution(n_steps, X).forecast

    def spread(self, n_steps: int, X: Table | None) -> Spread:
        return automatic_spread(self.batch, n_steps)

    def _doubt(self, n_steps: int, X: Table | None) -> Spread:
        spread = self.spread(n_steps, X)
        unseen = unseen_steps(self.batch, n_steps)
        return UnseenSpread(spread, self.batch, unseen) if unseen.any() else spread

    def coefficients(self) -> Coefficients:
        """Return named values of shape ``(row, 1)``."""
        return {}

    def explain(self, case: Case) -> Explanation:
        if self.fallback and self.fallback.rows[case.row]:
            row = int(self.fallback.rows[: case.row].sum())
            return self.fallback.fit.explain(case._replace(row=row))
        return self._explain(case)

    def remarks(self) -> list[Remark]:
        """Say what was done to some rows, one remark of each kind."""
        batch = self.batch
        own = [
            Remark("filled", ~batch.observed),
            Remark("blank_code", blank_codes(batch.values)),
        ]
        if not batch.uneven:
            own.append(Remark("mostly_filled", batch.panel.uneven[batch.rows]))
        if self.fallback:
            own.append(Remark("degenerate", self.replaced, setting=self.raw_setting))
        if self.ignores_seasons:
            own.append(Remark("seasonal", self._is_seasonal & ~self.replaced))
        by_key: dict[str, Remark] = {}
        for remark in (*own, *self._remarks()):
            if remark.key not in by_key and remark.marked.any():
                by_key[remark.key] = remark
        return list(by_key.values())

    def forecast_remarks(self, n_steps: int, X: Table | None) -> list[Remark]:
        """Say what a forecast rests on; these remarks mark ``(row, step)``."""
        return [own for part in self.parts for own in part.forecast_remarks(n_steps, X)]

    def is_proven(self) -> Array:
        """Mark the rows whose data bear the curve out, wherever it may lead."""
        proven = [part.is_proven() for part in self.parts]
        return np.any([np.zeros(len(self.batch), dtype=bool), *proven], axis=0)

    def why_blank(self, row: int, n_steps: int, X: Table | None) -> str | None:
        """Say why a row has no forecast, if that is known."""
        reasons = (part.why_blank(row, n_steps, X) for part in self.parts)
        return next(filter(None, reasons), None)

    def n_unfitted(self) -> Array:
        """Count each row's leading points that only serve as history for lags."""
        none = np.zeros(len(self.batch), dtype=int)
        return np.max([none, *(part.n_unfitted() for part in self.parts)], axis=0)

    def fitted_actual(self) -> Array:
        """Return the observations, blank where they are only such history."""
        actual = self.batch.actual
        first = self.n_unfitted()[:, None]
        if first.any():
            actual[np.arange(self.batch.length) < first] = np.nan
        return actual

    def _times_ahead(self, case: Case) -> pd.Index:
        n = self.batch.length
        return self.batch.labels(case.row, n, n + case.n_steps)

    def _times_through(self, case: Case) -> pd.Index:
        """Label the sample and the steps ahead."""
        return self.batch.labels(case.row, 0, self.batch.length + case.n_steps)

    @cached_property
    def _is_seasonal(self) -> Array:
        batch = self.batch
        return is_seasonal(batch.values, batch.observed, batch.periods)

    def _with_fallback(self, own: Array, sound: Array) -> Array:
        merged = own.copy(order="K")
        merged[self.replaced] = sound
        return merged


def of_row(values: Coefficients, row: int) -> dict[str, float]:
    """Pick one row's numbers."""
    return {name: float(own[row, 0]) for name, own in values.items()}
