"""Columns and rows that people leave in a sheet, and that must not be scored."""

import pandas as pd
import pytest

from skgrey import (
    GreyClustering,
    GreyRelationalAnalysis,
    GreyWarning,
    grey_relational_grade,
)
from skgrey.datasets import load_china_fires

OFFERS = pd.DataFrame(
    {
        "supplier": list("ABCDE"),
        "price": [326, 295, 340, 310, 333],
        "days": [21, 38, 25, 12, 17],
        "rate": [0.83, 0.9, 0.99, 0.95, 0.91],
    }
)


def ranks(table):
    return GreyRelationalAnalysis(cost=["price", "days"]).fit(table).ranks_.tolist()


@pytest.mark.parametrize(
    "heading",
    ["S.No", "supplier_no", "Supplier number", "Vendor #", "Rank 2022", "综合排名"],
)
def test_serial_numbers_and_earlier_ranks(heading):
    assert ranks(OFFERS.assign(**{heading: [5, 3, 2, 1, 4]})) == ranks(OFFERS)


def test_an_unknown_count_beside_names_gives_a_warning():
    table = pd.concat([pd.Series(range(1, 6), name="pos"), OFFERS], axis=1)
    with pytest.warns(GreyWarning, match="counts the rows"):
        ranks(table)


@pytest.mark.parametrize("heading", ["NO", "lines of code"])
def test_criteria_that_sound_like_ids(heading):
    table = OFFERS.assign(**{heading: [12, 80, 33, 5, 21]})
    assert heading in GreyRelationalAnalysis().fit(table).feature_names_in_


@pytest.mark.parametrize(
    "name", ["Weight", "理想值", "National average", "全国 National Total"]
)
def test_rows_that_are_no_alternatives(name):
    table = OFFERS.set_index("supplier").astype(float)
    table.loc[name] = [0.5, 0.3, 0.2]
    with pytest.raises(ValueError, match=name):
        ranks(table)


def test_subtotals():
    parts = pd.DataFrame({"a": [213, 347, 158, 421], "b": [731, 512, 644, 905]})
    table = pd.concat([parts[:2], parts[2:].sum().to_frame("East").T, parts[2:]])
    with pytest.raises(ValueError, match="East"):
        GreyRelationalAnalysis().fit(table.rename(str))


def test_classes_written_best_first():
    with pytest.raises(ValueError, match="Reverse"):
        GreyClustering(["优", "良", "中", "差"]).fit(OFFERS)


def test_a_year_is_not_a_series_to_relate():
    table = load_china_fires().reset_index()
    with pytest.raises(ValueError, match="set_index"):
        grey_relational_grade(table.drop(columns="loss"), table["loss"])
