"""A reader can recompute each PCA from what the report prints."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    Normalizer,
    OneHotEncoder,
    PowerTransformer,
    RobustScaler,
    StandardScaler,
)

from skgrey import compare_regressors
from skgrey.datasets import load_traffic_deaths
from skgrey.reports.writers.grid import to_grid

X = load_traffic_deaths().xs(1988, level="year")
Y = X.pop("deaths")
AWKWARD = X.assign(
    flat=3.0, copy=X["income"], kind=list("abc") * 16, gap=X["spirits"].shift()
)
SMALL = ["unemployment", "spirits", "beer_tax"]
MIXED = make_column_transformer(
    (MinMaxScaler(), ["copy", "flat"]),
    (make_pipeline(FunctionTransformer(np.log1p), StandardScaler()), ["population"]),
    (OneHotEncoder(), ["kind"]),
    (SimpleImputer(), ["gap"]),
    ("passthrough", SMALL),
)


def printed(report, key):
    (table,) = [own.table for own in report.sections if own.key == key]
    cells = pd.DataFrame({own.heading: own.cells for own in to_grid(table).columns})
    return cells.set_index(cells.columns[0])


def recompute(report):
    """Evaluate the formulas on the text of the printed tables."""
    inputs = {}
    for symbol, (factor, value, centre, divisor) in printed(
        report, "standardising"
    ).iterrows():
        if value.startswith("u"):
            v = printed(report, "derived_inputs")[value].astype(float)
        else:
            x = printed(report, "data")[factor].astype(float)
            v = eval(value, {"ln": np.log, "x": x})
        inputs[symbol] = (v - float(centre)) / float(divisor)
    (equations,) = [own.equations for own in report.sections if own.key == "formulas"]
    sums = [re.sub(r" S", " * S", own.text.split("=")[1]) for own in equations]
    return np.transpose([eval(text, inputs) for text in sums])


@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize(
    ("before", "factors"),
    [
        ("passthrough", X[SMALL]),
        (StandardScaler(), X),
        (StandardScaler(), X.to_numpy("float32")),
        (StandardScaler(with_mean=False), X),
        (MinMaxScaler((-1, 1)), X),
        (RobustScaler().set_output(transform="pandas"), X),
        (FunctionTransformer(np.log10), X),
        (PowerTransformer(), X),
        (Normalizer(), X[SMALL]),
        (MIXED, AWKWARD),
    ],
)
def test_the_printed_formulas_give_the_pipelines_scores(before, factors, whiten):
    model = make_pipeline(before, PCA(3, whiten=whiten), Ridge())
    report = compare_regressors(model, factors, Y, test_size=5)
    steps = clone(model).fit(factors[:-5], Y[:-5])[:-1]
    expected = np.asarray(steps.transform(factors))
    assert np.allclose(recompute(report), expected, atol=1e-3 * np.abs(expected).max())
    assert np.allclose(report.tables["component_scores"], expected, atol=1e-5)
    shares = report.tables["components"]["contribution"]
    assert np.allclose(shares[:3], 100 * steps[-1].explained_variance_ratio_)


def test_eigenvalues_are_of_the_correlation_or_else_the_covariance_matrix():
    for before, matrix in [(StandardScaler(), np.corrcoef), ("passthrough", np.cov)]:
        model = make_pipeline(before, PCA(1), Ridge())
        table = compare_regressors(model, X[SMALL], Y, test_size=5).tables["components"]
        expected = np.linalg.eigvalsh(matrix(X[SMALL][:-5].T))[::-1]
        assert np.allclose(table["eigenvalue"], expected)
        assert table["cumulative"].iloc[-1] == pytest.approx(100)


def test_inputs_are_traced_to_the_factors():
    model = make_pipeline(MIXED, PCA(2), Ridge())
    inputs = compare_regressors(model, AWKWARD, Y).tables["standardising"]
    traced = inputs[inputs["form"] != "derived"]
    assert traced["name"].tolist() == ["copy", "flat", "population", *SMALL]
    derived = inputs.drop(traced.index)
    assert derived["name"].tolist() == ["kind_a", "kind_b", "kind_c", "gap"]


def test_a_shared_pca_is_reported_once():
    models = {
        "a": make_pipeline(StandardScaler(), PCA(0.85), Ridge()),
        "b": make_pipeline(StandardScaler(), PCA(4), LinearRegression()),
        "c": make_pipeline(StandardScaler(), PCA(2), Ridge()),
    }
    report = compare_regressors(models, X, Y, test_size=5)
    titles = [own.title for own in report.sections if own.key.startswith("components")]
    assert [title.split("(")[1] for title in titles] == ["a, b)", "c)"]


@pytest.mark.parametrize(
    ("columns", "factors", "names"),
    [(SMALL, X, SMALL), (slice(3, 6), X.to_numpy(), ["x4", "x5", "x6"])],
)
def test_a_pca_is_found_in_a_branch(columns, factors, names):
    branch = make_pipeline(StandardScaler(), make_union(PCA(2), MinMaxScaler()))
    model = make_pipeline(make_column_transformer((branch, columns)), Ridge())
    report = compare_regressors(model, factors, Y, test_size=5)
    expected = make_pipeline(StandardScaler(), PCA(2)).fit(X[SMALL][:-5])
    assert np.allclose(recompute(report), expected.transform(X[SMALL]), atol=1e-3)
    assert report.tables["loadings"].index.tolist() == names
