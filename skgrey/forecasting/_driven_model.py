"""A model with drivers: their alignment, their future values and its equation."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.equations import MIN_ROWS, Convolved, Lagged, Stable
from skgrey.forecasting._foreign import native
from skgrey.forecasting._model import Model, fill_in
from skgrey.panel import Batch, Table

if TYPE_CHECKING:
    from skgrey.forecasting._driven import BaseDrivenForecaster


class DrivenModel(Model):
    """Holds the drivers as ``(row, column of X, time)``, from ``lead`` steps early."""

    #: The fits that the forecast rests on.
    sequences: dict[str, Lagged]

    def __init__(
        self, batch: Batch, owner: "BaseDrivenForecaster", names: list[Any]
    ) -> None:
        super().__init__(batch, owner.nonnegative)
        self.names, self.options = names, owner._lag_options(names)
        self.lead = max((own[-1] for own in self.options), default=0)
        self.filler = (
            owner.driver_forecaster and native(owner.driver_forecaster).clone()
        )
        self.history = self._lookup(batch.panel.drivers, -self.lead, batch.length)

    def _lookup(self, X: Table | None, begin: int, end: int) -> Array:
        if X is None:
            return np.empty((len(self.batch.values), 0, end - begin))
        return self.batch.lookup(X, begin, end)

    def _path(self, drivers: Array) -> Array:
        """Return the fit, and forecasts as far as the drivers reach."""
        raise NotImplementedError

    def _shortest_lags(self) -> Array:
        """Return, for each column of X, the least lag at which it is used."""
        raise NotImplementedError

    def _fitted(self) -> Array:
        return np.where(self.unfitted[:, None], np.nan, self._path(self.history))

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        forecast = self._path(self._extended(n_steps, X))[:, -n_steps:]
        return np.where(self.unfitted[:, None], np.nan, forecast)

    def _extended(self, n_steps: int, X: Table | None) -> Array:
        drivers = self._lookup(X, -self.lead, self.batch.length + n_steps)
        known = self.history.shape[-1]
        # The fit rests on the history as it was then.
        drivers[..., :known] = np.where(
            np.isnan(self.history), drivers[..., :known], self.history
        )
        if self.filler:
            for column in range(drivers.shape[1]):
                self._fill(drivers[:, column])
        return drivers

    def _fill(self, values: Array) -> None:
        """Forecast one driver's blanks from its unbroken run of values."""
        known, length = np.isfinite(values), values.shape[1]
        begin = known.argmax(axis=1)
        end = (np.cumsum(~known, axis=1) <= begin[:, None]).sum(axis=1)
        wanted = (end < length) & (end - begin >= self.filler._min_length())
        for a, b in np.unique(np.c_[begin, end][wanted], axis=0):
            rows = np.flatnonzero((begin == a) & (end == b))
            series, first = (
                self.batch.series[rows],
                self.batch.first[rows] + a - self.lead,
            )
            run = replace(
                self.batch, series=series, first=first, values=values[rows, a:b]
            )
            forecast = self.filler._fit_models([run])[0].forecast(length - b, None)
            values[rows, b:] = np.where(known[rows, b:], values[rows, b:], forecast)

    def _missing(self, drivers: Array, lags: Array) -> Array:
        """Mark the blanks that the given lags reach, from each driver's first value."""
        blank, time = np.isnan(drivers), np.arange(drivers.shape[-1])
        begun = (
            time
            >= np.where(blank.all(axis=-1), self.lead, blank.argmin(axis=-1))[..., None]
        )
        return blank & begun & (time < drivers.shape[-1] - lags[..., None])

    def _find_unfitted(self, lags: Array) -> None:
        """Flag rows whose drivers, at the shortest lags tried, do not cover them."""
        self.tried = lags
        begin = np.isfinite(self.history).argmax(axis=-1) - self.lead
        self.late: Array = np.asarray((begin > 0).any(axis=1))
        self.short: Array = (begin + lags).max(
            axis=1, initial=0
        ) > self.batch.length - MIN_ROWS
        self.unfitted: Array = self.short | np.asarray(
            self._missing(self.history, lags).any(axis=(1, 2))
        )

    def notes(self) -> dict[str, Array]:
        return {
            "unfitted": self.unfitted,
            "late_drivers": self.late & ~self.unfitted,
            "no_drivers": np.full(len(self.late), not self.names),
        }

    def explain(self, row: int, n_steps: int, X: Table | None) -> str | None:
        if self.short[row]:
            return (
                f"has fewer than {MIN_ROWS} times at "
                "which every lagged driver is known. "
                "Give X earlier history, or shorten the lags."
            )
        if self.unfitted[row]:
            missing, remedy = (
                self._missing(self.history, self.tried)[row],
                "Add these rows to X, labelled like y.",
            )
        else:
            missing = self._missing(self._extended(n_steps, X), self._shortest_lags())[
                row
            ]
            remedy = (
                "Pass them to predict in X, or set driver_forecaster to forecast them."
            )
        if X is None or not missing.any():
            return None
        ticks = self.batch.row(row).ticks(-self.lead, missing.shape[1] - self.lead)[0]
        listed = [
            f"{name!r} for {X.axis.text(ticks[times], most=12)}"
            for name, times in zip(X.columns, missing, strict=True)
            if times.any()
        ]
        return f"is missing the driver values of {'; '.join(listed[:6])}. {remedy}"

    def errors(self) -> tuple[Array, Array] | None:
        # Forecast drivers explain nothing that the target's own past does not.
        return (
            (self.batch.values, self.fitted())
            if self.names and not self.filler
            else None
        )

    def warmup(self) -> Array:
        return np.max([fit.first[:, 0, 0] for fit in self.sequences.values()], axis=0)

    def named(self, fit: Lagged) -> dict[str, Array]:
        """Return a fit's coefficients, with the drivers' names for their numbers."""
        names = {
            f"{k}{i}": f"{k}[{name}]" for i, name in enumerate(self.names) for k in "bg"
        }
        return {names.get(key, key): value[:, 0] for key, value in fit.coef.items()}

    def formula(
        self, fit: Lagged, row: int, target: str = "x", logged: Any = None
    ) -> str:
        """Write out one row's fitted equation; drivers are numbered from 1."""

        def term(name: str, lag: int, log: bool = False) -> str:
            return f"{'ln ' * bool(log)}{name}(k{f'-{lag}' if lag else ''})"

        own, others = logged or (False, [False] * len(self.names))
        drivers = [
            (i, lag, log)
            for i, (lag, log) in enumerate(zip(fit.lags[row], others, strict=True))
        ]
        if isinstance(fit.equation, Stable):
            left, terms = (
                term(target, 0, own),
                ["{c}", f"{{phi}} {term(target, 1, own)}"],
            )
            terms += [
                f"{{{key}{i}}} {term(f'{target}{i + 1}', lag + back, log)}"
                for i, lag, log in drivers
                for back, key in enumerate("bg")
                if key == "b" or fit.coef[f"g{i}"][row, 0, 0]
            ]
        else:
            letter = "z" if isinstance(fit.equation, Convolved) else target.upper()
            left = f"{target}(k) + {{a}} z(k)"
            terms = [
                f"{{b{i}}} {term(f'{letter}{i + 1}', lag)}" for i, lag, _ in drivers
            ]
            terms += ["{u}"] * ("u" in fit.coef)
        return fill_in(
            f"{left} = {' + '.join(terms)}",
            {k: v[:, 0] for k, v in fit.coef.items()},
            row,
        )

    def lag_table(self) -> pd.DataFrame:
        """Return the lag scores by series number, with a column per sequence."""
        drivers = pd.Index(self.names, tupleize_cols=False)
        levels = self.batch.series, drivers, range(self.lead + 1)
        index = pd.MultiIndex.from_product(levels, names=["series", "driver", "lag"])
        with np.errstate(all="ignore"):
            scores = {
                name: fit.lag_scores().ravel() for name, fit in self.sequences.items()
            }
        return pd.DataFrame(scores, index).dropna(how="all")

    def working(self, row: int) -> dict[str, pd.DataFrame]:
        if not self.names:
            return {}
        lags = {f"{name}_lag": fit.lags[row] for name, fit in self.sequences.items()}
        numbers = {"number": np.arange(1, len(self.names) + 1)}
        tables = {
            "lags": pd.DataFrame(
                numbers | lags, pd.Index(self.names, name="driver", tupleize_cols=False)
            )
        }
        if any(len(own) > 1 for own in self.options):
            stable = isinstance(next(iter(self.sequences.values())).equation, Stable)
            scores = self.lag_table()
            own = scores.index.get_level_values("series") == self.batch.series[row]
            tables["lag_evidence" if stable else "lag_errors"] = scores[own].droplevel(
                0
            )
        return tables
