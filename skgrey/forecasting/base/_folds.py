"""The one rolling refit, behind backtests, held-out errors and combinations."""

from dataclasses import dataclass

import numpy as np

from skgrey._optional import track
from skgrey._typing import Array
from skgrey.forecasting.base._method import Method
from skgrey.forecasting.base._prediction import predict_panel
from skgrey.limits import MAX_CELLS, MAX_REFITTED
from skgrey.panel import Panel

#: How many cycles back the seasonal naive forecast looks for an observation.
MAX_CYCLES_BACK = 3


@dataclass(frozen=True, eq=False)
class Folds:
    """Origins in the rows of a panel. Each is an observation, as is each outcome.

    A fold is a panel row of its own, so it is spaced, filled and fitted exactly as the
    data would be if it ended there.
    """

    panel: Panel
    rows: Array
    #: How many observations of its row each fold has seen.
    stop: Array
    #: How many of the latest of those it is fitted to, if not all.
    max_train: int | None = None

    @classmethod
    def rolling(
        cls,
        panel: Panel,
        min_train: int,
        steps: Array,
        max_origins: int | None = None,
        max_train: int | None = None,
    ) -> "Folds":
        """Put an origin at each observation that leaves a step to be checked.

        Of limited origins, the latest that leave every step are preferred.
        """
        counts = panel.stretches.counts
        last_stop = counts - steps.min()
        if max_origins is not None:
            preferred = np.maximum(counts - steps.max(), min_train - 1 + max_origins)
            last_stop = np.minimum(last_stop, preferred)
        n_origins = (last_stop + 1 - min_train).clip(0, max_origins) * panel.usable
        if n_origins.sum() * len(steps) > MAX_CELLS:
            raise ValueError(
                f"{n_origins.sum():,} origins of {len(steps):,} steps exceed the limit "
                f"of {MAX_CELLS:,} forecasts. Set max_origins, or use fewer series."
            )
        rows = np.arange(len(panel)).repeat(n_origins)
        stop = (last_stop + 1 - n_origins.cumsum())[rows] + np.arange(len(rows))
        n_points = stop.clip(0, max_train).sum()
        if n_points > MAX_REFITTED:
            raise ValueError(
                f"Refitting at {len(rows):,} origins takes {n_points:,} points in all; "
                f"the limit is {MAX_REFITTED:,}. In backtest, set max_origins or "
                "max_train."
            )
        return cls(panel, rows, stop, max_train)

    def take(self, chosen: Array) -> "Folds":
        return Folds(self.panel, self.rows[chosen], self.stop[chosen], self.max_train)

    @property
    def origins(self) -> Array:
        """The tick of each fold's last observation."""
        stretches = self.panel.stretches
        return stretches.ticks[stretches.offsets[self.rows] + self.stop - 1]

    def ticks(self, steps: Array) -> Array:
        """Return the ``(fold, step)`` times; step 0 is the origin.

        In an uneven series, a step leads to the next observation.
        """
        stretches = self.panel.stretches
        rows = self.rows[:, None]
        ticks = self.origins[:, None] + steps * stretches.step[rows]
        if not self.panel.uneven.any():
            return ticks
        wanted = self.stop[:, None] - 1 + steps
        known = wanted.clip(0, stretches.counts[rows] - 1)
        observed = stretches.ticks[stretches.offsets[rows] + known]
        beyond = (wanted - known) * stretches.step[rows]
        return np.where(self.panel.uneven[rows], observed + beyond, ticks)

    def actual(self, steps: Array) -> Array:
        """Return the ``(fold, step)`` outcomes, blank where none was observed."""
        at_most = self.stop[:, None] - 1 + steps
        return self.panel.stretches.values_at(
            self.rows[:, None], self.ticks(steps), at_most
        )

    def naive(self, steps: Array) -> Array:
        """Repeat the last value."""
        return self.actual(np.zeros_like(steps))

    def seasonal_naive(self, steps: Array, periods: Array) -> Array:
        """Repeat the same season's latest value or, failing that, the last value.

        ``periods`` holds one for each row of the panel.
        """
        stretches = self.panel.stretches
        rows = self.rows[:, None]
        first = stretches.ticks[
            stretches.offsets[rows] + self._first(self.stop)[:, None]
        ]
        forecast = self.naive(steps)
        for cycles in range(MAX_CYCLES_BACK, 0, -1):
            earlier = (steps - 1) % periods[rows] + 1 - cycles * periods[rows]
            ticks = self.ticks(earlier)
            reachable = np.maximum(ticks, first)
            at_most = (reachable - stretches.start[rows]) // stretches.step[rows]
            values = stretches.values_at(rows, reachable, at_most)
            forecast = np.where((ticks < first) | np.isnan(values), forecast, values)
        return forecast

    def drift(self, steps: Array) -> Array:
        """Follow the line through the first and the last value."""
        stretches = self.panel.stretches
        first = stretches.offsets[self.rows] + self._first(self.stop)
        last = self.naive(steps)
        rise = last - stretches.variables[0, first, None]
        run = self.origins - stretches.ticks[first]
        return last + rise * (self.ticks(steps) - self.origins[:, None]) / run[:, None]

    def forecast(
        self, method: Method, steps: Array, progress: str | None = None
    ) -> Array:
        """Refit on every fold and return the ``(fold, step)`` forecasts."""
        ticks = self.ticks(steps)
        if not method.needs().pooled:
            return self._refit(method, self.rows, self.stop, ticks, progress)

        # Series that learn from each other are all cut at the same time.
        forecasts = np.full(ticks.shape, np.nan)
        origins = self.origins
        step = self.panel.stretches.step
        for origin in track(
            np.unique(origins).tolist(), progress or "", bool(progress)
        ):
            stop = self.panel.stretches.count_until(origin)
            rows = np.flatnonzero(
                self.panel.usable & (stop >= method.needs().min_length)
            )
            ahead = origin + steps * step[rows, None]
            folds = origins == origin
            places = np.searchsorted(rows, self.rows[folds])
            ahead[places] = ticks[folds]
            forecasts[folds] = self._refit(method, rows, stop[rows], ahead)[places]
        return forecasts

    def _first(self, stop: Array) -> Array:
        return (stop - (self.max_train or stop)).clip(0)

    def _refit(
        self,
        method: Method,
        rows: Array,
        stop: Array,
        ticks: Array,
        progress: str | None = None,
    ) -> Array:
        past = self.panel.cut(rows, self._first(stop), stop, until=ticks.max(axis=1))
        fits = method.fit_batches(method.needs().batches(past, progress))
        return predict_panel(past, fits, ticks).values[..., 0]
