"""The drivers of a batch: those that are known, and those that must be forecast."""

from dataclasses import replace

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.forecasting.base._batch_fit import Remark
from skgrey.forecasting.base._method import Method
from skgrey.forecasting.base._prediction import predict_panel
from skgrey.kernels.gaps import fill_gaps
from skgrey.limits import MAX_SPARSITY
from skgrey.panel import Batch, Source, Table


class DriverValues:
    """Values as ``(row, column of X, time)``, from ``lead`` steps before the sample.

    With a ``forecaster``, whatever follows a driver's last value is forecast, and a
    fold sees none of the values after its origin.
    """

    def __init__(
        self, batch: Batch, lead: int = 0, forecaster: Method | None = None
    ) -> None:
        self.batch = batch
        self.lead = lead
        self.forecaster = forecaster
        drivers = batch.source.drivers
        self.columns = pd.Index([]) if drivers is None else drivers.columns
        self.remarks: list[Remark] = []
        self._known = self._read_known()
        self._width = lead + batch.length
        given = self._given(0, None)
        self._in_history = ~np.isnan(given)
        #: The values over the sample.
        self.history = self._completed(given)

    @property
    def observed(self) -> Array:
        """Marks the values of the history that were given, not filled or forecast."""
        given = self._lookup(self.batch.source.drivers, -self.lead, self.batch.length)
        return ~np.isnan(given)

    def extended(self, n_steps: int, X: Table | None) -> Array:
        """Return the history and ``n_steps`` more; NaN where a value is missing."""
        if n_steps <= 0:
            return self.history
        values = self._given(n_steps, X)
        # The fit rests on the history as it was then, forecast values included.
        past = values[..., : self._width]
        np.copyto(past, self.history, where=self._in_history)
        values = self._completed(values)
        np.copyto(past, self.history, where=~np.isnan(self.history))
        return values

    def filled(self, values: Array) -> Array:
        """Fill the blanks between each driver's known values."""
        periods = self.batch.periods.repeat(len(self.columns))
        by_driver = values.reshape(len(periods), -1)
        return fill_gaps(by_driver, periods).reshape(values.shape)

    def _read_known(self) -> Array:
        """Read the drivers given to fit around the sample, and fill their gaps."""
        drivers = self.batch.source.drivers
        if not self.batch.source.drivers_may_have_gaps:
            return self._lookup(drivers, -self.lead, self.batch.length)
        begin = -self.lead - MAX_SPARSITY
        cells = self._lookup(drivers, begin, self.batch.length + 2 * MAX_SPARSITY)
        filled = self.filled(cells)
        gaps = np.logical_or.reduce(np.isnan(cells) & ~np.isnan(filled), axis=1)
        self.remarks.append(
            Remark("drivers_filled", gaps[:, MAX_SPARSITY:], -self.lead)
        )
        return filled[..., MAX_SPARSITY:]

    def _given(self, n_steps: int, X: Table | None) -> Array:
        if not n_steps:
            return self._known[..., : self._width].copy()
        end = self.batch.length + n_steps
        values = self._lookup(X or self.batch.source.drivers, -self.lead, end)
        known = self._known[..., : values.shape[-1]]
        overlap = values[..., : known.shape[-1]]
        np.copyto(overlap, known, where=np.isnan(overlap))
        return values

    def _lookup(self, table: Table | None, begin: int, end: int) -> Array:
        batch = self.batch
        if table is None:
            return np.empty((len(batch), 0, end - begin))
        cells = batch.lookup(table, batch.source.driver_owners, begin, end)
        until = batch.panel.drivers_until
        if until is None:
            return cells
        last = batch.panel.stretches.end if self.forecaster else until
        unknown = batch.ticks(begin, end) > last[batch.rows, None]
        return np.where(unknown[:, None], np.nan, cells)

    def _completed(self, values: Array) -> Array:
        if self.forecaster is not None:
            for column in values.swapaxes(0, 1):
                self._forecast_blanks(column, self.forecaster)
        return values

    def _forecast_blanks(self, values: Array, forecaster: Method) -> None:
        """Forecast one driver's blanks, in place, from its first unbroken run."""
        blank = np.isnan(values)
        begun = np.logical_or.accumulate(~blank, axis=1)
        broken = np.logical_or.accumulate(begun & blank, axis=1)
        if not broken.any():
            return
        needs = forecaster.needs()
        panel = self.batch.to_panel(np.where(broken, np.nan, values), -self.lead)
        # These rows are drivers: they have none themselves, and are not y's bounds.
        table = panel.source.table
        unnamed = replace(table, columns=pd.RangeIndex(len(table.columns)))
        source = Source(unnamed, None, strict=False)
        long_enough = panel.stretches.counts >= needs.min_length
        panel = replace(panel, source=source, usable=long_enough)
        first = int(broken.any(axis=0).argmax())
        ticks = self.batch.ticks(first - self.lead, values.shape[1] - self.lead)
        fits = forecaster.fit_batches(needs.batches(panel))
        forecast = predict_panel(panel, fits, ticks).values[..., 0]
        np.copyto(values[:, first:], forecast, where=(broken & blank)[:, first:])
