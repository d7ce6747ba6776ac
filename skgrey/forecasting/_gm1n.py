"""GM(1,N) and GMC(1,N)."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.equations import Convolved, Driven, Lagged, LogScale, Stable, is_degenerate
from skgrey.forecasting._docs import document
from skgrey.forecasting._driven import BaseDrivenForecaster
from skgrey.forecasting._driven_model import DrivenModel
from skgrey.forecasting._model import Model
from skgrey.kernels.arrays import NOISE, hold, join
from skgrey.panel import Batch


class GM1NModel(DrivenModel):
    """The textbook fit, and the stable one for the rows that need it."""

    def __init__(self, batch: Batch, owner: "GM1N", equation: Driven) -> None:
        X, y = batch.panel.drivers, batch.values
        super().__init__(batch, owner, [] if X is None else X.columns.tolist())
        self._find_unfitted(np.array([own[0] for own in self.options], dtype=int))
        self.scale = scale = LogScale(y, self.history)
        self.stable = Lagged(
            Stable(scale.slopes),
            scale.target(y),
            scale.drivers(self.history),
            self.lead,
            self.options,
        )
        self.textbook = Lagged(
            equation, y, self.history, self.lead, self.options, same_rows=True
        )
        self.sequences = {
            "target": self.textbook
            if owner.estimation == "least_squares"
            else self.stable
        }
        self.is_stable = np.full(len(y), owner.estimation == "stable")
        self.repaired = self.outfitted = np.zeros(len(y), dtype=bool)
        if owner.estimation == "auto":
            self.textbook = replace(
                self.textbook, same_rows=False, chosen=self.stable.lags
            )
            self.repaired = self._degenerate() & ~self.unfitted
            if any(len(own) > 1 for own in self.options):
                self.outfitted = self._outfitted() & ~self.repaired & ~self.unfitted
            self.is_stable = self.repaired | self.outfitted

    def _degenerate(self) -> Array:
        # The drivers' next values are unknown, so their last ones stand in.
        drivers = hold(join(self.history, self.history[..., -1:]))
        coef, y = self.textbook.coef, self.batch.values
        degenerate = is_degenerate(y, self.textbook.path(drivers))
        if not self.names:
            return degenerate
        n_rows = y.shape[1] - 1 - self.textbook.first[:, 0, 0]
        unstable = coef["a"][:, 0, 0] <= 0  # |phi| >= 1
        return degenerate | unstable | (n_rows < len(coef))

    def _outfitted(self) -> Array:
        """Tell where the model that chose the lags leaves under half the error."""
        paths = self._stable_path(self.history), self.textbook.path(self.history)
        stable, textbook = (
            np.abs(path - self.batch.values).sum(axis=1) for path in paths
        )
        return 2 * stable + NOISE * np.abs(self.batch.values).sum(axis=1) < textbook

    def _stable_path(self, drivers: Array) -> Array:
        return self.scale.restore(self.stable.path(self.scale.drivers(drivers)))

    def _path(self, drivers: Array) -> Array:
        if not self.is_stable.any():
            return self.textbook.path(drivers)
        stable = self._stable_path(drivers)
        if self.is_stable.all():
            return stable
        return np.where(self.is_stable[:, None], stable, self.textbook.path(drivers))

    def _shortest_lags(self) -> Array:
        return self.sequences["target"].lags

    def notes(self) -> dict[str, Array]:
        return super().notes() | {
            "stabilised": self.repaired,
            "outfitted": self.outfitted,
        }

    def coefficients(self) -> dict[str, Array]:
        coef: dict[str, Array] = {}
        for fit, rows in (
            (self.textbook, ~self.is_stable),
            (self.stable, self.is_stable),
        ):
            if rows.any():
                for name, value in self.named(fit).items():
                    coef[name] = np.where(rows[:, None], value, coef.get(name, np.nan))
        return coef

    def equations(self, row: int) -> list[str]:
        if not self.is_stable[row]:
            return [self.formula(self.textbook, row)]
        own, others = (flags[row, :, 0] for flags in self.scale.logged)
        return [self.formula(self.stable, row, logged=(own[0], others))]


@document
class GM1N(BaseDrivenForecaster):
    """GM(1,N), for a target that follows its drivers, at once or after a lag.

    Least squares fits ``x(k) + a z(k) = sum b_i X_i(k - lag_i)``, where capitals are
    accumulations. Without X it is GM(1,1), with a warning.

    Parameters
    ----------
    lags : int, "auto", or a list or dict of these, default=0
        One for all drivers, or one each. Drivers left out of a dict get 0.
    %(lags)s
    estimation : {"auto", "least_squares", "stable"}, default="auto"
        "auto" gives the textbook's numbers unless they are unstable or degenerate;
        then it warns and uses the stable model of :class:`LagIntervalGM1N`. The other
        two always use one of them. Least squares searches lags by mean relative error
        on common rows; the others by the stable model's evidence. After a search,
        "auto" also keeps the stable model if it has under half the textbook's error.
    response : {"recursion", "approximate"}, default="recursion"
        Iterate the regression, or use the textbook's approximate time response.
    %(output)s

    Examples
    --------
    >>> import pandas as pd
    >>> from skgrey import GM1N
    >>> y = pd.Series([100, 104, 109, 115, 120, 126], index=range(2013, 2019))
    >>> X = pd.DataFrame({"x": [50, 53, 55, 58, 61, 64, 67]}, index=range(2013, 2020))
    >>> model = GM1N().fit(y, X.loc[:2018])
    >>> model.coef_.round(3).to_dict()
    {'a': 2.04, 'b[x]': 4.027}
    >>> model.predict(fh=[1], X=X.loc[2019:]).round(3).to_dict()
    {2019: 132.304}
    """

    _rules = BaseDrivenForecaster._rules | {
        "estimation": ("auto", "least_squares", "stable")
    }

    def __init__(
        self,
        lags: Any = 0,
        *,
        max_lag: int = 5,
        driver_forecaster: Any = None,
        estimation: str = "auto",
        response: str = "recursion",
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.lags, self.max_lag, self.driver_forecaster = (
            lags,
            max_lag,
            driver_forecaster,
        )
        self.estimation, self.response = estimation, response
        self.nonnegative, self.errors = nonnegative, errors
        super().__init__()

    def _fit_model(self, batch: Batch) -> Model:
        return GM1NModel(batch, self, Driven(self.response))

    @property
    def lags_(self) -> pd.Series | pd.DataFrame:
        """The lag of each driver; in a panel, one row per series."""
        return self._lags_of("target")

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"lags": "auto", "max_lag": 2, "estimation": "stable"}]


@document
class GMC1N(GM1N):
    """GMC(1,N), Tien's grey model with a constant and a convolution integral.

    Least squares fits ``x(k) + a z(k) = sum b_i z_i(k - lag_i) + u``. The response
    solves the differential equation exactly, with the drivers' accumulations joined
    by straight lines. Without X it is GM(1,1), with a warning.

    Parameters
    ----------
    lags : int, "auto", or a list or dict of these, default=0
        As in :class:`GM1N`.
    %(lags)s
    estimation : {"auto", "least_squares", "stable"}, default="auto"
        As in :class:`GM1N`.
    %(output)s

    Examples
    --------
    >>> from skgrey import GMC1N
    >>> y, x = [40, 60, 72, 95, 104, 103, 124], [20, 32, 30, 45, 38, 41, 55]
    >>> GMC1N().fit(y, x).predict(fh=[1], X=[50]).round()
    array([133.])
    """

    def __init__(
        self,
        lags: Any = 0,
        *,
        max_lag: int = 5,
        driver_forecaster: Any = None,
        estimation: str = "auto",
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        super().__init__(
            lags,
            max_lag=max_lag,
            driver_forecaster=driver_forecaster,
            estimation=estimation,
            nonnegative=nonnegative,
            errors=errors,
        )

    def _fit_model(self, batch: Batch) -> Model:
        return GM1NModel(batch, self, Convolved())
