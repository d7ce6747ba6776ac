import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import FORECASTERS, LOSS, ahead, panel_of, repairs_allowed, walk, yearly
from numpy.testing import assert_allclose

from skgrey import (
    GM1N,
    GM11,
    CombinationForecaster,
    GreyMarkovForecaster,
    LagIntervalGM1N,
    backtest,
    rolling_bounds,
)

Y, X = yearly(walk(12), name="甲"), yearly(walk(14, 1), name="乙").to_frame()


@repairs_allowed
@pytest.mark.parametrize("cls", FORECASTERS)
def test_every_forecaster_reports_its_own_numbers_in_both_languages(cls, tmp_path):
    model = cls().fit(Y, X)
    english, chinese = model.summary(2), model.summary(2, language="zh")
    assert_allclose(
        english.tables["forecast_table"],
        np.c_[model.predict(2), model.predict_interval(2, coverage=0.95)],
    )
    assert english.tables.keys() == chinese.tables.keys()
    for key, table in chinese.tables.items():
        assert not any(
            str(label).isascii() and not str(label).isdigit() for label in table.columns
        ), key
    for text in (
        str(chinese),
        chinese.to_html(),
        chinese.to_markdown(),
        chinese.to_latex(),
    ):
        assert "预测结果" in text and "nan" not in text
    chinese.to_excel(tmp_path / "report.xlsx")
    assert_allclose(
        pd.read_excel(tmp_path / "report.xlsx", "forecast_table", header=1)["预测值"][
            :2
        ],
        model.predict(2),
    )
    assert len(model.fit(panel_of(a=Y, b=Y[:8]), X).summary().tables["overview"]) == 2


def test_the_fire_report():
    report = GreyMarkovForecaster().fit(yearly(LOSS)).summary()
    assert "x(k) + 0.0694" in str(report) and "own known state" in " ".join(
        str(report).split()
    )
    assert_allclose(report.tables["markov_votes"].loc["Total"], [5 / 3, 2 / 3, 2 / 3])
    scores = backtest(GreyMarkovForecaster(), LOSS)
    assert_allclose(report.tables["held_out"]["Mean absolute error"], scores["mae"][:2])
    assert "0.81 times" in str(report)
    assert "no better than" in str(GM11().fit([*LOSS, 36.12, 40.09]).summary())


@repairs_allowed
def test_repairs_and_undefined_measures_are_reported():
    report = GM11().fit(yearly([2, 1, 2, 2, 3, 2, 45]).drop(2015)).summary()
    assert "2015 was missing" in str(report) and "was degenerate" in str(report)
    assert (
        GM11().fit([5] * 6).summary().tables["grades"].loc["Variance ratio C", "Value"]
        == "undefined"
    )
    assert "too short" in str(GM11().fit(LOSS[:4]).summary())
    assert "needs future driver values" in str(GM1N().fit(Y, X[:12]).summary())


def test_a_panel_has_an_overview_and_the_working_of_a_chosen_series():
    model = GreyMarkovForecaster().fit(panel_of(a=Y, b=yearly(LOSS)))
    assert model.summary(2).tables["overview"].loc["b", "Forecast"] == pytest.approx(
        ahead(GreyMarkovForecaster(), LOSS)[0]
    )
    assert (
        model.summary(series="b").sections[-1].text
        == GreyMarkovForecaster().fit(LOSS).summary().sections[-1].text
    )
    with pytest.raises(ValueError, match="no series 'c'"):
        model.summary(series="c")


def test_both_bounds_share_one_report():
    tables = (
        LagIntervalGM1N().fit(rolling_bounds(Y), rolling_bounds(X)).summary().tables
    )
    assert len(tables["forecast_table"]) == 2 and len(tables["lags"]) == 1


@repairs_allowed
@pytest.mark.parametrize(
    ("name", "html", "markdown", "latex"),
    [
        (
            "<b>R&D</b>",
            "&lt;b&gt;R&amp;D",
            "&lt;b&gt;R&amp;D",
            r"\textless{}b\textgreater{}R\&D",
        ),
        ("=1+1", "=1+1", "=1+1", "=1+1"),
        (
            "[a]|*$\\end{x}%\x07",
            "[a]|*$",
            r"\[a\]\|\*\$\\end",
            r"{[}a{]}\textbar{}{*}\$\textbackslash{}end\{x\}\%",
        ),
    ],
)
def test_names_stay_text(name, html, markdown, latex, tmp_path):
    for model in (
        GM11().fit(Y.rename(name)),
        GM11().fit(pd.DataFrame({name: Y, "other": Y})),
        GM1N("auto").fit(Y, X.set_axis([name], axis=1)),
        CombinationForecaster({name: GM11()}).fit(Y),
    ):
        report = model.summary()
        assert html in report.to_html() and "<b>" not in report.to_html()
        assert markdown in report.to_markdown()
        assert latex in report.to_latex(standalone=True)
        report.to_excel(tmp_path / "report.xlsx")
        cells = [
            c
            for sheet in openpyxl.load_workbook(tmp_path / "report.xlsx")
            for row in sheet
            for c in row
        ]
        assert {cell.data_type for cell in cells} == {"s", "n"} | {
            c.data_type for c in cells if c.value is None
        }
        assert any(name[:4] in str(cell.value) for cell in cells)


def test_a_missing_extra_gives_the_install_command_and_spares_the_file(
    monkeypatch, tmp_path
):
    (path := tmp_path / "report.xlsx").write_text("precious")
    monkeypatch.setitem(sys.modules, "openpyxl.cell.cell", None)
    with pytest.raises(ImportError, match=r"skgrey\[report\]"):
        GM11().fit(LOSS).summary().to_excel(path)
    assert path.read_text() == "precious"
