"""The working of a ranking or a clustering of rows on several criteria."""

from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.criteria import Scale


@dataclass(frozen=True, eq=False)
class Criteria:
    """The table that was fitted, and where its weights came from."""

    #: The estimator with its parameters, as text.
    model: str
    data: pd.DataFrame
    #: The headings of the columns that were read as labels.
    labels: list[Hashable]
    #: "equal", "given", "entropy" or "variable".
    weighting: str
    entropy: Array | None
    #: False for a criterion that has no weight because all rows are alike on it.
    counted: Array


@dataclass(frozen=True, eq=False)
class Ranking:
    criteria: Criteria
    scale: Scale
    normalise: str
    entropy_margin: float
    rho: float
    #: The smallest and the largest gap from the ideal.
    extreme_gaps: tuple[float, float]
    weights: pd.Series
    normalised: pd.DataFrame
    coefficients: pd.DataFrame
    grades: pd.Series
    ranks: pd.Series


@dataclass(frozen=True, eq=False)
class Clustering:
    criteria: Criteria
    is_cost: Array
    #: Whether the centres were placed by the data.
    from_data: bool
    rule: str
    #: The possibility functions, as ``(criterion, class, 4)``.
    corners: Array
    #: These two have a row for each criterion and a column for each class.
    centres: pd.DataFrame
    weights: pd.DataFrame
    coefficients: pd.DataFrame
    labels: Array

    def assignments(self) -> pd.Series:
        """Name each row's class, as ordered categories, or leave a blank for none."""
        classes = self.coefficients.columns
        names = pd.Categorical.from_codes(self.labels, classes, ordered=True)
        return pd.Series(names, self.coefficients.index, name="class")
