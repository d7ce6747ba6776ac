"""Sorting rows into ordered classes by possibility functions."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import ClusterMixin
from sklearn.utils.validation import check_is_fitted

from skgrey._checks import check
from skgrey._typing import Array
from skgrey.analysis._arguments import marked, mentioned
from skgrey.analysis._base import BaseCriteriaEstimator
from skgrey.analysis._functions import falling_criteria, read_classes, read_corners
from skgrey.analysis._sheet import Sheet
from skgrey.analysis._weights import (
    check_variation,
    fixed_weights,
    variable_weights,
    weighting_of,
)
from skgrey.exceptions import warn
from skgrey.kernels import clustering
from skgrey.kernels.criteria import Scale, entropies
from skgrey.panel import plain
from skgrey.reports import Section
from skgrey.reports.sections import Wording, clustering_sections
from skgrey.results import Clustering, Criteria


class GreyClustering(ClusterMixin, BaseCriteriaEstimator):
    """Sort the rows of a table into ordered classes (灰色白化权函数聚类).

    A possibility function says how well a value fits a class. A row's coefficient
    for a class is the weighted sum of these over the criteria, and it joins the
    class with the largest. Classes run from the worst, 0, to the best.

    Parameters
    ----------
    classes : int or list of names, optional
        By default as many as there are centres or functions, or else 3.
    cost : list of names or positions, optional
        The criteria on which less is better. On the rest, more is better.
    centres : dict, DataFrame or list, optional
        For each criterion, the typical value of each class; one list serves all
        criteria. Functions peak there and vanish at the neighbouring centres, with
        flat ends. By default centres are spread about each criterion's mean.
    functions : dict or list, optional
        In place of centres, the corners of each class's function: a trapezoid
        ``(a, b, c, d)``, a triangle ``(a, peak, d)``, or with an open side,
        ``(None, None, c, d)`` or ``(a, b, None, None)``.
    weights : {"equal", "entropy", "variable"}, list, dict or Series, default="equal"
        Given weights are scaled to sum to one. Variable weights are each class's
        centres as shares of their sum, and need criteria in one unit.
    rule : {"largest", "median"}, default="largest"
        Choose the class with the largest coefficient, or the one at which the
        coefficients reach half of their sum. A tie goes to the lower class.

    Attributes
    ----------
    labels_ : array of shape (n_rows,)
        The number of each row's class, or -1 if no given function reaches it.
    classes_ : array of shape (n_classes,)
        The names of the classes.
    assignments_ : Series of shape (n_rows,)
        The name of each row's class. This and the next three are arrays if X was one.
    coefficients_ : DataFrame of shape (n_rows, n_classes)
    centres_ : DataFrame of shape (n_criteria, n_classes)
    weights_ : Series of shape (n_criteria,)
        Variable weights are a DataFrame with a column for each class.
    n_features_in_ : int
    feature_names_in_ : array of str
        The criteria, without the columns that label the rows.

    See Also
    --------
    GreyRelationalAnalysis : Ranks the rows.

    Examples
    --------
    >>> import pandas as pd
    >>> from skgrey import GreyClustering
    >>> regions = pd.DataFrame({"income": [21, 35, 52, 48], "jobless": [9, 6, 3, 4]})
    >>> GreyClustering(cost=["jobless"]).fit_predict(regions)
    array([0, 1, 2, 2])
    """

    def __init__(
        self,
        classes: Any = None,
        *,
        cost: Any = None,
        centres: Any = None,
        functions: Any = None,
        weights: Any = "equal",
        rule: str = "largest",
    ) -> None:
        self.classes = classes
        self.cost = cost
        self.centres = centres
        self.functions = functions
        self.weights = weights
        self.rule = rule

    def transform(self, X: Any) -> Array:
        """Return the coefficients of new rows, by the fitted functions and weights.

        Parameters
        ----------
        X : table or array of shape (n_rows, n_criteria)

        Returns
        -------
        array of shape (n_rows, n_classes)
        """
        return self._coefficients(self._read_new(X)).T

    def predict(self, X: Any) -> Array:
        """Return the numbers of the classes of new rows.

        Parameters
        ----------
        X : table or array of shape (n_rows, n_criteria)

        Returns
        -------
        array of shape (n_rows,)
        """
        sheet = self._read_new(X)
        return _labels(sheet, self._coefficients(sheet), self._result.rule)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the classes, which head the coefficients."""
        check_is_fitted(self)
        return np.array([str(name) for name in self.classes_], dtype=object)

    def results(self) -> Clustering:
        """Return the working as plain data, for reports and figures."""
        check_is_fitted(self)
        return self._result

    def _named_criteria(self) -> list[Hashable]:
        return mentioned(self.cost, self.centres, self.functions, self.weights)

    def _fit(self, sheet: Sheet) -> None:
        check("rule", self.rule, "largest", "median")
        weighting = weighting_of(self.weights, "equal", "entropy", "variable")
        is_cost = marked(sheet, self.cost, "cost")
        given = read_corners(sheet, self.centres, self.functions)
        names = read_classes(self.classes, None if given is None else given.shape[1])
        if given is not None:
            is_cost = falling_criteria(sheet, given, is_cost)
        scale = Scale.of(sheet.values, is_cost)
        counted = _counted(sheet, scale, given is None or weighting == "entropy")
        corners = _from_data(sheet, is_cost, len(names)) if given is None else given
        centres = clustering.peaks(corners)

        by_entropy = weighting == "entropy"
        entropy = entropies(scale.by_range(sheet.values)) if by_entropy else None
        if weighting == "variable":
            weights = variable_weights(sheet, centres, counted)
        else:
            fixed = fixed_weights(sheet, self.weights, entropy, counted)
            weights = np.tile(fixed[:, None], len(names))
        coefficients = clustering.memberships(sheet.values, corners, weights)

        data = sheet.frame(sheet.values)
        self._result = Clustering(
            Criteria(self._model, data, sheet.labels, weighting, entropy, counted),
            is_cost=is_cost,
            from_data=given is None,
            rule=self.rule,
            corners=corners,
            centres=pd.DataFrame(centres, sheet.criteria, names),
            weights=pd.DataFrame(weights, sheet.criteria, names),
            coefficients=pd.DataFrame(coefficients.T, sheet.rows, names),
            labels=_labels(sheet, coefficients, self.rule),
        )
        self._publish(self._result)

    def _publish(self, result: Clustering) -> None:
        self.labels_ = result.labels.copy()
        self.classes_ = result.centres.columns.to_numpy(copy=True)
        self.assignments_ = self._shown(result.assignments())
        self.coefficients_ = self._shown(result.coefficients)
        self.centres_ = self._shown(result.centres)
        is_variable = result.criteria.weighting == "variable"
        fixed = result.weights.iloc[:, 0].rename("weight")
        self.weights_ = self._shown(result.weights if is_variable else fixed)

    def _coefficients(self, sheet: Sheet) -> Array:
        weights = self._result.weights.to_numpy()
        return clustering.memberships(sheet.values, self._result.corners, weights)

    def _sections(self, words: Wording) -> list[Section]:
        return clustering_sections(words, self._result)


def _counted(sheet: Sheet, scale: Scale, needs_variation: bool) -> Array:
    """Mark the criteria that count; against a given standard, a constant does too."""
    if not needs_variation:
        return np.ones(len(sheet.criteria), dtype=bool)
    varies = scale.varies(sheet.values)
    check_variation(sheet, varies, "Add rows, or give the centres and the weights.")
    return varies


def _from_data(sheet: Sheet, is_cost: Array, n_classes: int) -> Array:
    rising = clustering.spread_centres(sheet.values, n_classes)
    centres = np.where(is_cost[:, None], rising[:, ::-1], rising)
    return clustering.centre_point_corners(centres)


def _labels(sheet: Sheet, coefficients: Array, rule: str) -> Array:
    labels = clustering.choose_classes(coefficients, rule)
    outside = labels == clustering.NO_CLASS
    if outside.any():
        warn(
            f"No function reaches {outside.sum():,} of the rows, such as "
            f"{plain(sheet.rows[outside.argmax()])!r}, so their label is -1. Open the "
            "ends of the outer functions with None, and close any gaps between them."
        )
    return labels
