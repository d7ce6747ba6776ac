"""The lag parameters that forecasters with drivers share."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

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

    def _lags_of(self, sequence: str) -> Any:
        def lags(model: DrivenModel) -> dict[Any, Array]:
            found = model.sequences[sequence].lags
            return {name: found[:, [i]] for i, name in enumerate(model.names)}

        return self._fitted.table(lags, int, self._target_columns())

    def _target_columns(self) -> Array:
        """Return the positions of the columns of y that have a model of their own."""
        return np.arange(len(self._fitted.panel.table.columns))

    @property
    def lag_scores_(self) -> pd.DataFrame:
        """Each lag's score, lower being better, with the other drivers at their best.

        It is the mean relative error under least squares, and minus the log evidence
        otherwise. Rows are ``([series,] driver, lag)``.
        """
        panel, models = self._fitted.panel, self._fitted.models
        table = pd.concat(
            [cast(DrivenModel, m).lag_table() for m in models]
        ).sort_index(level=0, sort_remaining=False)
        series = table.index.get_level_values(0)
        kept = np.isin(series // panel.n_ids, self._target_columns())
        table, series = table[kept].droplevel(0), series[kept]
        if panel.n_ids * len(self._target_columns()) == 1:
            return table
        keys = panel.keys().to_flat_index()[series].rename("series")
        return table.set_index(keys, append=True).reorder_levels([2, 0, 1])
