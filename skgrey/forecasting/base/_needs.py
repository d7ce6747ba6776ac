"""What a forecaster asks of its data, and of whoever refits it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from skgrey._optional import track
from skgrey._typing import Array
from skgrey.forecasting.base._bounds import Domain
from skgrey.panel import Batch, Panel, Source, Table, check_pairs, check_spacing

#: What several methods ask together is the last of these that any of them asks.
_SPACINGS = None, "actual", "auto", "fill"


@dataclass(frozen=True)
class Needs:
    #: The observations without which it cannot be fitted.
    min_length: int = 1
    #: Those that are enough even if lagged drivers start with y.
    min_train: int = 1
    #: About how many numbers it works on per point.
    footprint: int = 1
    #: The seasonal period, if the user has given one.
    period: int | None = None
    domain: Domain = field(default_factory=Domain)
    #: Its columns are the bounds of intervals.
    paired: bool = False
    #: It sees all the columns of an id at once.
    joint: bool = False
    #: One series' forecast depends on the other series.
    pooled: bool = False
    #: It cannot forecast its drivers, so a held-out forecast takes them as known.
    known_drivers: bool = False
    #: Whether it fills gaps, uses the actual times, or chooses; see ``_SPACINGS``.
    spacing: str | None = None

    @classmethod
    def points(cls, minimum: int, **others: object) -> "Needs":
        return cls(minimum, minimum, **others)  # type: ignore[arg-type]

    @classmethod
    def of_all(cls, needs: Iterable["Needs"]) -> "Needs":
        return reduce(cls.together_with, needs, cls())

    def together_with(self, other: "Needs") -> "Needs":
        return Needs(
            min_length=max(self.min_length, other.min_length),
            min_train=max(self.min_train, other.min_train),
            footprint=max(self.footprint, other.footprint),
            period=self.period or other.period,
            domain=self.domain.within(other.domain),
            paired=self.paired or other.paired,
            joint=self.joint or other.joint,
            pooled=self.pooled or other.pooled,
            known_drivers=self.known_drivers or other.known_drivers,
            spacing=max(self.spacing, other.spacing, key=_SPACINGS.index),
        )

    def panel(self, table: Table, drivers: Table | None, strict: bool) -> Panel:
        """Check the data against these needs, and return its series."""
        if self.paired:
            table = check_pairs(table, "y", strict)
            drivers = drivers and check_pairs(drivers, "X", strict)
        table = self.domain.admit(table, strict)
        panel = Panel.of(Source(table, drivers, strict), self.paired, self.joint)
        check_spacing(panel, self.actual_times(panel), self.spacing == "actual")
        return panel

    def actual_times(self, panel: Panel) -> Array:
        """Mark the rows that are fitted at their actual times."""
        # Drivers are aligned with y step by step.
        has_drivers = self.known_drivers and panel.source.drivers is not None
        if self.spacing == "actual" and has_drivers:
            raise ValueError('spacing="actual" takes no drivers. Leave out it or X.')
        if self.spacing == "auto" and not has_drivers:
            return panel.uneven
        return np.full(len(panel), self.spacing == "actual")

    def batches(self, panel: Panel, progress: str | None = None) -> Iterator[Batch]:
        """Gather a panel's batches as they are asked for, under an optional bar."""
        actual = self.actual_times(panel)
        groups = [
            *panel.groups(
                panel.usable & ~actual, panel.stretches.length, self.footprint
            ),
            *panel.groups(
                panel.usable & actual, panel.stretches.counts, self.footprint
            ),
        ]
        for rows in track(groups, progress or "", bool(progress)):
            if actual[rows[0]]:
                yield Batch.at_actual_times(panel, rows)
            else:
                yield Batch.gather(panel, rows, self.period)
