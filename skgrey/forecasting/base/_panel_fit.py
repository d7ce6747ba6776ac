"""The fits of a whole panel, and what the user is told about them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array, Coefficients
from skgrey.exceptions import warn
from skgrey.forecasting.base._batch_fit import BatchFit
from skgrey.forecasting.base._method import Method
from skgrey.forecasting.base._prediction import (
    FORECAST,
    Prediction,
    Readout,
    predict_panel,
)
from skgrey.limits import MAX_CELLS, MAX_HORIZON
from skgrey.panel import (
    Panel,
    Table,
    label_points,
    series_key,
    series_keys,
    series_name,
)
from skgrey.reports import warning_text
from skgrey.results import Note, PanelNote


@dataclass(frozen=True, eq=False)
class PanelFit:
    """A panel, and a fit for each batch of its usable series."""

    panel: Panel
    fits: list[BatchFit]

    @classmethod
    @np.errstate(all="ignore")
    def of(
        cls, method: Method, panel: Panel, progress: str | None = None
    ) -> "PanelFit":
        batches = method.needs().batches(panel, progress)
        return cls(panel, list(method.fit_batches(batches)))

    @property
    def table(self) -> Table:
        return self.panel.source.table

    @property
    def any_time(self) -> bool:
        """Whether it is fitted at actual times, and so can forecast between steps."""
        return any(fit.batch.uneven for fit in self.fits)

    def locate(self, series: int) -> tuple[BatchFit, int]:
        """Return the fit that holds a series, and its row there."""
        for fit in self.fits:
            rows = np.flatnonzero(fit.batch.rows == series)
            if len(rows):
                return fit, int(rows[0])
        raise ValueError(f"{series_name(self.table, series)} could not be fitted.")

    def around(self, series: int) -> "PanelFit":
        """Keep only the fits that one series' predictions depend on."""
        wanted = self.panel.source.with_partner(series)
        fits = [fit for fit in self.fits if np.isin(fit.batch.rows, wanted).any()]
        return replace(self, fits=fits)

    def steps_ahead(self, ticks: Array) -> Array:
        """Count the steps from each series' last observation to its ticks."""
        stretches = self.panel.stretches
        steps = (ticks - stretches.end[:, None]) / stretches.step[:, None]
        for batch in (fit.batch for fit in self.fits if fit.batch.uneven):
            steps[batch.rows] = batch.evened.steps_to(ticks[batch.rows])
        return np.where(self.panel.usable[:, None], steps, 1)

    def predict_quietly(
        self, ticks: Array, X: Table | None, readout: Readout = FORECAST
    ) -> Prediction:
        """Predict at ``(series, time)`` ticks, with NaN for whatever fails."""
        steps = self.steps_ahead(ticks)
        if readout.levels is not None and steps.min() <= 0:
            raise NotImplementedError(
                "This forecaster can not perform in-sample prediction of intervals. "
                "Ask for times after the last observation."
            )
        reach = int(steps.max())
        if reach > MAX_HORIZON or reach * len(ticks) * readout.width > MAX_CELLS:
            raise ValueError(
                f"fh reaches {reach:,} steps ahead for {len(ticks):,} series. "
                f"The limits are {MAX_HORIZON:,} steps and {MAX_CELLS:,} values in all."
            )
        return predict_panel(self.panel, self.fits, ticks, X, readout)

    def predict(
        self, ticks: Array, X: Table | None, readout: Readout = FORECAST
    ) -> Array:
        """Return ``(series, time, width)`` values, and tell the user of any trouble."""
        values, noted = self.predict_quietly(ticks, X, readout)
        blank = np.isnan(values)
        if blank.any():
            begun = ticks >= self.panel.stretches.start[:, None]
            failed = (blank.any(axis=2) & begun).any(axis=1) & self.panel.usable
            self._report_failures(
                failed, np.ceil(self.steps_ahead(ticks)).max(axis=1), X
            )
        if noted:
            notes = [self.panel_note(Note(key), rows) for key, rows in noted.items()]
            warn(warning_text(notes, len(self.panel)))
        return values

    def _report_failures(self, failed: Array, steps: Array, X: Table | None) -> None:
        if not failed.any():
            return
        series = int(failed.argmax())
        fit, row = self.locate(series)
        reason = fit.why_blank(row, max(int(steps[series]), 0), X) or (
            "has a fit or forecast that is not finite. Ask for a shorter horizon. If "
            "you set shift or fallback, their defaults replace degenerate solutions."
        )
        if self.panel.source.strict:
            raise self.panel.source.fault(series, reason, failed.sum() - 1)
        name = series_name(self.table, series)
        warn(f"{failed.sum():,} series get NaN. {name} {reason}")

    def announce(self) -> None:
        """Refuse series that could not be fitted, and give one warning of all notes."""
        marks = self._marks()
        if self.panel.source.strict and "unfitted" in marks:
            self._report_failures(marks["unfitted"], np.zeros(len(self.panel)), None)
        if marks:
            warn(warning_text(self.panel_notes(), len(self.panel)))

    def notes(self, series: int) -> list[Note]:
        if not self.panel.usable[series]:
            return [Note("unusable")]
        fit, row = self.locate(series)
        return [own.note(fit.batch, row) for own in fit.remarks() if own.rows[row]]

    def panel_notes(self) -> list[PanelNote]:
        found = []
        for key, marked in self._marks().items():
            notes = self.notes(int(marked.argmax()))
            found += [
                self.panel_note(note, marked) for note in notes if note.key == key
            ]
        return found

    def panel_note(self, note: Note, marked: Array) -> PanelNote:
        first = series_key(self.table, int(marked.argmax()))
        return PanelNote(note, int(marked.sum()), first)

    def _marks(self) -> dict[str, Array]:
        """Mark the series that each kind of note concerns."""
        marks = {} if self.panel.usable.all() else {"unusable": ~self.panel.usable}
        for fit in self.fits:
            for remark in fit.remarks():
                if remark.key not in marks:
                    marks[remark.key] = np.zeros(len(self.panel), dtype=bool)
                marks[remark.key][fit.batch.rows] = remark.rows
        return marks

    @np.errstate(all="ignore")
    def fitted_points(self) -> "Points":
        points = self.points(lambda fit: fit.fitted())
        order = self.panel.source.bound_order
        if order:
            known = self.panel.stretches.end[points.series]
            order.restore(points.values, points.series, points.ticks, known)
        return points

    @np.errstate(all="ignore")
    def points(self, get: Callable[[Any], Array]) -> "Points":
        """Gather a ``(row, time)`` array from each fit."""
        batches = [fit.batch for fit in self.fits]
        series = [batch.rows.repeat(batch.length) for batch in batches]
        ticks = [batch.times.ravel() for batch in batches]
        values = [get(fit).ravel() for fit in self.fits]
        return Points(self.table, *map(np.concatenate, (series, ticks, values)))

    @np.errstate(all="ignore")
    def stack(self, get: Callable[[Any], Array]) -> Array:
        """Gather a ``(row, ...)`` array from each fit into ``(series, ...)``."""
        parts = [get(fit) for fit in self.fits]
        stacked = np.full((len(self.panel), *parts[0].shape[1:]), np.nan)
        for fit, part in zip(self.fits, parts, strict=True):
            stacked[fit.batch.rows] = part
        return stacked

    def array(self, get: Callable[[Any], Array]) -> Array:
        """Stack, without the series axis if there is only one series."""
        stacked = self.stack(get)
        return stacked[0] if len(stacked) == 1 else stacked

    def value(self, get: Callable[[Any], Array]) -> float | pd.Series:
        """Gather one ``(row, 1)`` value: a number for one series, else a Series."""
        values = self.stack(get)[:, 0]
        if len(values) == 1:
            return float(values[0])
        return pd.Series(values, series_keys(self.table))

    @np.errstate(all="ignore")
    def named(
        self,
        get: Callable[[Any], Coefficients],
        dtype: type = float,
        columns: Array | None = None,
    ) -> pd.Series | pd.DataFrame:
        """Gather named ``(row, 1)`` values: a Series for one series, else a frame.

        ``columns`` keeps the series of those columns of y only.
        """
        parts = [
            pd.DataFrame({k: v[:, 0] for k, v in get(fit).items()}, fit.batch.rows)
            for fit in self.fits
        ]
        named = pd.concat(parts).reindex(range(len(self.panel)))
        named = named.set_axis(series_keys(self.table))
        named = named.astype(dtype if self.panel.usable.all() else float)
        if columns is not None:
            named = named[
                np.isin(self.panel.series // self.panel.source.n_ids, columns)
            ]
        return named.iloc[0].rename(None) if len(named) == 1 else named


@dataclass(frozen=True, eq=False)
class Points:
    """Single values, each with its series and its time."""

    table: Table
    series: Array
    ticks: Array
    values: Array

    def at(self, wanted: "Points") -> Array:
        """Return the values at another's points, or NaN where there are none."""
        own = pd.Series(
            self.values, pd.MultiIndex.from_arrays([self.series, self.ticks])
        )
        places = pd.MultiIndex.from_arrays([wanted.series, wanted.ticks])
        return own[~own.index.duplicated()].reindex(places).to_numpy()

    def to_frame(self) -> pd.DataFrame:
        return label_points(self.table, self.series, self.ticks, self.values)
