import re
import warnings

import numpy as np
import pandas as pd
import pytest
from helpers import (
    FORECASTERS,
    LOSS,
    ahead,
    english_words,
    panel_of,
    repairs_allowed,
    walk,
    yearly,
)
from numpy.testing import assert_allclose
from scipy.stats import linregress

from skgrey import (
    DGM11,
    GM1N,
    GM11,
    BrownForecaster,
    ExponentialCurveForecaster,
    GreyMarkovForecaster,
    GreyVerhulst,
    LagIntervalGM1N,
    backtest,
    rolling_bounds,
)
from skgrey.reports import phrases
from skgrey.reports.phrases import PHRASES

Y, X = yearly(walk(12), name="甲"), yearly(walk(14, 1), name="乙").to_frame()


@repairs_allowed
@pytest.mark.parametrize("cls", FORECASTERS)
def test_every_forecaster_reports_its_own_numbers_in_both_languages(cls):
    model = cls().fit(Y, X)
    english, chinese = model.summary(2), model.summary(2, language="zh")
    assert_allclose(
        english.tables["forecast_table"],
        np.c_[model.predict(2), model.predict_interval(2, coverage=0.95)],
    )
    assert english.tables.keys() == chinese.tables.keys()
    assert english_words(chinese) == set()
    for text in (
        str(chinese),
        chinese.to_markdown(),
        chinese.to_latex(),
    ):
        assert "预测结果" in text and "nan" not in text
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


@pytest.mark.parametrize(
    ("model", "english", "chinese"),
    [
        (GM11(), "GM(1,1)", "GM(1,1)"),
        (
            GM11(order=0.8, window=6),
            "Metabolic Fractional GM(1,1) (order=0.8, window=6)",
            "新陈代谢分数阶 GM(1,1)（阶数：0.8，窗口长度：6）",
        ),
        (
            GreyMarkovForecaster(DGM11(initial="last"), n_states=4),
            "DGM(1,1)-Markov (initial=last, n_states=4)",
            "DGM(1,1)-马尔可夫（初始条件：末点，状态数：4）",
        ),
        (GreyVerhulst(order=0), "Grey Verhulst (order=0)", "灰色 Verhulst（阶数：0）"),
    ],
)
def test_titles_give_the_name_and_every_changed_setting(model, english, chinese):
    model.fit(Y)
    assert model.summary().title == f"{english}: report on 甲"
    assert model.summary(language="zh").title.startswith(f"{chinese}：")


def test_every_parameter_has_a_chinese_name():
    names = {name for cls in FORECASTERS for name in cls.get_param_names()}
    unnamed = {name for name in names if f"parameter_{name}" not in PHRASES}
    assert unnamed == {"errors", "forecaster", "forecasters"}


def test_no_two_topics_define_one_phrase():
    topics = [own for own in vars(phrases).values() if hasattr(own, "PHRASES")]
    assert sum(len(topic.PHRASES) for topic in topics) == len(PHRASES)


@repairs_allowed
def test_the_level_ratio_test_is_repeated_and_only_for_whom_it_concerns():
    y = yearly([12, 30, 18, 45, 26, 60])

    def facts(model):
        return model.fit(y).summary().tables["sample"]["Value"]

    assert facts(GM11(shift=80))["Level-ratio test"] == "failed"
    assert facts(GM11(shift=80))["Level-ratio test after the shift"] == "passed"
    assert facts(GM11(shift=5))["Level-ratio test after the shift"] == "failed"
    assert "suits it poorly" in GM11(shift=5).fit(y).summary().to_markdown()
    for model in GM11(shift=80), GM11(order=0.5), GreyVerhulst(), BrownForecaster():
        assert "suits it poorly" not in model.fit(y).summary().to_markdown()
    assert "Level-ratio test" not in facts(GreyVerhulst())


def test_the_working_that_papers_print():
    report = (
        GreyMarkovForecaster().fit(yearly(LOSS, name="损失")).summary(language="zh")
    )
    for word in (
        "累加",
        "背景值",
        "时间响应式",
        "级比偏差",
        "发展系数",
        "灰色作用量",
        "合格",
    ):
        assert word in str(report)
    assert_allclose(report.tables["sequences"]["X(k)"], np.cumsum(LOSS))
    # The states are 2, 2, 2, 3, 1, 3: state 1 is never left in two steps.
    (matrices,) = (own for own in report.sections if own.key == "markov_transitions")
    seen = ["1", "3", "1", "0*", "3", "1", "0*", "3", "0*"]
    assert matrices.table.iloc[:, -1].tolist() == seen


def test_the_curves_significance_is_the_regressions():
    table = ExponentialCurveForecaster().fit(LOSS).summary().tables["coefficients"]
    line = linregress(range(6), np.log(LOSS))
    assert table.loc["p", "Value"] == pytest.approx(line.pvalue)


@repairs_allowed
def test_chinese_reports_on_dates_and_gaps_hold_no_english():
    months = pd.Series(walk(40), pd.period_range("2020-01", periods=40, freq="M"))
    report = GM11().fit(months.drop(months.index[3:30:3])).summary(language="zh")
    assert english_words(report) == set()
    with warnings.catch_warnings(action="ignore"):  # of a missing font
        figure = report.figures["forecast_figure"]
        figure.draw_without_rendering()
    ticks = [label.get_text() for label in figure.axes[0].get_xticklabels()]
    assert ticks and not re.search("[A-Za-z]", "".join(ticks))
