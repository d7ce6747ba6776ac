"""Ranking alternatives by how near they come to the ideal one."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from skgrey._checks import Number, check
from skgrey._typing import Array
from skgrey.analysis._arguments import marked, mentioned, read_targets
from skgrey.analysis._base import BaseCriteriaEstimator
from skgrey.analysis._normalising import Normaliser
from skgrey.analysis._sheet import Sheet
from skgrey.analysis._weights import check_variation, fixed_weights, weighting_of
from skgrey.kernels.criteria import Scale, entropies, ranks
from skgrey.kernels.grades import relational_coefficients
from skgrey.reports import Section
from skgrey.reports.sections import Wording, ranking_sections
from skgrey.results import Criteria, Ranking


class GreyRelationalAnalysis(BaseCriteriaEstimator):
    """Rank the rows of a table on several criteria (灰色关联综合评价).

    Each criterion is normalised so that more is better. A cell's gap d from the
    ideal gives the coefficient (min d + rho max d) / (d + rho max d), and a row's
    grade is the weighted mean of its coefficients.

    Parameters
    ----------
    cost : list of names or positions, optional
        The criteria on which less is better. On the rest, more is better.
    target : dict, optional
        The ideal value or range of a criterion, as in ``{"pH": (6.5, 7.5)}``.
    weights : {"equal", "entropy"}, list, dict or Series, default="equal"
        Given weights are scaled to sum to one. A criterion on which all rows are
        equally good gets no weight.
    rho : float, default=0.5
        The distinguishing coefficient.
    normalise : {"minmax", "ratio", "none"}, default="minmax"
        Map the worst value to 0 and the best to 1; or take x / max for a benefit and
        min / x for a cost; or take values that are already normalised as they are.
    entropy_margin : float, default=0
        Entropy is taken of the normalised values, after [0, 1] is squeezed into
        [margin, 1 - margin]. Some sources use 0.002 to avoid ln 0.

    Attributes
    ----------
    grades_ : Series of shape (n_rows,)
        Up to 1 for a row that is best on everything. This and the next four are
        arrays if X was one.
    ranks_ : Series of shape (n_rows,)
        From 1 for the best. Equal grades share the better rank.
    coefficients_ : DataFrame of shape (n_rows, n_criteria)
    normalised_ : DataFrame of shape (n_rows, n_criteria)
    weights_ : Series of shape (n_criteria,)
    n_features_in_ : int
    feature_names_in_ : array of str
        The criteria, without the columns that label the rows.

    See Also
    --------
    GreyClustering : Sorts rows into ordered classes.
    grey_relational_grade : Scores how closely series follow another.

    Examples
    --------
    >>> import pandas as pd
    >>> from skgrey import GreyRelationalAnalysis
    >>> offers = pd.DataFrame(
    ...     {"supplier": ["A", "B", "C"], "price": [9, 7, 8], "quality": [90, 85, 70]}
    ... )
    >>> model = GreyRelationalAnalysis(cost=["price"]).fit(offers)
    >>> model.grades_.round(3).to_dict()
    {'A': 0.667, 'B': 0.833, 'C': 0.417}
    """

    def __init__(
        self,
        *,
        cost: Any = None,
        target: Any = None,
        weights: Any = "equal",
        rho: float = 0.5,
        normalise: str = "minmax",
        entropy_margin: float = 0.0,
    ) -> None:
        self.cost = cost
        self.target = target
        self.weights = weights
        self.rho = rho
        self.normalise = normalise
        self.entropy_margin = entropy_margin

    def transform(self, X: Any) -> Array:
        """Return the coefficients of new rows, on the fitted scale.

        A value that is better than the best fitted one counts as the best.

        Parameters
        ----------
        X : table or array of shape (n_rows, n_criteria)

        Returns
        -------
        array of shape (n_rows, n_criteria)
        """
        return self._coefficients(self._read_new(X)).T

    def predict(self, X: Any) -> Array:
        """Return the grades of new rows, which compare with ``grades_``.

        Parameters
        ----------
        X : table or array of shape (n_rows, n_criteria)

        Returns
        -------
        array of shape (n_rows,)
        """
        coefficients = self._coefficients(self._read_new(X))
        return self._result.weights.to_numpy() @ coefficients

    def fit_predict(self, X: Any, y: Any = None) -> Array:
        """Fit, and return the grades as an array."""
        return np.array(self.fit(X).grades_)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the criteria, which head the coefficients."""
        check_is_fitted(self)
        names = getattr(self, "feature_names_in_", input_features)
        if names is None:
            names = [f"x{position}" for position in range(self.n_features_in_)]
        return np.array(names, dtype=object)

    def results(self) -> Ranking:
        """Return the working as plain data, for reports and figures."""
        check_is_fitted(self)
        return self._result

    def _named_criteria(self) -> list[Hashable]:
        return mentioned(self.cost, self.target, self.weights)

    def _fit(self, sheet: Sheet) -> None:
        check("rho", self.rho, Number(1e-6, 1))
        check("entropy_margin", self.entropy_margin, Number(0, 0.25))
        weighting = weighting_of(self.weights, "equal", "entropy")
        is_cost = marked(sheet, self.cost, "cost")
        targets = read_targets(sheet, self.target, is_cost)
        scale = Scale.of(sheet.values, is_cost, targets)
        varies = scale.varies(sheet.values)
        check_variation(sheet, varies, "Add an alternative that differs.")

        self._normaliser = Normaliser(self.normalise, scale, varies)
        normalised = self._normaliser.normalise(sheet)
        entropy = self._entropy(sheet, normalised) if weighting == "entropy" else None
        weights = fixed_weights(sheet, self.weights, entropy, varies)
        gaps = self._normaliser.gaps(normalised)
        counted = gaps[weights > 0]
        extremes = counted.min(), counted.max()
        coefficients = relational_coefficients(gaps, *extremes, self.rho)
        grades = weights @ coefficients

        data = sheet.frame(sheet.values)
        self._result = Ranking(
            Criteria(self._model, data, sheet.labels, weighting, entropy, varies),
            scale=scale,
            normalise=self.normalise,
            entropy_margin=self.entropy_margin,
            rho=self.rho,
            extreme_gaps=extremes,
            weights=pd.Series(weights, sheet.criteria, name="weight"),
            normalised=sheet.frame(normalised),
            coefficients=sheet.frame(coefficients),
            grades=pd.Series(grades, sheet.rows, name="grade"),
            ranks=pd.Series(ranks(grades), sheet.rows, name="rank"),
        )
        self.weights_ = self._shown(self._result.weights)
        self.normalised_ = self._shown(self._result.normalised)
        self.coefficients_ = self._shown(self._result.coefficients)
        self.grades_ = self._shown(self._result.grades)
        self.ranks_ = self._shown(self._result.ranks)

    def _entropy(self, sheet: Sheet, normalised: Array) -> Array:
        if (normalised < 0).any():
            raise ValueError(
                f"X is negative {sheet.place(normalised < 0)}, and entropy is taken of "
                'shares. Use normalise="minmax".'
            )
        margin = self.entropy_margin
        return entropies(margin + (1 - 2 * margin) * normalised)

    def _coefficients(self, sheet: Sheet) -> Array:
        gaps = self._normaliser.gaps(self._normaliser.normalise(sheet))
        fitted = self._result
        return relational_coefficients(gaps, *fitted.extreme_gaps, fitted.rho)

    def _sections(self, words: Wording) -> list[Section]:
        return ranking_sections(words, self._result)
