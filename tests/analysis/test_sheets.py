"""Tables as users have them, for both estimators."""

import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from skgrey import GreyClustering, GreyRelationalAnalysis, GreyWarning

CLEAN = pd.DataFrame(
    {
        "price": [326.0, 295, 340, 287, 310],
        "output": [250.0, 180, 300, 200, 150],
        "rate": [0.83, 0.9, 0.99, 0.92, 0.87],
    }
)
NAMES = list("ABCDE")
NAMED = CLEAN.assign(name=NAMES)
YEARS = [2019, 2020, 2021, 2022, 2023]


@pytest.fixture(params=[GreyRelationalAnalysis, GreyClustering])
def model(request):
    return request.param(cost=["price"])


def coefficients(model, table):
    return np.asarray(model.fit(table).coefficients_)


def with_row(table, cells):
    return pd.concat([table, pd.DataFrame([cells])], ignore_index=True)


@pytest.mark.parametrize(
    ("labels", "rows"),
    [
        ({"bidder": NAMES}, NAMES),
        ({"序 号": [1, 2, 3, 4, 5], "供应商": NAMES}, NAMES),
        ({"SupplierID": [17, 4, 99, 23, 8]}, [17, 4, 99, 23, 8]),
        ({"No": [3, 1, 2, 6, 4]}, [3, 1, 2, 6, 4]),
        ({"supplier": [101, 102, 103, 104, 105]}, [101, 102, 103, 104, 105]),
        ({"year": YEARS}, YEARS),
        ({"name": NAMES, "排名": [2, 1, 3, 5, 4]}, NAMES),
        (
            {"year": [2020] * 5, "month": [1, 2, 3, 4, 5]},
            [(2020, month) for month in range(1, 6)],
        ),
        ({"年份": [f"{y}年" for y in YEARS]}, [f"{y}年" for y in YEARS]),
        ({"地区": NAMES, "年份": [2020] * 5}, [(name, 2020) for name in NAMES]),
        (
            {"site": list("aabbb"), "year": [2019, 2020, *YEARS[:3]]},
            [("a", 2019), ("a", 2020), ("b", 2019), ("b", 2020), ("b", 2021)],
        ),
    ],
)
def test_names_ids_and_years_label_the_rows(model, labels, rows):
    expected = coefficients(model, CLEAN)
    for kind in pd.DataFrame, pl.DataFrame, pa.table:
        table = kind(labels | CLEAN.to_dict("list"))
        assert_allclose(coefficients(model, table), expected)
        assert model.coefficients_.index.tolist() == rows
        assert_allclose(model.transform(table[3:4]), expected[3:4])
    assert_allclose(model.transform(CLEAN), expected)


@pytest.mark.parametrize(
    "heading", ["NO", "index", "years", "delivery time", "acid", "price index", "企业"]
)
def test_criteria_that_only_sound_like_labels_are_scored(model, heading):
    model.fit(NAMED.assign(**{heading: [12, 30, 25, 9, 14]}))
    assert heading in model.weights_


def test_a_year_is_scored_if_a_parameter_names_it(model):
    model.set_params(cost=["year"]).fit(NAMED.assign(year=YEARS))
    assert "year" in model.weights_


def test_a_column_that_counts_the_rows_draws_a_warning(model):
    with pytest.warns(GreyWarning, match="'Platz', counts the rows"):
        model.fit(CLEAN.rename_axis("Platz").reset_index())


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (NAMED.replace(180, np.nan), "blank .* row 'B', column 'output'. Fill"),
        (NAMED.replace(180, np.inf), "inf at B in column 'output'"),
        (NAMED.replace(180, "—"), "'—' at B in column 'output'"),
        (CLEAN.assign(lead=[f"{n} days" for n in range(5)]), "'0 days' .* 'lead'"),
        (CLEAN.assign(service=list("ggffp")), "'service'.*code it as numbers"),
        (NAMED.assign(service=list("vwxyz")), "'service'.*code it as numbers"),
        (NAMED.assign(year=YEARS), "'year'.*rename it"),
        (with_row(NAMED, {"name": "合 计", "output": 1080}), "'合 计'.*totals"),
        (with_row(NAMED, {"name": "全国", **CLEAN.mean()}), "'全国'.*totals"),
        (with_row(CLEAN, {"price": 1559, "output": 1080, "rate": 0.9}), "5.*totals"),
        (with_row(CLEAN.assign(id=range(5)), {"id": "Total"}), "'Total'.*totals"),
        (CLEAN[["price", "rate", "rate"]], "two columns named 'rate'"),
        (with_row(NAMED, CLEAN.mean()), "row 5 .* blank in .*name.*totals"),
        (with_row(CLEAN[:3], CLEAN[:3].sum()), "row 3 .*totals"),
        (CLEAN.to_dict(), "Make it a table"),
        (CLEAN[:0], "no rows"),
        (CLEAN[:1], "1 sample"),
        (CLEAN.iloc[[0, 0]], "equally good on every"),
        (NAMED[["name"]], "no column of numbers"),
        (CLEAN.to_numpy(), "no column names"),
    ],
)
def test_faults_are_named_and_change_nothing(model, table, message):
    expected = coefficients(model, CLEAN)
    with pytest.raises(ValueError, match=message):
        model.fit(table)
    assert_allclose(model.transform(CLEAN), expected)


def test_a_position_beside_labels_is_ambiguous(model):
    with pytest.raises(ValueError, match="Choose from 'price'"):
        model.set_params(cost=[1]).fit(NAMED)


def test_new_rows_need_the_fitted_criteria(model):
    with pytest.raises(ValueError, match=r"(?s)missing.*rate"):
        model.fit(NAMED).predict(NAMED.drop(columns="rate"))


def test_in_a_pipeline(model):
    expected = coefficients(model, CLEAN.replace(180, 225))
    pipeline = make_pipeline(SimpleImputer(), StandardScaler(), model)
    pipeline.set_output(transform="pandas")
    table = CLEAN.replace(180, np.nan).set_axis(NAMES)
    found = pipeline.fit_transform(table)
    assert_allclose(found, expected, atol=1e-12)
    assert found.index.tolist() == NAMES
    assert_allclose(pipeline.fit_predict(table), pipeline.predict(table))


def test_editing_the_results_leaves_the_model_alone(model):
    expected = model.fit(CLEAN).predict(CLEAN)
    model.weights_.iloc[:] = 0
    assert_allclose(model.predict(CLEAN), expected)


def test_memory_is_a_few_copies_of_the_table(model):
    table = np.random.default_rng(0).random((50_000, 10))
    tracemalloc.start()
    try:
        model.set_params(cost=[0], weights="entropy").fit(table).summary()
        assert tracemalloc.get_traced_memory()[1] < 15 * table.nbytes
    finally:
        tracemalloc.stop()


def test_a_year_is_no_criterion_behind_a_scaler_either():
    table = pd.DataFrame(
        {"year": range(2010, 2015), "a": [1, 4, 2, 8, 5], "b": [3, 1, 4, 1, 5]}
    )
    scaled = StandardScaler().set_output(transform="pandas").fit_transform(table)
    assert list(GreyRelationalAnalysis().fit(scaled).feature_names_in_) == ["a", "b"]
