"""The public methods of every forecaster, which tidy the input and call sktime's."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from sktime.split import ExpandingWindowSplitter

from skgrey._checks import check, on_trial, probabilities, unchanged_on_error
from skgrey.exceptions import GreyWarning
from skgrey.forecasting.base._folds import Folds
from skgrey.forecasting.base._hooks import HookedForecaster
from skgrey.forecasting.base._horizon import read_horizon
from skgrey.forecasting.base._packing import (
    check_unused,
    is_long,
    pack,
    pack_drivers,
    unpack,
)
from skgrey.forecasting.base._panel_fit import PanelFit, Points
from skgrey.forecasting.base._pipelines import follow
from skgrey.forecasting.base._residuals import residuals
from skgrey.forecasting.base._results import Results
from skgrey.panel import (
    Container,
    Table,
    read_data,
    read_more,
    read_table,
    to_frame,
    warn_of_blank_codes,
)
from skgrey.reports import Summary, summarise


class BasePanelForecaster(HookedForecaster):
    """The methods that every skgrey forecaster has.

    They read data as users type it, hand it to sktime's methods of the same name, and
    answer in the kind of container that y came in. A failed call changes nothing.
    """

    def fit(self, y: Any, X: Any = None, fh: Any = None) -> Self:
        """Fit a model to each series of y.

        Parameters
        ----------
        y : Series, DataFrame, list or array
            Time is the index, or its last level in a panel. Each column and id is a
            series of its own.
        X : Series, DataFrame or array, optional
            Drivers, aligned with y by label. They may start earlier and end later.
            Forecasters without drivers ignore them.
        fh : int, list or ForecastingHorizon, optional
            The horizon to use when ``predict`` is given none.

        Returns
        -------
        self
        """
        self.check_params()
        uses_drivers = self.get_tag("capability:exogenous")
        table, drivers = read_data(y, X, uses_drivers, self.errors == "raise")
        horizon = read_horizon(fh, table)
        with unchanged_on_error(self):
            super().fit(
                pack(table, is_long(table)), pack_drivers(drivers, table), horizon
            )
            self._container = Container(y)
        return self

    def update(self, y: Any, X: Any = None, update_params: bool = True) -> Self:
        """Add newer or revised observations and, by default, refit on all of them.

        Older data that changes no value takes the forecaster back to its last time.

        Parameters
        ----------
        y, X
            As in ``fit``. Values without time labels follow the last known ones.
        update_params : bool, default=True
            If False, the old model is kept and followed on from the new last time.

        Returns
        -------
        self
        """
        self.check_is_fitted()
        known = self._history.table
        newer = self._read_more(y, "y", known) or self._history.last_rows()
        drivers = self._packed_drivers(X)
        with unchanged_on_error(self):
            return super().update(pack(newer, is_long(known)), drivers, update_params)

    def predict(self, fh: Any = None, X: Any = None) -> Any:
        """Return forecasts and, for times in the sample, fitted values.

        Parameters
        ----------
        fh : int, list or ForecastingHorizon, optional
            Steps after each id's last time, blank or not, or the times themselves. A
            single number h means the steps 1 to h.
        X : Series, DataFrame or array, optional
            Future drivers, aligned by label and column name.

        Returns
        -------
        The same kind of container as y.
        """
        forecast = unpack(self._ask(super().predict, fh, X), "y")
        return self._container.restore(forecast.to_frame())

    def predict_quantiles(
        self, fh: Any = None, X: Any = None, alpha: Any = None
    ) -> pd.DataFrame:
        """Return quantiles of the future values.

        Parameters
        ----------
        fh, X
            As in ``predict``, for times after the sample.
        alpha : float or list of float, default=[0.05, 0.95]
            Probabilities between 0 and 1.

        Returns
        -------
        DataFrame
            Columns are (variable, alpha).
        """
        levels = probabilities("alpha", [0.05, 0.95] if alpha is None else alpha)
        return self._ask(super().predict_quantiles, fh, X, levels.tolist())

    def predict_interval(
        self, fh: Any = None, X: Any = None, coverage: Any = 0.9
    ) -> pd.DataFrame:
        """Return prediction intervals.

        Parameters
        ----------
        fh, X
            As in ``predict``, for times after the sample.
        coverage : float or list of float, default=0.9
            The share of outcomes that should fall within the interval.

        Returns
        -------
        DataFrame
            Columns are (variable, coverage, "lower" or "upper").
        """
        shares = probabilities("coverage", coverage)
        return self._ask(super().predict_interval, fh, X, shares.tolist())

    def predict_var(
        self, fh: Any = None, X: Any = None, cov: bool = False
    ) -> pd.DataFrame:
        """Return the variance of each future value, from the same distribution."""
        return self._ask(super().predict_var, fh, X, cov)

    def predict_proba(
        self, fh: Any = None, X: Any = None, marginal: bool = True
    ) -> Any:
        """Return that distribution as an object of skpro, which must be installed."""
        return self._ask(super().predict_proba, fh, X, marginal)

    def predict_residuals(self, y: Any = None, X: Any = None) -> Any:
        """Return actual values minus fits or forecasts; by default for the sample.

        Values without time labels are those of the stored horizon, if it has as many,
        and otherwise those of the sample.
        """
        if y is None:
            actual = self.panel_fit_.points(lambda fit: fit.batch.actual)
            errors = actual.values - self._panel_fit.fitted_points().values
            return self._over_time(replace(actual, values=errors))
        self.check_is_fitted()
        container = Container(y)
        outcomes = self._read_outcomes(y, container)
        found = residuals(self._panel_fit, outcomes, self._read_drivers(X))
        return container.restore(found.to_frame())

    def predict_one_step(self) -> pd.Series | pd.DataFrame:
        """Predict each time in the sample from a refit on the times before it.

        Unlike fitted values, these never see the value that they predict. Drivers are
        forecast if there is a ``driver_forecaster``, and otherwise taken as known.

        Returns
        -------
        Series or DataFrame
            Labelled like y, and NaN where the past is too short or ends in a blank.
        """
        step = np.ones(1, dtype=int)
        folds = Folds.rolling(self.panel_fit_.panel, self.needs().min_train, step)
        forecasts = folds.forecast(self, step)[:, 0]
        sample = self._panel_fit.points(lambda fit: fit.batch.values)
        found = Points(sample.table, folds.rows, folds.ticks(step)[:, 0], forecasts)
        return self._over_time(replace(sample, values=found.at(sample)))

    def fit_predict(
        self, y: Any, X: Any = None, fh: Any = None, X_pred: Any = None
    ) -> Any:
        """Fit, then predict with the future drivers ``X_pred``."""
        with unchanged_on_error(self):
            return self.fit(y, X, fh).predict(X=X_pred)

    def update_predict_single(
        self, y: Any = None, fh: Any = None, X: Any = None, update_params: bool = True
    ) -> Any:
        """Update, then predict from the new last time."""
        with unchanged_on_error(self):
            return self.update(y, X, update_params).predict(fh)

    def update_predict(
        self,
        y: Any,
        cv: Any = None,
        X: Any = None,
        update_params: bool = True,
        reset_forecaster: bool = True,
    ) -> Any:
        """Update and predict over the windows of ``cv``, as in sktime."""
        self.check_is_fitted()
        newer = (
            self._read_more(y, "y", self._history.table) or self._history.last_rows()
        )
        frame = newer.to_frame()
        data = frame if newer.ids is not None else self._container.pandas(frame)
        cv = cv or ExpandingWindowSplitter(initial_window=1)
        windows = [window for window, _ in cv.split(data) if len(window)]
        first_end = newer.ticks[windows[0]].max() if windows else np.inf
        if not update_params and first_end < self._history.origins.min():
            raise ValueError(
                f"The first window ends before {self.cutoff[0]}, so the model has seen "
                "what it would predict. Pass newer data only, or update_params=True."
            )
        with on_trial(self):
            self.update(None, X, update_params=False)
            self._container = Container(data)  # sktime joins the forecasts as pandas
            forecasts = super().update_predict(data, cv, None, update_params)
        if windows and not reset_forecaster:
            self.update(data.iloc[np.unique(np.concatenate(windows))], X, update_params)
        return forecasts

    def results(self, fh: Any = 1, X: Any = None) -> Results:
        """Return the typed results from which summaries and figures are made."""
        panel_fit = self.panel_fit_
        horizon = read_horizon(fh, self._history.table) or self.fh
        ticks = self._ticks(horizon)
        by_series = np.tile(ticks, (len(panel_fit.table.columns), 1))
        return Results(self, panel_fit, by_series, self._read_drivers(X))

    def summary(
        self,
        fh: Any = 1,
        X: Any = None,
        language: str = "en",
        series: Any = None,
        coverage: float = 0.95,
    ) -> Summary:
        """Report the fit, its working, the forecast and how far to trust it.

        Parameters
        ----------
        fh : int, list or ForecastingHorizon, default=1
            The times to forecast.
        X : Series, DataFrame or array, optional
            Future drivers.
        language : {"en", "zh"}, default="en"
        series : label, optional
            In a panel, the series whose full working is wanted. Without it, a
            panel gets one row per series.
        coverage : float, default=0.95
            The coverage of the prediction intervals.

        Returns
        -------
        skgrey.reports.Summary
        """
        check("language", language, "en", "zh")
        if isinstance(fh, str) and fh in ("en", "zh"):
            raise ValueError(
                f"The first argument is fh. Write summary(language={fh!r})."
            )
        shares = probabilities("coverage", coverage)[:1]
        return summarise(self.results(fh, X), self.describe(), series, shares, language)

    @property
    def panel_fit_(self) -> PanelFit:
        """The fit of every batch, from which the other fitted attributes are read."""
        self.check_is_fitted()
        return self._panel_fit

    @property
    def fitted_values_(self) -> pd.Series | pd.DataFrame:
        """The fit to the training data, labelled like y. It is not a forecast."""
        return self._over_time(self.panel_fit_.fitted_points())

    @property
    def coef_(self) -> pd.Series | pd.DataFrame:
        """The coefficients by name; in a panel, one row per series."""
        return self.panel_fit_.named(lambda fit: fit.coefficients())

    def __rmul__(self, other: Any) -> Any:
        """Follow a transformer. It may give logarithms, so no floor is guessed."""
        return follow(other, self.clone())

    def _ask(self, method: Callable[..., Any], fh: Any, X: Any, *more: Any) -> Any:
        """Call one of sktime's predicting methods."""
        self.check_is_fitted()
        horizon = read_horizon(fh, self._history.table)
        if self._history.drivers is None:
            check_unused(X, self.get_tag("capability:exogenous"))
        drivers = self._packed_drivers(X)
        with unchanged_on_error(self):
            return method(horizon, drivers, *more)

    def _read_more(self, data: Any, name: str, known: Table | None) -> Table | None:
        if known is None:
            return None
        target = self._history.past()
        newer = read_more(data, name, known, target, self.errors == "raise")
        if newer is not None and name == "X":  # the fit itself remarks on those of y
            warn_of_blank_codes(newer, name)
        return newer

    def _packed_drivers(self, X: Any) -> pd.DataFrame | None:
        newer = self._read_more(X, "X", self._history.drivers)
        return pack_drivers(newer, self._history.table)

    def _read_drivers(self, X: Any) -> Table | None:
        return self._later_drivers(self._read_more(X, "X", self._history.drivers))

    def _read_outcomes(self, y: Any, container: Container) -> Table:
        known = self._history.table
        if container.labelled:
            return read_table(to_frame(y, "y"), "y", axis=known.axis)
        outcomes = read_table(to_frame(y, "y"), "y")
        if self._fh is not None and (outcomes.counts == len(self._fh)).all():
            ticks = self._ticks(self._fh).ravel()
        else:
            ticks = known.ticks[: len(outcomes.ticks)]
        if len(ticks) != len(outcomes.ticks):
            raise ValueError(
                "y has no time labels, and fits neither the stored horizon nor the "
                "sample. Pass it as a Series indexed by time."
            )
        return replace(outcomes, ticks=ticks, axis=known.axis)

    def _over_time(self, points: Points) -> pd.Series | pd.DataFrame:
        return self._container.pandas(points.to_frame())

    def _refitted(self, part: "BasePanelForecaster", table: Table | None = None) -> Any:
        """Present a part as a forecaster of its own, fitted to y or another table."""
        source = self.panel_fit_.panel.source
        history = self._history
        view = part.clone()
        view.set_params(
            **{k: self.errors for k in view.get_params() if k.endswith("errors")}
        )
        y = self._container.restore((table or source.table).to_frame())
        with warnings.catch_warnings(action="ignore", category=GreyWarning):
            view.fit(y, source.drivers and source.drivers.to_frame())
        # An update without refitting may have moved on since.
        later = self._container.pandas(history.last_rows().to_frame())
        return view.update(later, history.drivers and history.drivers.to_frame(), False)
