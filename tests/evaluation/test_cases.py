"""Tables of cases as users bring them, and the errors for those that are unusable."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline

from skgrey import GM11, compare_regressors
from skgrey.datasets import load_traffic_deaths

TABLE = load_traffic_deaths().xs(1988, level="year")
X = TABLE.drop(columns="deaths")
Y = TABLE["deaths"]
POLARS = pl.from_pandas(TABLE)
LINE = LinearRegression()


@pytest.mark.parametrize(
    ("factors", "target"),
    [
        (TABLE, "deaths"),
        (X, Y.to_frame()),
        (X, Y[::-1]),
        (X, Y.tolist()),
        (X.convert_dtypes(), Y.astype("Int64")),
        (X.to_numpy(), Y),
        (X.to_numpy().tolist(), Y.to_numpy()[:, None]),
        (POLARS, "deaths"),
        (POLARS.drop("deaths"), POLARS["deaths"]),
    ],
)
def test_every_container_gives_the_same_scores(factors, target):
    scores = compare_regressors(LINE, factors, target).tables["scores"]
    assert np.allclose(scores, compare_regressors(LINE, X, Y).tables["scores"])


def held_out(factors=X, **options):
    report = compare_regressors(LINE, factors, Y.to_numpy()[: len(factors)], **options)
    return report.tables["test_cases"].index.tolist()


def test_the_choice_of_test_cases():
    assert held_out(test_size=2) == ["wv", "wy"]
    assert len(held_out()) == 10
    assert len(held_out(X[:25], test_size=0.28)) == 7
    assert held_out(test=["wi", "al"]) == ["al", "wi"]
    assert held_out(test="tx") == ["tx"]
    assert held_out(X.set_axis(range(1, 49)), test=np.array([2, 9])) == [2, 9]
    panel = load_traffic_deaths()[:48]
    assert held_out(panel, test=[("al", 1983)]) == [("al", 1983)]
    days = X.set_axis(pd.date_range("2020", periods=48))
    assert held_out(days, test=["2020-01-05"]) == [pd.Timestamp("2020-01-05")]


def test_the_report_names_the_test_cases_and_a_reordering():
    data = compare_regressors(LINE, X, Y[::-1], test=["al", "wi"]).sections[0]
    assert "test cases (2): al, wi." in data.text[0]
    assert "matched to them by the cases' labels" in data.text[1]


def test_models_in_a_list_are_named():
    models = [LINE, LINE, make_pipeline(PCA(2), LINE), ("own", LINE)]
    names = compare_regressors(models, X, Y).tables["scores"].index.tolist()
    line = "LinearRegression"
    assert names == [line, f"{line} 2", f"PCA-{line}", "own", "mean"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"y": Y.mask(Y.index == "tx")}, "blank .* 'tx'. Fill"),
        ({"y": Y.astype(object).mask(Y.index == "tx", "?")}, "'\\?' at tx"),
        ({"y": Y[1:]}, "48 rows and y has 47"),
        ({"y": Y.reset_index(drop=True)}, "'al' of X is not in the index of y"),
        ({"y": Y.set_axis([0] * 48)}, "labels repeat"),
        ({"y": TABLE}, "one target at a time"),
        ({"y": "dead"}, "'dead', but X has"),
        ({"X": TABLE}, "also the column 'deaths' of X"),
        ({"X": TABLE, "y": np.log(Y.to_numpy())}, "but for a logarithm"),
        ({"X": X.assign(a=X["income"].shift())}, "'al' in column 'a'.*SimpleImputer"),
        ({"X": X.reset_index().set_axis(X.index)}, "'al' .* column 'state'.*set_index"),
        ({"X": X[["income", "income"]]}, "two columns named 'income'"),
        ({"X": {"a": [1, 2]}}, "no table"),
        ({"test_size": 47}, "47 of 48 cases.*Lower test_size"),
        ({"test_size": 1.0}, "test_size must be"),
        ({"test": ["al", "zz"]}, "'zz', which is not in the index"),
        ({"test": Y > 900}, r"X.index\[mask\]"),
        ({"test": ["al"], "test_size": 5}, "Pass one"),
        ({"cv": 49}, "cv must be"),
        ({"coverage": 90}, "coverage must be"),
        ({"language": "cn"}, "language must be"),
        ({"regressors": {}}, "at least one"),
        ({"regressors": {"mean": LINE}}, "'mean' is taken"),
        ({"regressors": [("a", LINE), ("a", LINE)]}, "'a' is taken"),
        ({"regressors": GM11()}, "'GM11' is a forecaster"),
        ({"regressors": LinearRegression}, r"LinearRegression\(\)"),
        ({"regressors": LogisticRegression()}, "no regressor"),
        ({"regressors": make_pipeline(PCA())}, "no regressor"),
    ],
)
def test_errors_name_the_cause(changes, message):
    with pytest.raises((ValueError, TypeError), match=message):
        compare_regressors(**{"regressors": LINE, "X": X, "y": Y} | changes)
