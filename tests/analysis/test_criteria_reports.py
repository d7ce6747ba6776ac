"""A reader can recompute the reports, and the figures show the results."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import entropy
from sklearn.exceptions import NotFittedError

from skgrey import GreyClustering, GreyRelationalAnalysis
from skgrey.plotting import plot_classes, plot_ranking

# The names are also keys of our own phrases, or markup.
TABLE = pd.DataFrame(
    {"weight": [9.0, 7, 8, 11], "rank": [90.0, 85, 70, 80], "time": [7.0, 6, 7.5, 9]},
    ["first", "<b>$x_1$", "=1+1", "last"],
)


@pytest.fixture
def ranking():
    return GreyRelationalAnalysis(
        cost="weight", target={"time": (6.2, 6.8)}, weights="entropy"
    ).fit(TABLE)


@pytest.fixture
def clustering():
    return GreyClustering(["lower", "fit", "upper"], cost="weight").fit(TABLE)


def test_a_ranking_follows_from_its_report(ranking):
    report = ranking.summary()
    tables = report.tables
    criteria = tables["criteria"]

    def distance(values):
        return np.maximum(
            criteria["Ideal from"] - values, values - criteria["Ideal to"]
        )

    distances = tables["criteria_data"].apply(distance, axis=1).clip(lower=0)
    normalised = 1 - distances / distance(criteria["Worst"])
    assert_allclose(tables["normalised"], normalised)
    assert_allclose(criteria["Entropy"], entropy(normalised, base=4))
    information = 1 - criteria["Entropy"]
    assert_allclose(criteria["Weight"], information / information.sum())

    stated = re.search(r"min d = (\S+) and max d = (\S+)\.", report.to_markdown())
    smallest, largest = map(float, stated.groups())
    coefficients = (smallest + largest / 2) / (1 - normalised + largest / 2)
    assert_allclose(tables["relational_coefficients"], coefficients)
    grades = (coefficients @ criteria["Weight"]).sort_values(ascending=False)
    assert tables["ranking"]["Grade"].to_dict() == pytest.approx(grades.to_dict())
    assert tables["ranking"].index.equals(grades.index)


@pytest.mark.parametrize("weights", [[1, 2, 3], "variable"])
def test_a_clustering_follows_from_its_report(clustering, weights):
    tables = (
        clustering.set_params(weights=weights).fit(TABLE / [1, 9, 1]).summary().tables
    )
    expected = pd.DataFrame(0.0, TABLE.index, clustering.classes_)
    for (criterion, name), row in tables["possibility_functions"].iterrows():
        corners = pd.Series([0, 1, 1, 0], row[list("abcd")])
        corners = corners[corners.index.notna()]
        values = tables["criteria_data"][criterion]
        expected[name] += row["Weight"] * np.interp(values, corners.index, corners)
    assert_allclose(tables["clustering"].drop(columns="Class"), expected)
    assert tables["clustering"]["Class"].tolist() == expected.idxmax(axis=1).tolist()
    sizes = expected.idxmax(axis=1).value_counts().reindex(expected.columns).fillna(0)
    assert tables["class_sizes"]["Rows"].tolist() == sizes.tolist()


@pytest.mark.parametrize("name", ["ranking", "clustering"])
def test_users_text_stays_text_in_chinese(name, request, tmp_path):
    model = request.getfixturevalue(name)
    report = model.summary(language="zh")
    assert report.tables.keys() == model.summary().tables.keys()
    assert report.tables["criteria"].index.tolist() == TABLE.columns.tolist()
    assert report.tables["criteria"]["类型"].iloc[0] == "成本型"
    assert report.tables["criteria_data"].equals(TABLE)
    assert "<b>" not in report.to_html() + report.to_markdown() + report.to_latex()
    assert model.summary().to_latex().isascii()
    report.to_excel(tmp_path / "report.xlsx")
    sheet = pd.read_excel(tmp_path / "report.xlsx", "原始数据", header=1)
    assert sheet["评价对象"].tolist() == TABLE.index.tolist()


def test_a_report_describes_the_fit_and_not_later_parameters(ranking):
    before = repr(ranking.summary())
    assert repr(ranking.set_params(rho=0.1, weights="equal").summary()) == before


def test_the_best_rows_are_drawn_first(ranking):
    display = plot_ranking(ranking, max_rows=3)
    best = ranking.grades_.nlargest(3)
    assert_allclose(display.artists_["grades"].datavalues, best)
    assert [t.get_text() for t in display.ax_.get_yticklabels()] == list(best.index)
    assert display.ax_.get_xlabel() == "Grade (3 of 4 rows)"


def test_classes_are_drawn_under_their_own_names(clustering):
    display = plot_classes(clustering)
    rows = [text.get_text() for text in display.ax_.get_yticklabels()]
    drawn = np.transpose([bars.datavalues for bars in display.artists_["classes"]])
    assert_allclose(drawn, clustering.coefficients_.loc[rows])
    assert clustering.assignments_[rows].is_monotonic_decreasing
    legend = display.ax_.get_legend().get_texts()
    assert [text.get_text() for text in legend] == ["lower", "fit", "upper"]


def test_figures_need_their_own_fitted_estimator(ranking):
    with pytest.raises(TypeError, match="GreyClustering"):
        plot_classes(ranking)
    with pytest.raises(NotFittedError):
        plot_ranking(GreyRelationalAnalysis())
