"""A forecaster behind scikit-learn's fit(X, y) and predict(X)."""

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
from sktime.forecasting.base import BaseForecaster, ForecastingHorizon

from skgrey._checks import unchanged_on_error, with_default
from skgrey._typing import Array
from skgrey.adapter._inputs import count_times, split_labels, split_names
from skgrey.exceptions import warn
from skgrey.forecasting import GM11
from skgrey.forecasting.base import native
from skgrey.kernels.resampling import even_grid, onto_grid, resample
from skgrey.limits import MAX_HORIZON
from skgrey.panel import read_decimal_years

_BLANKS_ALLOWED = {"dtype": float, "ensure_all_finite": "allow-nan"}


def _prepare(given: BaseForecaster | None) -> tuple[BaseForecaster, int, bool]:
    """Return a checked clone, the points that it needs, and whether it uses X."""
    forecaster = GM11() if given is None else native(given).clone()
    forecaster.check_params()
    uses_drivers = forecaster.get_tag("capability:exogenous")
    return forecaster, forecaster.needs().min_length, uses_drivers


class ForecasterRegressor(RegressorMixin, BaseEstimator):
    """A forecaster for scikit-learn's pipelines, cross-validation and searches.

    The first column of X is time, as numbers, dates, periods or text such as
    "2013年". The other columns are drivers; a warning says if the forecaster ignores
    them. Rows may come in any order. In ``fit``, rows with the same time are averaged
    and uneven times are moved onto an even grid, with a warning. Blank cells, and times
    of the grid with no row near them, are gaps for the forecaster to treat.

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
        params = with_default(params, "forecaster", self.forecaster, GM11)
        return super().set_params(**params)

    def fit(self, X: Any, y: Any) -> Self:
        """Fit the forecaster.

        Parameters
        ----------
        X : array or table of shape (n_times, 1 + n_drivers)
        y : array, series or table of shape (n_times,) or (n_times, n_targets)

        Returns
        -------
        self
        """
        with unchanged_on_error(self):
            self._fit(X, y)
        return self

    def predict(self, X: Any) -> Array:
        """Return forecasts for later times and fitted values for known ones.

        Rows that repeat a later time are scenarios: the second row of each time belongs
        to the second scenario, and so on. Drivers at known times change nothing.

        Parameters
        ----------
        X : array or table of shape (n_times, 1 + n_drivers)

        Returns
        -------
        array of shape (n_times,) or (n_times, n_targets)
        """
        check_is_fitted(self)
        X, labels = split_labels(X, self._with_drivers)
        X = validate_data(self, X, reset=False, **_BLANKS_ALLOWED)
        times, _ = count_times(X[:, 0], labels, self._axis)
        positions = self._within_reach(self._grid.positions(times))
        self._warn_of_other_drivers(positions, X[:, 1:])
        predicted = self._predict_scenarios(positions, X[:, 1:])
        return predicted[:, 0] if self._flat else predicted

    def _fit(self, X: object, y: object) -> None:
        forecaster, min_length, self._with_drivers = _prepare(self.forecaster)
        X, labels = split_labels(X, self._with_drivers)
        y, names = split_names(y)
        cells, targets = self._validate(X, y, min_length)
        times, self._axis = count_times(cells[:, 0], labels, axis=None)
        self._grid = even_grid(times, min_length)
        positions = self._grid.positions(times)
        self._warn_of_repairs(positions, forecaster)
        self._known_rows = {row.tobytes() for row in np.c_[positions, cells[:, 1:]]}

        self._periods = self._decimal_years()
        index = self._index(np.arange(self._grid.length))
        targets = onto_grid(self._grid, positions, targets, min_length)
        drivers = None
        if self._with_drivers:
            values = onto_grid(self._grid, positions, cells[:, 1:], min_length)
            drivers = self._drivers(values, index)
        self.forecaster_ = forecaster.fit(pd.DataFrame(targets, index, names), drivers)

        # Rows before and after these only hold drivers.
        observed = np.flatnonzero(~np.isnan(targets).all(axis=1))
        self._first = observed[0]
        self._last = observed[-1]

    def _validate(self, X: object, y: object, min_length: int) -> tuple[Array, Array]:
        """Apply scikit-learn's checks, and return X and y with two dimensions."""
        rules = _BLANKS_ALLOWED | {"ensure_min_samples": min_length}
        cells, targets = validate_data(
            self, X, y, validate_separately=(rules, rules | {"ensure_2d": False})
        )
        check_consistent_length(cells, targets)
        self._flat = targets.ndim == 1
        return cells, targets.reshape(len(targets), -1)

    def _warn_of_repairs(self, positions: Array, forecaster: BaseForecaster) -> None:
        # Scaled codes such as 201312 and 201401 lie on a grid, but far apart.
        is_sparse = self._grid.step % 1 and self._grid.length > 2 * len(positions)
        if len(set(positions)) < len(positions) or not self._grid.exact or is_sparse:
            warn(
                "The times in the first column of X are repeated or unevenly spaced, "
                "so rows were averaged and interpolated. Check that it is time."
            )
        if self._driver_names and not self._with_drivers:
            given = forecaster if self.forecaster is None else self.forecaster
            warn(
                f"{type(given).__name__} uses only the time in the first column of X "
                f"and ignores the columns {self._driver_names}. Drop them, or choose a "
                "forecaster with drivers, as in ForecasterRegressor(GM1N())."
            )

    def _warn_of_other_drivers(self, positions: Array, rows: Array) -> None:
        if not (self._with_drivers and rows.size):
            return
        earlier = np.c_[positions, rows][positions <= self._last]
        if not self._known_rows.issuperset(row.tobytes() for row in earlier):
            warn(
                "Times within the training data get their fitted values, whatever "
                "drivers X gives for them. Try other drivers at later times."
            )

    def _within_reach(self, positions: Array) -> Array:
        """Refuse times too far ahead, and move early ones to the first observation."""
        ahead = positions.max() - self._last
        if ahead > MAX_HORIZON:
            raise ValueError(
                f"X reaches {ahead:,.0f} steps past the training data; the limit is "
                f"{MAX_HORIZON:,}. Check its first column."
            )
        if positions.min() < self._first:
            warn(
                "X has times before the training data, which get the first fitted "
                "value. Sort the rows by time and validate with TimeSeriesSplit."
            )
        return positions.clip(self._first)

    def _predict_scenarios(self, positions: Array, rows: Array) -> Array:
        scenarios = np.zeros(len(positions), dtype=int)
        if self._with_drivers:
            repeats = pd.Series(positions).groupby(positions).cumcount().to_numpy()
            scenarios = np.where(positions > self._last, repeats, 0)
        parts = []
        for scenario in range(scenarios.max() + 1):
            # A time with fewer rows lends its last one to the further scenarios.
            given = np.flatnonzero(scenarios <= scenario)
            given = given[~pd.Index(positions[given]).duplicated(keep="last")]
            drivers = self._future_drivers(positions[given], rows[given])
            parts.append(self._predict_at(positions[scenarios == scenario], drivers))
        return np.vstack(parts)[scenarios.argsort(kind="stable").argsort()]

    def _future_drivers(self, positions: Array, rows: Array) -> pd.DataFrame | None:
        future = np.arange(self._last + 1, int(np.ceil(positions.max())) + 1)
        if not self._with_drivers or not len(future):
            return None
        on_grid = self._grid.exact and (positions % 1 == 0).all()
        values = resample(positions, rows, future, fill=not on_grid)
        return self._drivers(values, self._index(future))

    def _predict_at(self, positions: Array, drivers: pd.DataFrame | None) -> Array:
        """Predict the grid points on both sides of each position, and join them."""
        below = np.floor(positions).astype(int)
        above = np.ceil(positions).astype(int)
        needed = np.union1d(below, above)
        # Steps would count from the last row, which may hold only drivers.
        times = ForecastingHorizon(self._index(needed), is_relative=False)
        values = self.forecaster_.predict(times, drivers).to_numpy()
        low = values[np.searchsorted(needed, below)]
        high = values[np.searchsorted(needed, above)]
        return low + (high - low) * (positions - below)[:, None]

    def _decimal_years(self) -> pd.Index | None:
        """Return the grid's months or quarters, if it is in fractions of years."""
        grid = self._grid
        times = read_decimal_years(grid.start + grid.step * np.arange(grid.length))
        is_unbroken = times is not None and (np.diff(times.asi8) == 1).all()
        return times if grid.exact and is_unbroken else None

    def _index(self, positions: Array) -> pd.Index:
        """Label grid points with real times where those are whole ticks."""
        grid = self._grid
        if self._periods is not None:
            return pd.PeriodIndex([self._periods[0] + int(own) for own in positions])
        if not (grid.exact and grid.start % 1 == 0 and grid.step % 1 == 0):
            return pd.Index(positions)
        return self._axis.labels(int(grid.start) + positions * int(grid.step))

    @property
    def _driver_names(self) -> list[str | int]:
        names = getattr(self, "feature_names_in_", range(self.n_features_in_))
        return list(names[1:])

    def _drivers(self, values: Array, index: pd.Index) -> pd.DataFrame | None:
        names = self._driver_names
        return pd.DataFrame(values, index, names) if names else None
