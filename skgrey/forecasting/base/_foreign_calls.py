"""Calling another package's forecaster: for each series, or for all at once."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd
from sktime.forecasting.base import BaseForecaster, ForecastingHorizon

from skgrey._typing import Array
from skgrey.forecasting.base._driver_values import DriverValues
from skgrey.forecasting.base._foreign_traits import forecasts_drivers
from skgrey.panel import Batch, Table, series_name

#: What a forecaster is asked for beside its forecasts: quantiles, at these levels.
Levels = tuple[float, ...] | None


class Frames:
    """The rows of a batch as pandas objects. Steps count from the end of the sample."""

    def __init__(self, batch: Batch, forecaster: BaseForecaster) -> None:
        self.batch = batch
        self.drivers = None
        if batch.source.drivers and forecaster.get_tag("capability:exogenous"):
            self.drivers = DriverValues(batch)
        is_fold = batch.panel.drivers_until is not None
        self._hides_future = is_fold and forecasts_drivers(forecaster)

    def y(self) -> list[pd.Series]:
        positions = np.arange(self.batch.length)
        return [
            pd.Series(values, self._index(row, positions))
            for row, values in enumerate(self.batch.values)
        ]

    def history(self) -> Sequence[pd.DataFrame | None]:
        """Return each row's drivers over the sample."""
        return self._drivers_at(np.arange(self.batch.length), None)

    def drivers_for(
        self, steps: Array, X: Table | None
    ) -> Sequence[pd.DataFrame | None]:
        """Return each row's drivers for a prediction."""
        if self._hides_future:
            return [None] * len(self.batch)
        return self._drivers_at(steps + self.batch.length - 1, X)

    def _drivers_at(
        self, positions: Array, X: Table | None
    ) -> Sequence[pd.DataFrame | None]:
        if self.drivers is None:
            return [None] * len(self.batch)
        values = self.drivers.extended(positions[-1] + 1 - self.batch.length, X)
        return [
            pd.DataFrame(own.T, self._index(row, positions), self.drivers.columns)
            for row, own in enumerate(values[..., positions])
        ]

    def _index(self, row: int, positions: Array) -> pd.Index:
        begin = int(positions[0])
        end = int(positions[-1]) + 1
        # Starting one early keeps the frequency of a single date.
        labels = self.batch.labels(row, begin - 1, end)[1:]
        stretches = self.batch.panel.stretches
        step = stretches.step[self.batch.rows[row]]
        if step == 1 or isinstance(labels, pd.DatetimeIndex):
            return labels
        # sktime takes integers and periods to be one step apart.
        first = stretches.start[self.batch.rows[row]] // step
        return pd.RangeIndex(first + begin, first + end)


class Call:
    """One fit, which is put off if the forecaster must know its horizon."""

    def __init__(
        self,
        forecaster: BaseForecaster,
        y: pd.Series | pd.DataFrame,
        X: pd.DataFrame | None,
    ) -> None:
        self._forecaster = forecaster
        self._data = y, X
        self.fitted = None
        if not forecaster.get_tag("requires-fh-in-fit"):
            self.fitted = forecaster.clone().fit(y, X=X)

    def predict(
        self, steps: Array, X: pd.DataFrame | None, levels: Levels
    ) -> pd.Series | pd.DataFrame | None:
        """Return None if drivers are missing."""
        if X is not None and X.isna().any(axis=None):
            return None
        fh = ForecastingHorizon(steps)
        fitted = self.fitted
        if fitted is None:
            fitted = self._forecaster.clone().fit(*self._data, fh=fh)
        if levels is None:
            return fitted.predict(fh, X=X)
        return fitted.predict_quantiles(fh, X=X, alpha=list(levels))


class Separately:
    """A fit for each row of one batch."""

    def __init__(self, forecaster: BaseForecaster, frames: Frames) -> None:
        data = zip(frames.y(), frames.history(), strict=True)
        self.calls = [Call(forecaster, y, X) for y, X in data]

    def ask(
        self, frames: Frames, steps: Array, X: Table | None, levels: Levels
    ) -> Array:
        """Return the ``(row, step, level)`` predictions."""
        answers = _blanks(frames.batch, steps, levels)
        for row, drivers in enumerate(frames.drivers_for(steps, X)):
            answer = self.calls[row].predict(steps, drivers, levels)
            if answer is not None:
                answers[row] = answer.to_numpy(float).reshape(len(steps), -1)
        return answers


class Together:
    """One fit to the rows of several batches, laid out again as the user's table."""

    def __init__(self, forecaster: BaseForecaster, all_frames: list[Frames]) -> None:
        _check_aligned([frames.batch for frames in all_frames], forecaster)
        self._all_frames = all_frames
        self._table = all_frames[0].batch.source.table
        by_column: dict[int, dict[int, pd.Series]] = {}
        for frames in all_frames:
            for series, y in zip(frames.batch.series, frames.y(), strict=True):
                column, owner = divmod(series, len(self._table.counts))
                by_column.setdefault(column, {})[owner] = y
        self._columns = sorted(by_column)
        stacked = [self._stack(by_column[column]) for column in self._columns]
        y = pd.concat(stacked, axis=1, sort=True)
        y.columns = self._table.columns[self._columns]
        X = self._drivers([frames.history() for frames in all_frames])
        self._call = Call(forecaster, y, X)
        #: The latest question and its answer, since every batch asks it in turn.
        self._latest: tuple[object, pd.Series | pd.DataFrame | None] = None, None

    def ask(
        self, frames: Frames, steps: Array, X: Table | None, levels: Levels
    ) -> Array:
        """Return the ``(row, step, level)`` predictions for one of the batches."""
        answers = _blanks(frames.batch, steps, levels)
        # Fitted values can be asked for only where every series has begun.
        shared = steps[steps > -min(own.batch.length for own in self._all_frames)]
        answer = self._answer(shared, X, levels)
        if answer is None:
            return answers
        for row, series in enumerate(frames.batch.series):
            column, owner = divmod(series, len(self._table.counts))
            own = answer if self._table.ids is None else answer.loc[self._id(owner)]
            values = own.to_numpy(float).reshape(len(shared), len(self._columns), -1)
            answers[row, -len(shared) :] = values[:, self._columns.index(column)]
        return answers

    def _answer(
        self, steps: Array, X: Table | None, levels: Levels
    ) -> pd.Series | pd.DataFrame | None:
        question = steps.tolist(), X, levels
        asked, answer = self._latest
        if question != asked:
            drivers = self._drivers([f.drivers_for(steps, X) for f in self._all_frames])
            answer = self._call.predict(steps, drivers, levels)
            answer = None if answer is None else answer.sort_index()
            self._latest = question, answer
        return answer

    def _drivers(
        self, by_batch: list[Sequence[pd.DataFrame | None]]
    ) -> pd.DataFrame | None:
        """Give each id the drivers of its longest series, as batches rise in length."""
        by_owner: dict[int, pd.DataFrame | None] = {}
        for frames, tables in zip(self._all_frames, by_batch, strict=True):
            owners = frames.batch.series % len(self._table.counts)
            by_owner |= dict(zip(owners, tables, strict=True))
        return None if by_batch[0][0] is None else self._stack(by_owner)

    def _stack(self, by_owner: dict[int, pd.Series | pd.DataFrame]) -> pd.DataFrame:
        ids = self._table.ids
        if ids is None:
            return by_owner[0]
        owners = list(by_owner)
        keys = ids[owners] if ids.nlevels > 1 else ids[owners].get_level_values(0)
        return pd.concat(by_owner.values(), keys=keys).sort_index()

    def _id(self, owner: int) -> Hashable:
        assert self._table.ids is not None
        labels = self._table.ids[owner]
        return labels if len(labels) > 1 else labels[0]


def _blanks(batch: Batch, steps: Array, levels: Levels) -> Array:
    return np.full((len(batch), len(steps), len(levels) if levels else 1), np.nan)


def _check_aligned(batches: list[Batch], forecaster: BaseForecaster) -> None:
    """Refuse series that sktime would forecast from different times as if from one."""
    panel = batches[0].panel
    rows = np.concatenate([batch.rows for batch in batches])
    ends = panel.stretches.end[rows]
    steps = panel.stretches.step[rows]
    name = type(forecaster).__name__
    if len(np.unique(panel.series[rows])) < len(rows):
        raise ValueError(
            f"{name} fits all series at once, so it cannot serve as this part of a "
            "model. Use one that fits each series alone."
        )
    odd = (ends < ends.max()) | (steps > steps.min())
    if odd.any():
        table = panel.source.table
        raise ValueError(
            f"{series_name(table, panel.series[rows[odd.argmax()]])} does not reach "
            f"{table.axis.text(ends.max(keepdims=True))} in the same steps as the "
            f"others, and {name} fits all series at once. Fill it in or leave it out."
        )
