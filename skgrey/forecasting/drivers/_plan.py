"""The parameters that say how drivers are used."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole, check
from skgrey.equations import MIN_ROWS
from skgrey.forecasting.base import Method, Needs, native
from skgrey.limits import MAX_DRIVERS, MAX_LAG


@dataclass(frozen=True, eq=False)
class DriverPlan:
    lags: Any
    max_lag: int
    driver_forecaster: object

    def check(self) -> None:
        check("max_lag", self.max_lag, Whole(0, MAX_LAG))
        for lag in self._listed():
            check("each of lags", lag, Whole(0, MAX_LAG), "auto")
        if self.driver_forecaster is not None:
            native(self.driver_forecaster).check_params()

    def forecaster(self) -> Method | None:
        """Return a copy of the drivers' forecaster, safe from later changes."""
        if self.driver_forecaster is None:
            return None
        return native(self.driver_forecaster).clone()

    def needs(self) -> Needs:
        longest = max((lag for lag in self._listed() if lag != "auto"), default=0)
        known = self.driver_forecaster is None
        for_drivers = Needs() if known else native(self.driver_forecaster).needs()
        return Needs(
            min_length=MIN_ROWS,
            min_train=max(MIN_ROWS + longest, for_drivers.min_train),
            footprint=2 if "auto" in self._listed() else 1,
            pooled=for_drivers.pooled,
            known_drivers=known,
        )

    def options(self, names: list[Hashable]) -> list[range]:
        """Return the lags to try for each driver."""
        check_count(len(names))
        return [
            range(self.max_lag + 1) if lag == "auto" else range(lag, lag + 1)
            for lag in (self._for_each(names) if names else [])
        ]

    def _for_each(self, names: list[Hashable]) -> list[Any]:
        if isinstance(self.lags, Mapping | pd.Series):
            unknown = [name for name in dict(self.lags) if name not in names]
            if unknown:
                raise ValueError(f"lags names {unknown}, but the drivers are {names}.")
            return [self.lags.get(name, 0) for name in names]
        lags = self._listed()
        if np.ndim(self.lags) == 0:
            return lags * len(names)
        if len(lags) != len(names):
            raise ValueError(
                f"lags lists {len(lags)} lags for the {len(names)} drivers {names}."
            )
        return lags

    def _listed(self) -> list[Any]:
        lags = self.lags.values() if isinstance(self.lags, Mapping) else self.lags
        several = isinstance(lags, Iterable) and not isinstance(lags, str)
        return list(lags) if several else [lags]


def check_count(n_drivers: int) -> None:
    if n_drivers > MAX_DRIVERS:
        raise ValueError(
            f"X has {n_drivers} drivers; the limit is {MAX_DRIVERS}. Select some with "
            "grey_relational_grade."
        )
