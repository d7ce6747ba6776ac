"""The lag parameters that forecasters with drivers share."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole, check
from skgrey._typing import Array
from skgrey.equations import MIN_ROWS
from skgrey.forecasting._base import BasePanelForecaster
from skgrey.forecasting._driven_model import DrivenModel
from skgrey.forecasting._foreign import native
from skgrey.limits import MAX_DRIVERS, MAX_LAG


class BaseDrivenForecaster(BasePanelForecaster):
    _tags = {"capability:exogenous": True}
    _rules = {"max_lag": (Whole(0, MAX_LAG),), "response": ("recursion", "approximate")}

    lags: Any
    max_lag: int
    driver_forecaster: Any
    nonnegative: bool

    def _given_lags(self) -> list[Any]:
        lags = self.lags.values() if isinstance(self.lags, Mapping) else self.lags
        return (
            list(lags)
            if isinstance(lags, Iterable) and not isinstance(lags, str)
            else [lags]
        )

    def _check_params(self) -> None:
        super()._check_params()
        for lag in self._given_lags():
            check("each of lags", lag, Whole(0, MAX_LAG), "auto")
        if self.driver_forecaster is not None:
            native(self.driver_forecaster)._check_params()

    def _min_train(self) -> int:
        return MIN_ROWS + max(
            (lag for lag in self._given_lags() if lag != "auto"), default=0
        )

    def _footprint(self) -> int:
        return 2 if "auto" in self._given_lags() else 1

    def _lag_options(self, names: list[Any]) -> list[range]:
        if len(names) > MAX_DRIVERS:
            raise ValueError(
                f"X has {len(names)} drivers; the limit is {MAX_DRIVERS}. Select some "
                "with grey_relational_grade."
            )
        lags = self._given_lags() if names else []
        if names and isinstance(self.lags, Mapping | pd.Series):
            if unknown := [name for name in dict(self.lags) if name not in names]:
                raise ValueError(f"lags names {unknown}, but the drivers are {names}.")
            lags = [self.lags.get(name, 0) for name in names]
        elif np.ndim(self.lags) == 0:
            lags *= len(names)
        if len(lags) != len(names):
            raise ValueError(
                f"lags lists {len(lags)} lags for the {len(names)} drivers {names}."
            )
        return [
            range(self.max_lag + 1) if lag == "auto" else range(lag, lag + 1)
            for lag in lags
        ]

    def _lags_of(self, sequence: str, columns: Any = None) -> Any:
        def lags(model: DrivenModel) -> dict[Any, Array]:
            found = model.sequences[sequence].lags
            return {name: found[:, [i]] for i, name in enumerate(model.names)}

        return self._fitted.table(lags, int, columns)

    @property
    def lag_scores_(self) -> pd.DataFrame:
        """Each lag's score, lower being better, with the other drivers at their best.

        It is the mean relative error under least squares, and minus the log evidence
        otherwise. In a panel, use ``summary(series=...)`` for the other series.
        """
        return self._fitted.models[0].lag_table(0)  # type: ignore[attr-defined]
