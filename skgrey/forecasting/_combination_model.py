"""Members fitted to a batch, the rows they give to learn from, and their combiner."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from skgrey._typing import Array
from skgrey.forecasting._model import Model
from skgrey.kernels.arrays import magnitude, mean, previous
from skgrey.kernels.grades import mean_relative_error
from skgrey.panel import Table
from skgrey.regression import BPCombinationRegressor

#: Members ``(series, row, member)``, outcomes ``(series, row)`` and which rows count.
Rows = tuple[Array, Array, Array]
Combiner = Callable[[Array], Array]


def reference(
    values: Array, changes: bool, stop: int | None = None
) -> tuple[Array, Array]:
    """Return the origin and unit in which the combiner sees what follows ``stop``."""
    if not changes:
        return np.zeros((len(values), 1)), magnitude(values)
    known = values[:, :stop]
    # The floors keep a value near zero from making every change enormous.
    floor = np.maximum(mean(np.abs(known[:, -12:])) / 4, magnitude(values) / 1000)
    return known[:, -1:], np.maximum(np.abs(known[:, -1:]), floor)


def training_rows(
    predictions: list[Array], outcomes: Array, origin: Array, unit: Array
) -> Rows:
    members, y = (
        np.stack([(p - origin) / unit for p in predictions], axis=-1),
        (outcomes - origin) / unit,
    )
    # A failed fold is NaN or has blown up.
    counted = (np.abs(members) < 1e30).all(axis=-1)
    return np.where(counted[..., None], members, 0), y, counted


class Regressors:
    """Fitted scikit-learn regressors: one for each series, or one for all."""

    def __init__(self, regressor: Any, rows: list[Rows]) -> None:
        self.fits = [
            clone(regressor).fit(X[kept], y[kept]) if kept.any() else None
            for X, y, kept in rows
        ]

    def __call__(self, members: Array) -> Array:
        groups = members.reshape(len(self.fits), -1, members.shape[-1])
        predictions = [
            np.ravel(fit.predict(X)) if fit is not None else np.full(len(X), np.nan)
            for fit, X in zip(self.fits, groups, strict=True)
        ]
        return np.reshape(predictions, members.shape[:2])


def fit_local(regressor: Any, rows: Rows) -> Combiner:
    if type(regressor) is BPCombinationRegressor and len(rows[0]) > 1:
        return regressor.fit_batch(*rows)
    return Regressors(regressor, list(zip(*rows, strict=True)))


def fit_global(regressor: Any, rows: list[Rows]) -> Combiner:
    X, y, kept = (
        np.concatenate([a.reshape(-1, *a.shape[2:]) for a in part])
        for part in zip(*rows, strict=True)
    )
    return Regressors(regressor, [(X, y, kept)])


class CombinationModel(Model):
    def __init__(
        self,
        members: dict[str, Model],
        combiner: Combiner,
        changes: bool,
        nonnegative: bool,
    ) -> None:
        self.members, self.parts = members, list(members.values())
        super().__init__(self.parts[0].batch, nonnegative)
        self.combiner, self.changes = combiner, changes
        self.origin, self.unit = reference(self.batch.values, changes)

    def _combine(self, predictions: list[Array], origin: Array) -> Array:
        members, _, counted = training_rows(predictions, origin, origin, self.unit)
        return np.where(counted, origin + self.unit * self.combiner(members), np.nan)

    def _fitted(self) -> Array:
        origin = previous(self.batch.values) if self.changes else self.origin
        return self._combine([part.fitted() for part in self.parts], origin)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._combine(
            [part.forecast(n_steps, X) for part in self.parts], self.origin
        )

    @np.errstate(all="ignore")
    def weights(self) -> dict[str, Array]:
        """Return how far the next forecast moves with each member's."""
        drivers, nudges = self.batch.panel.drivers, 1e-4 * np.eye(len(self.parts))
        # Where a member needs future drivers, its last fit stands in.
        points = [
            np.where(np.isnan(f := part.forecast(1, drivers)), part.fitted()[:, -1:], f)
            for part in self.parts
        ]
        up, down = (
            self._combine(
                [
                    point + sign * self.unit * nudge
                    for point, nudge in zip(points, nudges, strict=True)
                ],
                self.origin,
            )
            for sign in (1, -1)
        )
        slopes = (up - down) / (2e-4 * self.unit)
        return {name: slopes[:, [i]] for i, name in enumerate(self.members)}

    def coefficients(self) -> dict[str, Array]:
        return {
            f"{name}: {key}": value
            for name, part in self.members.items()
            for key, value in part.coefficients().items()
        }

    def working(self, row: int) -> dict[str, pd.DataFrame]:
        actual, drivers = self.batch.values[row, 1:], self.batch.panel.drivers
        table = {
            "weight": [weight[row, 0] for weight in self.weights().values()],
            "fit_percent": [
                100 * mean_relative_error(actual, part.fitted()[row, 1:])
                for part in self.parts
            ],
            "next_forecast": [part.forecast(1, drivers)[row, 0] for part in self.parts],
        }
        return {
            "members": pd.DataFrame(table, pd.Index(list(self.members), name="member"))
        }
