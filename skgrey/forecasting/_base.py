"""The sktime interface that every skgrey forecaster shares."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sktime.forecasting.base import BaseForecaster, ForecastingHorizon

from skgrey._checks import check, check_params, probabilities, unchanged_on_error
from skgrey._optional import track
from skgrey._typing import Array
from skgrey.forecasting._horizon import horizon_ticks, positions_of, read_horizon
from skgrey.forecasting._method import Method
from skgrey.forecasting._model import Model
from skgrey.forecasting._result import Result
from skgrey.forecasting._rolling import one_step
from skgrey.forecasting._summary import Reporter
from skgrey.kernels.intervals import central_levels
from skgrey.panel import (
    Container,
    Panel,
    Table,
    read_data,
    read_more,
    read_table,
    to_frame,
)
from skgrey.reports import Summary

_PANDAS_TYPES = ["pd.Series", "pd.DataFrame", "pd-multiindex", "pd_multiindex_hier"]


class BasePanelForecaster(Method, BaseForecaster):
    """Time axes, panels, horizons, updates and labels for all our forecasters.

    The public methods replace sktime's instead of calling them. Its input checks
    refuse what users type (text years, newest first), accept what they should not
    (gaps, duplicates, infinity) and cost more than fitting a large panel. Each method
    stores its results last, so a failed call leaves the forecaster as it was.
    """

    _tags = {
        "authors": "skgrey developers",
        "maintainers": "skgrey developers",
        "y_inner_mtype": _PANDAS_TYPES,
        "X_inner_mtype": _PANDAS_TYPES[1:],
        "capability:multivariate": True,
        "capability:exogenous": False,
        "capability:categorical_in_X": False,
        "capability:non_contiguous_X": False,
        "capability:missing_values": True,
        "capability:insample": True,
        "capability:pred_int": True,
        "capability:pred_int:insample": False,
        "capability:update": True,
        "requires-fh-in-fit": False,
        "X-y-must-have-same-index": False,
    }

    errors: str
    _fh: ForecastingHorizon | None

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
        self._check_params()
        panel = self._panel_of(
            *read_data(y, X, self._uses_drivers(), self.errors == "raise")
        )
        horizon = None if fh is None else read_horizon(fh, panel)
        result = self._fit_panel(panel)
        self.reset()
        self._fh = horizon
        return self._store(result, panel, Container(y))

    def update(self, y: Any, X: Any = None, update_params: bool = True) -> Self:
        """Add newer or revised observations and, by default, refit on all of them.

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
        return self._update(y, X, update_params)

    def _update(self, y: Any, X: Any = None, update_params: bool = True) -> Self:
        panel = self._panel_of(
            self._extend(self._panel.table, y, "y"), self._drivers(X)
        )
        if not update_params and len(panel) != len(self._panel):
            raise ValueError("y has series not seen in fit. Use update_params=True.")
        result = self._fit_panel(panel) if update_params else self._result
        return self._store(result, panel, self._container)

    def predict(self, fh: Any = None, X: Any = None) -> Any:
        """Return forecasts and, for times in the sample, fitted values.

        Parameters
        ----------
        fh : int, list or ForecastingHorizon, optional
            Steps after each series' own last observation, or absolute times. A
            single number h means the steps 1 to h.
        X : Series, DataFrame or array, optional
            Future drivers, aligned by label and column name.

        Returns
        -------
        The same kind of container as y.
        """
        forecast = self._frame(fh, X)
        return self._container.restore(forecast)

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
        return self._predict_quantiles(fh, X, [0.05, 0.95] if alpha is None else alpha)

    def _predict_quantiles(self, fh: Any, X: Any, alpha: Any) -> pd.DataFrame:
        levels = probabilities("alpha", alpha)
        return self._frame(fh, X, levels, [levels])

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
        levels = central_levels(shares)
        return self._frame(fh, X, levels, [shares, ["lower", "upper"]])

    def predict_residuals(self, y: Any = None, X: Any = None) -> Any:
        """Return actual values minus fits or forecasts; by default for the sample."""
        self.check_is_fitted()
        if y is None:
            return self._over_time(lambda model: model.batch.values - model.fitted())
        actual = read_table(to_frame(y, "y"), "y", axis=self._panel.table.axis)
        return Container(y).restore(self._result.residuals(actual, self._drivers(X)))

    def predict_one_step(self) -> pd.Series | pd.DataFrame:
        """Predict each time in the sample from a refit on the times before it.

        Unlike fitted values, these never see the value that they predict.

        Returns
        -------
        Series or DataFrame
            Labelled like y, and NaN where the past is too short to fit.
        """
        self.check_is_fitted()
        return self._container.pandas(one_step(self, self._panel))

    def fit_predict(
        self, y: Any, X: Any = None, fh: Any = None, X_pred: Any = None
    ) -> Any:
        """Fit, then predict with the future drivers ``X_pred``."""
        return self.fit(y, X, fh).predict(X=X_pred)

    def update_predict_single(
        self, y: Any = None, fh: Any = None, X: Any = None, update_params: bool = True
    ) -> Any:
        """Update, then predict from the new last time."""
        self.check_is_fitted()
        with unchanged_on_error(self):
            return self.update(y, X, update_params).predict(fh)

    def update_predict(self, y: Any, cv: Any = None, *args: Any, **kwargs: Any) -> Any:
        """Update and predict over the windows of ``cv``, as in sktime."""
        self.check_is_fitted()
        first = next(iter(cv.split_series(y)))[0] if cv is not None else y[:1]
        if len(first) and first.index.get_level_values(-1).max() < self.cutoff[0]:
            raise ValueError(
                f"The first window ends before {self.cutoff[0]}, so the model has seen "
                "what it would predict. Pass newer data only, or use skgrey.backtest."
            )
        return super().update_predict(y, cv, *args, **kwargs)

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
        _, ticks, positions = self._locate(fh, future=True)
        (share,) = probabilities("coverage", coverage)
        drivers = self._drivers(X)
        reporter = Reporter(
            self, self._result, ticks, positions, drivers, share, language
        )
        return reporter.summary(series)

    @property
    def fitted_values_(self) -> pd.Series | pd.DataFrame:
        """The fit to the training data, labelled like y. It is not a forecast."""
        return self._over_time(lambda model: model.fitted())

    @property
    def coef_(self) -> pd.Series | pd.DataFrame:
        """The coefficients by name; in a panel, one row per series."""
        return self._fitted.table(lambda model: model.coefficients())

    @property
    def _fitted(self) -> Result:
        self.check_is_fitted()
        return self._result

    def _uses_drivers(self) -> bool:
        return bool(self.get_tag("capability:exogenous"))

    def _check_params(self) -> None:
        shared = {"errors": ("raise", "nan"), "nonnegative": (True, False)}
        check_params(self, shared | self._rules)
        for part in self._parts():
            part._check_params()

    def _panel_of(self, table: Table, drivers: Table | None) -> Panel:
        return Panel(self._tidy(table), drivers, self.errors == "raise")

    def _fit_panel(self, panel: Panel) -> Result:
        self._reject_short(panel, self._min_length(), type(self).__name__)
        batches = panel.batches(self._footprint())
        with np.errstate(all="ignore"):
            shown = track(
                batches, type(self).__name__, self.get_config().get("progress", False)
            )
            result = Result(panel, self._fit_models(shown))
        result.check()
        return result

    def _store(self, result: Result, panel: Panel, container: Container) -> Self:
        self._result, self._panel, self._container = result, panel, container
        table, latest = panel.table, int(panel.end.argmax())
        # Taken from two labels, the cutoff keeps the frequency that sktime needs.
        last_two = panel.end[latest] - panel.step[latest] * np.array([1, 0])
        # What sktime's own methods and wrappers read:
        self._cutoff = table.axis.labels(last_two).rename(table.time_name)[1:]
        self._y_metadata = {"feature_names": table.columns.to_flat_index()}
        self._is_vectorized, self._is_fitted = False, True
        if self.get_config()["remember_data"]:
            self._y = container.pandas(table.to_frame())
            self._X = panel.drivers and panel.drivers.to_frame()
        return self

    def _view(self, part: "BasePanelForecaster", models: list[Model]) -> Any:
        """Present the models of a part as a fitted forecaster of its own."""
        return part.clone()._store(
            Result(self._result.panel, models), self._panel, self._container
        )

    def _drivers(self, X: Any) -> Table | None:
        known = self._panel.drivers
        return known and self._extend(known, X, "X")

    def _extend(self, known: Table, data: Any, name: str) -> Table:
        newer = read_more(data, name, known, self._panel.table, self._panel.strict)
        return known.merge(newer, name) if newer else known

    def _locate(self, fh: Any, future: bool) -> tuple[ForecastingHorizon, Array, Array]:
        """Return the horizon, and its ticks and positions in each series."""
        panel = self._fitted.panel
        horizon = self.fh if fh is None else read_horizon(fh, self._panel)
        ticks = horizon_ticks(horizon, panel, self._panel.end)
        positions = positions_of(ticks, panel, horizon)
        if future and (positions[:, 0] < panel.length)[panel.usable].any():
            raise NotImplementedError(
                f"{type(self).__name__} can not perform in-sample prediction of "
                "intervals. Ask for times after the last observation."
            )
        return horizon, ticks, positions

    def _frame(
        self,
        fh: Any,
        X: Any,
        levels: Array | None = None,
        labels: list[Any] | None = None,
    ) -> pd.DataFrame:
        horizon, ticks, positions = self._locate(fh, future=levels is not None)
        values = self._result.predict(positions, self._drivers(X), levels)
        columns = self._panel.table.columns
        if labels:
            columns = pd.MultiIndex.from_product([columns.to_flat_index(), *labels])
        self._fh = horizon
        return self._panel.frame(ticks, values, columns)

    def _over_time(self, get: Any) -> pd.Series | pd.DataFrame:
        history = self._fitted.history(get)
        return self._container.pandas(history)
