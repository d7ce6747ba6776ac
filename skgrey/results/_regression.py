"""Regressors that were fitted to the same cases and scored on the rest."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from skgrey._typing import Array
from skgrey.results._working import Convergence

#: The name of the baseline that predicts the training mean.
TRAINING_MEAN = "mean"


class ComponentInput(NamedTuple):
    """One input of a PCA, as ``S = (form(x) - centre) / divisor``."""

    name: Hashable
    #: "plain", "log" or "log1p" if x is a factor, and else "derived".
    form: str
    centre: float
    divisor: float


@dataclass(frozen=True, eq=False)
class Components:
    """A fitted PCA. Arrays by case hold all cases, in the table's order."""

    inputs: list[ComponentInput]
    #: What the PCA was given, as ``(case, input)``.
    given: Array
    #: Of all components, kept or not.
    eigenvalues: Array
    #: Whether they are those of the correlation matrix, and not the covariance.
    of_correlation: bool
    #: The unit eigenvectors that were kept, as ``(component, input)``.
    loadings: Array
    #: What each component is divided by, if it is whitened.
    deviations: Array | None
    #: Shape ``(case, component)``.
    scores: Array

    @property
    def coefficients(self) -> Array:
        """The weights of the standardised inputs in each component."""
        if self.deviations is None:
            return self.loadings
        return self.loadings / self.deviations[:, None]


class Step(NamedTuple):
    """A part of a model, with the parameters that are not its defaults, as text."""

    name: str
    parameters: dict[str, str]


@dataclass(frozen=True, eq=False)
class CaseIntervals:
    #: Shape ``(test case, 2)``.
    ends: Array
    #: Whether they are a normal law's, from the model's standard deviation alone.
    from_deviation: bool


@dataclass(frozen=True, eq=False)
class FittedRegressor:
    name: Hashable
    #: For all cases, in the table's order.
    predicted: Array
    intervals: CaseIntervals | None
    steps: list[Step]
    #: The parameters that a search chose, as text.
    chosen: dict[str, str]
    #: An ELM's settings in force, by phrase key; empty for other models.
    network: dict[str, object]
    components: list[Components]
    importances: pd.Series | None
    convergence: Convergence | None


@dataclass(frozen=True, eq=False)
class Cases:
    factors: pd.DataFrame
    actual: Array
    #: The name of the target, if it has one.
    target: Hashable | None
    #: Whether the target came in another order, and was matched by label.
    reordered: bool


@dataclass(frozen=True, eq=False)
class RegressorComparison:
    cases: Cases
    is_test: Array
    #: Whether the test cases are the last rows, and were not named.
    by_position: bool
    coverage: float
    models: list[FittedRegressor]
    #: A row for each model and for the baseline; fit_mape, test_mape and so on.
    scores: pd.DataFrame
    #: The same measures on each repeated split's test cases, by model and split.
    splits: pd.DataFrame | None
    splitter: str

    @property
    def training_mean(self) -> float:
        return float(self.cases.actual[~self.is_test].mean())

    @property
    def deciding_measure(self) -> str:
        """Percentages rank models only where the target is positive."""
        return "mape" if (self.cases.actual > 0).all() else "mae"
