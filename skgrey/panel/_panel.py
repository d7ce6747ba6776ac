"""Evenly spaced series, each with its own start, step and end."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.arrays import chunks, interpolate
from skgrey.limits import MAX_LENGTH, MAX_SPARSITY
from skgrey.panel._batch import Batch
from skgrey.panel._reading import read_table
from skgrey.panel._table import Table
from skgrey.panel._values import plain


class Panel:
    """One series per id and column of a table, stored end to end.

    Series are numbered column by column. Blanks at a series' ends are dropped and
    inner gaps are interpolated. Without ``strict``, a series that cannot be used is
    marked in ``usable`` instead of raising.
    """

    def __init__(self, table: Table, drivers: Table | None = None, strict: bool = True):
        self.table, self.strict = table, strict
        self.driver_series = drivers and Panel(drivers, strict=False)
        self.drivers = self.driver_series.completed() if self.driver_series else None
        n_columns, self.n_ids = len(table.columns), len(table.counts)
        self.usable = np.ones(n_columns * self.n_ids, dtype=bool)
        self._aligned: tuple[Table, Array] | None = None

        values, counts = table.values.ravel(), np.tile(table.counts, n_columns)
        ticks = np.tile(table.ticks, n_columns) if n_columns > 1 else table.ticks
        self.n_observed = counts
        if not np.isfinite(values).all():
            offsets = counts.cumsum() - counts
            self.usable = ~np.logical_or.reduceat(np.isinf(values), offsets)
            keep = ~np.isnan(values)
            self.n_observed = np.add.reduceat(keep, offsets, dtype=int)
            # A blank series keeps its last row, to label its blank forecast.
            keep[(offsets + counts - 1)[self.n_observed == 0]] = True
            values, ticks, counts = values[keep], ticks[keep], self.n_observed.clip(1)

        self.offsets = counts.cumsum() - counts
        self.start = ticks[self.offsets].astype(np.int64)
        span = ticks[self.offsets + counts - 1] - self.start
        self.step = np.ones_like(span)
        if (span != counts - 1).any():
            gaps = np.diff(ticks, append=0)
            gaps[self.offsets + counts - 1] = 0
            self.step = np.gcd.reduceat(gaps, self.offsets, dtype=np.int64).clip(1)
        self.length = span // self.step + 1
        self._check_lengths(ticks, counts)

        self.values, self.filled = values, np.zeros(len(values), dtype=bool)
        if (self.length != counts).any():
            self._fill_gaps(ticks, counts)

    def _check_lengths(self, ticks: Array, counts: Array) -> None:
        def sparse(series: int) -> str:
            own = ticks[self.offsets[series] :][: counts[series]]
            before, after = self.table.axis.labels(own[np.diff(own).argmax() :][:2])
            return (
                f"has {counts[series]} values over "
                f"{self.length[series]:,} time steps; the "
                f"widest gap is between {before} and {after}. "
                "Correct any mistyped time, or resample to an even spacing."
            )

        self.reject(self.length > MAX_SPARSITY * counts, sparse)
        self.reject(
            self.length > MAX_LENGTH,
            lambda series: (
                f"has {self.length[series]:,} points, above the limit of "
                f"{MAX_LENGTH:,}. Keep its recent part, or aggregate it."
            ),
        )

    def _fill_gaps(self, ticks: Array, counts: Array) -> None:
        series = np.arange(len(counts)).repeat(counts)
        keep = self.usable[series]
        series = series[keep]
        stored = self.length * self.usable
        self.offsets = stored.cumsum() - stored
        cells = (
            self.offsets[series]
            + (ticks[keep] - self.start[series]) // self.step[series]
        )
        values = np.full(stored.sum(), np.nan)
        values[cells] = self.values[keep]
        self.values, self.filled = interpolate(values), np.isnan(values)

    def completed(self) -> Table:
        """Return the table with its gaps filled."""
        if not self.filled.any():
            return self.table
        history = self.history([(batch, batch.values) for batch in self.batches()])
        return self.table.merge(read_table(history, "X", axis=self.table.axis), "X")

    def reject(self, faulty: Array, describe: Callable[[int], str]) -> None:
        """Raise for the first faulty series, or mark all of them unusable."""
        if self.strict and faulty.any():
            series, n_more = int(faulty.argmax()), int(faulty.sum()) - 1
            raise ValueError(self.fault(series, describe(series), n_more))
        self.usable &= ~faulty

    def fault(self, series: int, message: str, n_more: int = 0) -> str:
        """Word an error about one series."""
        text = f"{self.name(series)} {message}"
        if n_more:
            text += f" So it is with {n_more:,} more series."
        if len(self) > 1:
            text += ' With errors="nan" the other series are forecast all the same.'
        return text

    def __len__(self) -> int:
        return len(self.usable)

    @property
    def end(self) -> Array:
        return self.start + (self.length - 1) * self.step

    def ticks(self, positions: Array, series: Array | slice = slice(None)) -> Array:
        """Return the ticks of ``(series, time)`` positions."""
        return self.start[series, None] + positions * self.step[series, None]

    @property
    def has_gaps(self) -> Array:
        return self.usable & (self.n_observed < self.length)

    def repairs(self) -> dict[str, tuple[Array, Callable[[int], str]]]:
        """Return, by phrase key, the series concerned and a list of their times."""
        text = self.table.axis.text
        repairs: dict[str, tuple[Array, Callable[[int], str]]] = {
            "unusable": (~self.usable, str),
            "filled": (self.has_gaps, lambda series: text(self.gaps(series))),
        }
        if (drivers := self.driver_series) and drivers.has_gaps.any():
            gappy = drivers.has_gaps.reshape(-1, drivers.n_ids)
            owners = self.numbers_in(drivers.table)[np.arange(len(self)) % self.n_ids]

            def times(series: int) -> str:
                own = (
                    np.flatnonzero(gappy[:, owners[series]]) * drivers.n_ids
                    + owners[series]
                )
                return text(np.unique(np.concatenate([drivers.gaps(k) for k in own])))

            repairs["drivers_filled"] = (
                gappy[:, owners].any(axis=0) & (owners >= 0),
                times,
            )
        return repairs

    def gaps(self, series: int) -> Array:
        """Return the ticks at which a series was interpolated."""
        filled = self.filled[self.offsets[series] :][: self.length[series]]
        return self.start[series] + np.flatnonzero(filled) * self.step[series]

    def numbers_in(self, table: Table) -> Array:
        """Match ids with another table's, once for all batches."""
        aligned = self._aligned
        if aligned is None or aligned[0] is not table:
            aligned = self._aligned = table, table.numbers_of(self.table)
        return aligned[1]

    @staticmethod
    def group(length: Array, footprint: int) -> list[Array]:
        """Group stretches by length, in chunks that suit the cache.

        ``footprint`` is how many numbers the forecaster works on per point.
        """
        order = np.argsort(length, kind="stable")
        groups = []
        for group in np.split(order, np.flatnonzero(np.diff(length[order])) + 1):
            n = int(length[group[0]]) if len(group) else 0
            # Loops over time need many rows per pass, even if these miss the cache.
            row_size = max(min(n, 32), n // 32) * footprint
            groups += [group[part] for part in chunks(len(group), row_size)]
        return groups

    def batch(
        self, series: Array, first: Array, length: int, space: Array | None = None
    ) -> Batch:
        """Copy stretches of series into Fortran order, within ``space`` if given."""
        size, starts = len(series) * length, self.offsets[series] + first
        values = (np.empty(size) if space is None else space[:size]).reshape(length, -1)
        if (np.diff(starts) == length).all():  # side by side, so nothing to gather
            values[:] = self.values[starts[0] :][:size].reshape(-1, length).T
        else:
            values[:] = self.values.take(starts + np.arange(length)[:, None])
        return Batch(self, series, first, values.T)

    def batches(self, footprint: int = 1) -> list[Batch]:
        """Cut the usable series, whole, into batches."""
        usable, batches = np.flatnonzero(self.usable), []
        # One large block of memory is much cheaper to obtain than many small ones.
        space = np.empty(len(self.values))
        for rows in self.group(self.length[usable], footprint):
            series = usable[rows]
            batches.append(
                self.batch(series, np.zeros_like(series), self.length[series[0]], space)
            )
            space = space[batches[-1].values.size :]
        return batches

    def keys(self) -> pd.Index:
        """Label the series by id, by column, or by both."""
        ids, columns = self.table.ids, self.table.columns
        if ids is None:
            return columns
        if len(columns) == 1:
            return ids if ids.nlevels > 1 else ids.get_level_values(0)
        owners = np.tile(np.arange(self.n_ids), len(columns))
        levels = [ids.get_level_values(i)[owners] for i in range(ids.nlevels)]
        variables = columns.to_flat_index().repeat(self.n_ids).rename("variable")
        return pd.MultiIndex.from_arrays([*levels, variables])

    def find(self, label: Any) -> Array:
        """Return the numbers of the series under a label, which may be partial."""
        keys = self.keys()
        if isinstance(keys, pd.MultiIndex):
            parts = label if isinstance(label, tuple) else (label,)
            found = np.all(
                [
                    keys.get_level_values(i) == part
                    for i, part in enumerate(parts[: keys.nlevels])
                ],
                axis=0,
            )
        else:
            found = keys.isin([label])
        if not found.any():
            raise ValueError(
                f"y has no series {label!r}. Its first is {self.key(0)!r}."
            )
        return np.flatnonzero(found)

    def key(self, series: int) -> Any:
        return plain(self.keys()[series])

    def name(self, series: int) -> str:
        return f"Series {self.key(series)!r}" if len(self) > 1 else "y"

    def frame(self, ticks: Array, values: Array, columns: pd.Index) -> pd.DataFrame:
        """Label ``(series, time, k)`` values; each column of y gets k columns."""
        n_columns, (_, n_times, k) = len(self.table.columns), values.shape
        ticks = ticks.reshape(n_columns, -1)
        if (ticks[1:] != ticks[0]).any():
            series = np.arange(len(self)).repeat(n_times)
            return self._scatter(series, ticks.ravel(), values.reshape(-1, k), columns)
        index = self.table.index(np.arange(self.n_ids).repeat(n_times), ticks[0])
        cells = values.reshape(n_columns, -1, k).swapaxes(0, 1)
        return pd.DataFrame(cells.reshape(len(index), -1), index, columns, copy=False)

    def history(self, parts: list[tuple[Batch, Array]]) -> pd.DataFrame:
        """Label one ``(row, time)`` array for each batch."""
        series = np.concatenate([b.series.repeat(b.length) for b, _ in parts])
        ticks = np.concatenate([b.ticks(0, b.length).ravel() for b, _ in parts])
        values = np.concatenate([values.ravel() for _, values in parts])
        return self._scatter(series, ticks, values[:, None], self.table.columns)

    def _scatter(
        self, series: Array, ticks: Array, values: Array, columns: pd.Index
    ) -> pd.DataFrame:
        """Label single points. A column is blank at times that only others have."""
        codes, level = pd.factorize(ticks, sort=True)
        rows, keys = pd.factorize(series % self.n_ids * len(level) + codes, sort=True)
        cells = np.full((len(keys), len(self.table.columns), values.shape[1]), np.nan)
        cells[rows, series // self.n_ids] = values
        index = self.table.index(keys // len(level), level[keys % len(level)])
        return pd.DataFrame(cells.reshape(len(index), -1), index, columns, copy=False)
