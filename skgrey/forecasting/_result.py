"""The models of a whole panel, and their labelled output."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.exceptions import warn
from skgrey.forecasting._model import Model
from skgrey.limits import MAX_CELLS, MAX_HORIZON, MAX_MAGNITUDE
from skgrey.panel import Panel, Table
from skgrey.reports import phrase


@dataclass(frozen=True, eq=False)
class Result:
    """A panel, and a model for each batch of its usable series."""

    panel: Panel
    models: list[Model]

    def predict(
        self,
        positions: Array,
        X: Table | None,
        levels: Array | None = None,
        quiet: bool = False,
    ) -> Array:
        """Return fits, forecasts or quantiles at ``(series, time)`` positions.

        The result has a third axis for the levels, of length 1 without them. With
        ``quiet``, a missing forecast is NaN and nothing more.
        """
        steps = (positions.max(axis=1) + 1 - self.panel.length).clip(0)
        width = 1 if levels is None else len(levels)
        if steps.max() > MAX_HORIZON or steps.max() * len(steps) * width > MAX_CELLS:
            raise ValueError(
                f"fh reaches {steps.max():,} steps ahead for {len(steps):,} series. "
                f"The limits are {MAX_HORIZON:,} steps and {MAX_CELLS:,} values in all."
            )
        values = np.full((*positions.shape, width), np.nan)
        for model in self.models:
            series = model.batch.series
            values[series] = _values_at(model, positions[series], X, levels)

        # Beyond this size a curve is about to overflow, and means nothing.
        failed = ~(np.abs(values) < MAX_MAGNITUDE**2)
        if failed.any():
            values[failed] = np.nan
            failed &= (positions >= 0)[..., None]
            self._report_failures(
                failed.any(axis=(1, 2)) & self.panel.usable & (not quiet), steps, X
            )
        return values

    def residuals(self, actual: Table, X: Table | None) -> pd.DataFrame:
        """Subtract the fits or forecasts from each cell of a table."""
        panel, own = self.panel, self.panel.table
        owners = own.numbers_of(actual)[actual.owners]
        one_each = len(own.columns) == len(actual.columns) == 1
        columns = (
            np.zeros(1, int) if one_each else own.columns.get_indexer(actual.columns)
        )
        if min(owners.min(), columns.min()) < 0:
            raise ValueError(
                "y has ids or columns that were not seen in fit. Drop them."
            )
        series = columns[:, None] * panel.n_ids + owners
        position, between = np.divmod(
            actual.ticks - panel.start[series], panel.step[series]
        )
        position[(between != 0) | np.isnan(actual.values)] = -1
        slot = np.arange(len(owners)) - np.searchsorted(actual.owners, actual.owners)
        positions = np.full((len(panel), actual.counts.max()), -1)
        positions[series, slot] = position
        predicted = self.predict(positions, X)[series, slot, 0]
        return replace(actual, values=actual.values - predicted).to_frame()

    def _report_failures(self, failed: Array, steps: Array, X: Table | None) -> None:
        if not failed.any():
            return
        series = int(failed.argmax())
        model, row = self.locate(series)
        reason = model.explain(row, steps[series], X) or (
            "has a fit or forecast that is not finite. Ask for a shorter horizon, or "
            "use the default settings, which repair degenerate solutions."
        )
        if self.panel.strict:
            raise ValueError(self.panel.fault(series, reason, failed.sum() - 1))
        warn(f"{failed.sum():,} series get NaN. {self.panel.name(series)} {reason}")

    def locate(self, series: int) -> tuple[Model, int]:
        for model in self.models:
            if len(rows := np.flatnonzero(model.batch.series == series)):
                return model, int(rows[0])
        raise ValueError(f"{self.panel.name(series)} could not be fitted.")

    def notes(self) -> dict[str, Array]:
        """Mark the series that needed each repair."""
        notes = {key: marked for key, (marked, _) in self.panel.repairs().items()}
        for model in self.models:
            for key, rows in model.notes().items():
                if key not in notes:
                    notes[key] = np.zeros(len(self.panel), bool)
                notes[key][model.batch.series] = rows
        return {key: marked for key, marked in notes.items() if marked.any()}

    def describe(self, note: str, series: int, language: str = "en") -> str:
        repair = self.panel.repairs().get(note)
        return phrase(note, language).format(times=repair and repair[1](series))

    def check(self) -> None:
        """Refuse series that could not be fitted, and give one warning of repairs."""
        notes, panel = self.notes(), self.panel
        if panel.strict and "unfitted" in notes:
            self._report_failures(
                notes["unfitted"], np.zeros(len(panel), int), panel.drivers
            )
        sentences = []
        for key, marked in notes.items():
            first, who = int(marked.argmax()), ""
            if len(panel) > 1:
                who = (
                    f"{marked.sum():,} of {len(marked):,} "
                    f"series, first {panel.key(first)!r}: "
                )
            sentences.append(who + self.describe(key, first))
        if sentences:
            warn("\n".join(sentences))

    def stack(self, get: Callable[[Any], Array]) -> Array:
        """Gather a ``(row, ...)`` array from each model into ``(series, ...)``."""
        parts = [get(model) for model in self.models]
        stacked = np.full((len(self.panel), *parts[0].shape[1:]), np.nan)
        for model, part in zip(self.models, parts, strict=True):
            stacked[model.batch.series] = part
        return stacked

    def array(self, get: Callable[[Any], Array]) -> Array:
        """Stack, without the series axis if there is only one series."""
        stacked = self.stack(get)
        return stacked[0] if len(stacked) == 1 else stacked

    def table(
        self,
        get: Callable[[Any], dict[Any, Array]],
        dtype: Any = float,
        columns: Any = None,
    ) -> Any:
        """Gather named ``(row, 1)`` values: a Series for one series, else a frame.

        ``columns`` keeps the series of those columns of y only.
        """
        parts = [
            pd.DataFrame(
                {k: v[:, 0] for k, v in get(model).items()}, model.batch.series
            )
            for model in self.models
        ]
        table = (
            pd.concat(parts).reindex(range(len(self.panel))).set_axis(self.panel.keys())
        )
        table = table.astype(dtype if self.panel.usable.all() else float)
        if columns is not None:
            table = table[np.isin(np.arange(len(table)) // self.panel.n_ids, columns)]
        return table.iloc[0].rename(None) if len(table) == 1 else table

    def value(self, get: Callable[[Any], Array]) -> Any:
        """Gather one ``(row, 1)`` value: a number for one series, else a Series."""
        values = self.stack(get)[:, 0]
        return (
            float(values[0])
            if len(values) == 1
            else pd.Series(values, self.panel.keys())
        )

    def history(self, get: Callable[[Any], Array]) -> pd.DataFrame:
        """Gather ``(row, time)`` values, labelled like y."""
        with np.errstate(all="ignore"):
            return self.panel.history(
                [(model.batch, get(model)) for model in self.models]
            )


@np.errstate(all="ignore")
def _values_at(
    model: Model, positions: Array, X: Table | None, levels: Array | None
) -> Array:
    n, low = model.batch.length, positions.min()
    n_steps = int(positions.max()) + 1 - n
    parts = [model.fitted()[..., None]] if low < n else []
    if n_steps > 0 and levels is not None:
        parts.append(model.quantiles(n_steps, X, levels))
    elif n_steps > 0:
        parts.append(model.forecast(n_steps, X)[..., None])
    path, cells = (
        (np.hstack(parts), positions) if low < n else (parts[0], positions - n)
    )
    if low >= 0 and (cells == cells[0]).all():
        return path[:, cells[0]]
    values = np.take_along_axis(path, cells.clip(0)[..., None], axis=1)
    return np.where(positions[..., None] < 0, np.nan, values)
