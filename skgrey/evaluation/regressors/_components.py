"""Each PCA in a model, in terms of the user's own factors."""

from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.pipeline import Pipeline

from skgrey._typing import Array
from skgrey.evaluation.regressors._flow import Flow, active_steps
from skgrey.results import ComponentInput, Components

_FORMS = {"plain": np.positive, "log": np.log, "log1p": np.log1p}
#: Relative differences below this are rounding, even in single precision.
_ROUNDING = 1e-6
#: Each input is compared with each factor, which is skipped beyond so many pairs.
_MAX_PAIRS = 10_000


def find_components(
    steps: list[Any], flow: Flow, factors: pd.DataFrame, is_training: Array
) -> list[Components]:
    return [
        _describe(pca, given, factors, is_training)
        for pca, given in _in_sequence(steps, flow)
    ]


def _in_sequence(steps: list[Any], flow: Flow) -> Iterator[tuple[PCA, Flow]]:
    """Yield each PCA with what it receives."""
    for step in steps:
        yield from _within(step, flow)
        flow = flow.through(step)


def _within(step: Any, flow: Flow) -> Iterator[tuple[PCA, Flow]]:
    if isinstance(step, PCA):
        yield step, flow
    elif isinstance(step, Pipeline):
        yield from _in_sequence(active_steps(step), flow)
    for branch, given in flow.branches(step):
        yield from _within(branch, given)


def _describe(
    pca: PCA, flow: Flow, factors: pd.DataFrame, is_training: Array
) -> Components:
    given = flow.dense()
    training = given[is_training]
    centred = training - training.mean(axis=0)
    variances = centred.var(axis=0)
    varies = np.ptp(training, axis=0) > 0
    of_correlation = bool(varies.any() and np.allclose(variances[varies], 1))

    # The fitted PCA holds only the eigenvalues that it kept, and divides by n - 1.
    eigenvalues = np.zeros(given.shape[1])
    squares = np.linalg.svd(centred, compute_uv=False) ** 2
    eigenvalues[: len(squares)] = squares / (len(training) - (not of_correlation))

    deviations = np.sqrt(pca.explained_variance_).clip(np.finfo(float).eps)
    numbers = factors.select_dtypes(["number", "bool"], exclude="timedelta")
    if numbers.shape[1] * given.shape[1] > _MAX_PAIRS:
        numbers = numbers.iloc[:, :0]
    inputs = [
        _trace(name, column, float(mean), numbers)
        for name, column, mean in zip(flow.names, given.T, pca.mean_, strict=True)
    ]
    return Components(
        inputs,
        given,
        eigenvalues,
        of_correlation,
        pca.components_,
        deviations if pca.whiten else None,
        flow.through(pca).dense(),
    )


def _trace(
    name: Hashable, column: Array, mean: float, factors: pd.DataFrame
) -> ComponentInput:
    """Find the factor of which a PCA's input is a rescaling, by its values.

    Trying the values works for any scaler, and cannot describe a step wrongly.
    """
    # Of two factors that are copies, the one that gave its name is meant.
    own_first = sorted(factors, key=lambda own: str(own) != str(name))
    for form, function in _FORMS.items():
        for factor in own_first:
            with np.errstate(all="ignore"):
                values = function(factors[factor].to_numpy(float, na_value=np.nan))
            if divisor := _divisor(values, column):
                centre = values.mean() + (mean - column.mean()) * divisor
                return ComponentInput(factor, form, centre, divisor)
    return ComponentInput(name, "derived", mean, 1.0)


def _divisor(values: Array, column: Array) -> float | None:
    """Return d if the column is the values over d, but for a constant."""
    if not np.isfinite(values).all():
        return None
    if not np.ptp(column) or not np.ptp(values):
        return 1.0 if np.ptp(column) == np.ptp(values) else None
    values = values - values.mean()
    column = column - column.mean()
    slope = values @ column / (values @ values)
    misfit = np.abs(column - slope * values).max()
    return 1 / slope if misfit <= _ROUNDING * np.ptp(column) else None
