"""Forecasters as scikit-learn regressors."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import (
    check_consistent_length,
    check_is_fitted,
    validate_data,
)
from sktime.forecasting.base import ForecastingHorizon

from skgrey._checks import unchanged_on_error
from skgrey._typing import Array
from skgrey.exceptions import warn
from skgrey.forecasting import GM11
from skgrey.forecasting._foreign import native
from skgrey.kernels.resampling import TOLERANCE, even_grid, resample
from skgrey.limits import MAX_HORIZON
from skgrey.panel import TimeAxis, parse_times, read_values, time_axis
from skgrey.panel._time import OFF_GRID

_BLANKS_ALLOWED = {"dtype": float, "ensure_all_finite": "allow-nan"}


class ForecasterRegressor(RegressorMixin, BaseEstimator):
    """A forecaster for scikit-learn's pipelines, cross-validation and searches.

    The first column of X is time, as numbers, dates, periods or text such as
    "2013年". The other columns are drivers. Rows may come in any order. Rows with
    the same time are averaged and uneven times are interpolated, with a warning.
    Blank targets and drivers are treated as the forecaster treats them.

    Validate with ``TimeSeriesSplit`` on rows in time order. Shuffled or plain k-fold
    splits train on the future.

    Parameters
    ----------
    forecaster : sktime forecaster, default=GM11()
        It sees the column names of the drivers and of y.

    Attributes
    ----------
    forecaster_ : sktime forecaster
        The fitted clone; one from another package comes wrapped. Its index counts
        steps from 0 unless the times are years, dates or periods on an even grid.
    n_features_in_ : int
    feature_names_in_ : array of str

    Examples
    --------
    >>> from skgrey import ForecasterRegressor, GreyMarkovForecaster
    >>> years = [[2013], [2014], [2015], [2016], [2017], [2018]]
    >>> loss = [48.5, 47.0, 43.6, 41.3, 36.0, 36.75]
    >>> model = ForecasterRegressor(GreyMarkovForecaster()).fit(years, loss)
    >>> model.predict([[2019]]).round(2)
    array([31.63])
    """

    def __init__(self, forecaster: Any = None) -> None:
        self.forecaster = forecaster

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        tags.regressor_tags.poor_score = True  # the checks' first column is not a time
        return tags

    def set_params(self, **params: Any) -> Self:
        """Set parameters; ``forecaster__order`` and the like reach the default too."""
        if self.forecaster is None and any(
            k.startswith("forecaster__") for k in params
        ):
            params = {"forecaster": GM11()} | params
        return super().set_params(**params)

    def fit(self, X: Any, y: Any) -> Self:
        """Fit the forecaster.

        Parameters
        ----------
        X : array or DataFrame of shape (n_times, 1 + n_drivers)
        y : array, Series or DataFrame of shape (n_times,) or (n_times, n_targets)

        Returns
        -------
        self
        """
        with unchanged_on_error(self):
            self._fit(X, y)
        return self

    def _fit(self, X: Any, y: Any) -> None:
        forecaster = (
            GM11() if self.forecaster is None else native(self.forecaster).clone()
        )
        forecaster._check_params()
        self._axis: TimeAxis | None = None
        names = y.columns if isinstance(y, pd.DataFrame) else None
        if isinstance(y, pd.Series) and y.name is not None:
            names = [y.name]
        rules = _BLANKS_ALLOWED | {"ensure_min_samples": forecaster._min_length()}
        X, y = validate_data(
            self,
            self._numeric(X, fitting=True),
            y,
            validate_separately=(rules, rules | {"ensure_2d": False}),
        )
        check_consistent_length(X, y)
        _check_times(X[:, 0])
        self._flat = y.ndim == 1
        y = y.reshape(len(y), -1)
        self._start, self._step, length, self._even = even_grid(
            X[:, 0], forecaster._min_length()
        )
        positions, grid = self._positions(X), np.arange(length)
        if len(set(positions)) < len(positions) or not self._even:
            warn(
                "The times in the first column of X "
                "are repeated or unevenly spaced, so "
                "rows were averaged and interpolated. Check that this column is time."
            )
        # On an even grid, gaps are left for the forecaster to fill and to name.
        table = resample(positions, np.hstack([y, X[:, 1:]]), grid, fill=not self._even)
        index = self._index(grid)
        observed = np.flatnonzero(~np.isnan(table[:, : y.shape[1]]).all(axis=1))
        drivers = (
            self._drivers(table[:, y.shape[1] :], index)
            if forecaster._uses_drivers()
            else None
        )
        self.forecaster_ = forecaster.fit(
            pd.DataFrame(table[:, : y.shape[1]], index, names), drivers
        )

        # Rows before and after these only hold drivers.
        self._first, self._last = observed[[0, -1]]

    def predict(self, X: Any) -> Array:
        """Return forecasts for later times and fitted values for known ones.

        Parameters
        ----------
        X : array or DataFrame of shape (n_times, 1 + n_drivers)

        Returns
        -------
        array of shape (n_times,) or (n_times, n_targets)
        """
        check_is_fitted(self)
        X = validate_data(
            self, self._numeric(X, fitting=False), reset=False, **_BLANKS_ALLOWED
        )
        _check_times(X[:, 0])
        positions = self._positions(X)
        if positions.max() - self._last > MAX_HORIZON:
            raise ValueError(
                f"X reaches {positions.max() - self._last:,.0f} steps past the "
                f"training data; the limit is {MAX_HORIZON:,}. Check its first column."
            )
        if positions.min() < self._first:
            warn(
                "X has times before the training data, which get the first fitted "
                "value. Sort the rows by time and validate with TimeSeriesSplit."
            )
        positions = positions.clip(self._first)
        below, above = np.floor(positions).astype(int), np.ceil(positions).astype(int)
        future, drivers = np.arange(self._last + 1, above.max() + 1), None
        if len(future) and self.forecaster_._uses_drivers():
            fill = not self._even or (below != above).any()
            drivers = self._drivers(
                resample(positions, X[:, 1:], future, fill), self._index(future)
            )
        needed = np.union1d(below, above)
        times = ForecastingHorizon(self._index(needed), is_relative=False)
        values = self.forecaster_.predict(times, drivers).to_numpy()
        low, high = (values[np.searchsorted(needed, side)] for side in (below, above))
        predicted = low + (high - low) * (positions - below)[:, None]
        return predicted[:, 0] if self._flat else predicted

    def _numeric(self, X: Any, fitting: bool) -> Any:
        """Replace a first column of dates, periods or text with its ticks."""
        if (
            isinstance(X, list | np.ndarray)
            and np.ndim(X) == 2
            and np.asarray(X).dtype.kind in "UM"
        ):
            X = pd.DataFrame(X)
        if not isinstance(X, pd.DataFrame) or X.empty:
            return X
        _check_times(times := X.iloc[:, 0])
        if times.infer_objects().dtype.kind not in "fb":
            parsed = parse_times(pd.Index(times), "X's first column")
            if fitting:
                self._axis = time_axis(parsed)
            times = self._axis.ticks(parsed, "X") if self._axis else parsed
            if (times == OFF_GRID).any():
                raise ValueError(
                    "X has dates between the training data's time steps. Resample it."
                )
        numbers = np.vstack(
            [np.asarray(times, dtype=float), read_values(X.iloc[:, 1:], "X")]
        )
        return pd.DataFrame(numbers.T, columns=X.columns)

    def _positions(self, X: Array) -> Array:
        positions = (X[:, 0] - self._start) / self._step
        whole = positions.round()
        return np.where(np.abs(positions - whole) < TOLERANCE, whole, positions)

    def _index(self, positions: Array) -> pd.Index:
        if not (self._even and self._start % 1 == 0 and self._step % 1 == 0):
            return pd.Index(positions)
        ticks = int(self._start) + positions * int(self._step)
        return self._axis.labels(ticks) if self._axis else pd.Index(ticks)

    def _drivers(self, values: Array, index: pd.Index) -> pd.DataFrame | None:
        names = getattr(self, "feature_names_in_", range(self.n_features_in_))[1:]
        return pd.DataFrame(values, index, names) if len(names) else None


def _check_times(times: Any) -> None:
    if (blank := pd.isna(times)).any():
        raise ValueError(
            f"The time in row {blank.argmax() + 1} "
            "of X is NaN. Fill it in or drop the row."
        )
