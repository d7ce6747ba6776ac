"""Fitting an equation with drivers at fixed or searched lags."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.equations._derivation import Derivation
from skgrey.equations._equation import Curve, Equation
from skgrey.equations._sample import Sample
from skgrey.equations._search import search
from skgrey.kernels.lags import delay, search_lags, vary

MIN_ROWS = 4


@dataclass(frozen=True, eq=False)
class LagSearch:
    """A target ``(series, time)``, and drivers that start ``lead`` steps before it."""

    equation: Equation
    target: Array
    #: Shape ``(series, driver, time)``, blank before each driver's first value.
    drivers: Array
    lead: int
    #: The lags to try for each driver.
    options: list[range]
    #: The ``(series, driver)`` lags that need no evidence.
    expected: Array | int = 0

    def best(self) -> Array:
        """Return the best ``(series, driver)`` lags."""
        n_series = len(self.target)
        return search_lags(self._score, self.options, n_series, self.drivers.size)

    def scores(self, lags: Array) -> Array:
        """Return ``(series, driver, lag)`` scores, the other drivers keeping theirs."""
        scores = np.full((*lags.shape, self.lead + 1), np.nan)
        for driver, options in enumerate(self.options):
            own = vary(self._score, lags, driver, options, self.drivers.size)
            scores[:, driver, options] = own
        return np.where(np.isfinite(scores), scores, np.nan)

    def fit(self, lags: Array, common_rows: bool = False) -> "LaggedCurve":
        """Fit at these lags; with ``common_rows``, on the rows that scored them."""
        first = self._first(self._longest if common_rows else lags)
        delayed = delay(self.drivers, lags[:, None], self.lead)[:, 0]
        groups = []
        for start, rows in _by_start(first):
            sample = _sample(self.target[rows, start:], delayed[rows, :, start:])
            equation = search(self.equation.take(rows), sample)
            groups.append(_Group(rows, start, equation.fit(sample)))
        return LaggedCurve(self, lags, first, groups)

    @cached_property
    def _begin(self) -> Array:
        """The position of each driver's first value."""
        return np.isfinite(self.drivers).argmax(axis=-1) - self.lead

    @cached_property
    def _longest(self) -> Array:
        """The longest lags that leave enough rows to compare candidates on."""
        n_needed = len(self.options) + MIN_ROWS
        spare = self.target.shape[-1] - n_needed - self._begin
        shortest = np.array([options[0] for options in self.options], dtype=int)
        longest = np.array([options[-1] for options in self.options], dtype=int)
        return spare.clip(shortest, longest)

    def _first(self, lags: Array) -> Array:
        """Return the first position at which every lagged driver is known."""
        known_from = (self._begin + lags).max(axis=-1, initial=0)
        return np.minimum(known_from, self.target.shape[-1] - 2)

    def _score(self, lags: Array) -> Array:
        expected = np.broadcast_to(self.expected, self._begin.shape)
        n_moved = (lags != expected[:, None]).sum(axis=-1)
        usual = {name: own.usual for name, own in self.equation.searches().items()}
        equation = self.equation.with_settings(**usual)
        scores = np.empty(n_moved.shape)
        for start, rows in _by_start(self._first(self._longest)):
            delayed = delay(self.drivers[rows, :, start:], lags[rows], self.lead)
            sample = _sample(self.target[rows, None, start:], delayed)
            own = equation.take(rows).take(np.s_[:, None])
            scores[rows] = own.score(sample, n_moved[rows])
        allowed = (lags <= self._longest[:, None]).all(axis=-1)
        return np.where(allowed, scores, np.nan)


@dataclass(frozen=True, eq=False)
class _Group:
    """The series whose samples start at the same position."""

    rows: Array
    start: int
    curve: Curve


@dataclass(frozen=True, eq=False)
class LaggedCurve:
    """An equation fitted at each series' own lags."""

    search: LagSearch
    lags: Array
    #: Where each sample starts. Earlier values are only history, and fit themselves.
    first: Array
    groups: list[_Group]

    @cached_property
    def coef(self) -> Coefficients:
        return self._gather([group.curve.coef for group in self.groups])

    @cached_property
    def searched(self) -> Coefficients:
        """The values found for the settings that were "auto"."""
        names = self.search.equation.searches()
        equations = [group.curve.equation for group in self.groups]
        return self._gather([{k: getattr(own, k) for k in names} for own in equations])

    def path(self, drivers: Array) -> Array:
        """Return the fit and the forecasts, as far as the drivers reach."""
        target = self.search.target
        delayed = delay(drivers, self.lags[:, None], self.search.lead)[:, 0]
        n_ahead = delayed.shape[-1] - target.shape[-1]
        path = np.empty((len(target), delayed.shape[-1]), order="F")
        for group in self.groups:
            own = _separate(delayed[group.rows, :, group.start :])
            path[group.rows, : group.start] = target[group.rows, : group.start]
            path[group.rows, group.start :] = group.curve.with_drivers(own).path(
                n_ahead
            )
        return path

    def derivation(self, row: int, drivers: Array) -> Derivation:
        """Set out one series' curve, as far as the drivers reach."""
        group = next(own for own in self.groups if row in own.rows)
        curve = group.curve.of_row(int(np.searchsorted(group.rows, row)))
        delayed = delay(drivers[[row]], self.lags[[row], None], self.search.lead)[:, 0]
        target = self.search.target[[row], group.start :]
        sample = _sample(target, delayed[..., group.start :])
        n_ahead = delayed.shape[-1] - group.start - sample.length
        lags = self.lags[row].tolist()
        return Derivation(
            curve.with_drivers(sample.drivers), sample, n_ahead, lags=lags
        )

    def _gather(self, parts: list[Coefficients]) -> Coefficients:
        gathered = {name: np.empty((len(self.lags), 1)) for name in parts[0]}
        for group, part in zip(self.groups, parts, strict=True):
            for name, values in part.items():
                gathered[name][group.rows] = values
        return gathered


def _by_start(first: Array) -> Iterator[tuple[int, Array]]:
    for start in np.unique(first):
        yield int(start), np.flatnonzero(first == start)


def _separate(drivers: Array) -> tuple[Array, ...]:
    return tuple(np.moveaxis(drivers, -2, 0))


def _sample(target: Array, drivers: Array) -> Sample:
    return Sample(target, _separate(drivers))
