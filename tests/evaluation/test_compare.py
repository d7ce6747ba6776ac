import pickle

import docx
import numpy as np
import pandas as pd
import pytest
from helpers import (
    FORECASTERS,
    english_words,
    panel_of,
    repairs_allowed,
    walk,
    yearly,
)
from numpy.testing import assert_allclose
from seasonal import dated, noisy
from sklearn.linear_model import LinearRegression
from sktime.forecasting.compose import EnsembleForecaster, make_reduction
from sktime.forecasting.naive import NaiveForecaster
from sktime.forecasting.sarimax import SARIMAX
from sktime.forecasting.trend import TrendForecaster
from sktime.transformations.series.boxcox import LogTransformer
from sktime.transformations.series.exponent import ExponentTransformer

import skgrey as sg
from skgrey import DGM11, GM1N, GM11, AutoGreyForecaster, compare

Y = yearly(walk(12), name="甲")
X = yearly(walk(15, 1), name="乙").to_frame()


def values_of(report, name, stage, key="values"):
    return report.tables[key].loc[stage, (name, "value")]


def prose(report):
    return " ".join(line for section in report.sections for line in section.text)


@repairs_allowed
@pytest.mark.parametrize("cls", FORECASTERS)
def test_each_number_is_that_of_a_real_fit(cls):
    given = cls()
    report = compare({"模型": given}, Y, X, test_size=3, fh=2, language="zh")
    assert not given.is_fitted
    trial = cls().fit(Y[:-3], X[:9])
    test = trial.predict(3, X[9:12])
    assert_allclose(values_of(report, "模型", "test"), test)
    fit = values_of(report, "模型", "fit").dropna()
    assert_allclose(fit, trial.fitted_values_[fit.index])

    final = cls().fit(Y, X)
    expected = np.c_[final.predict(2), final.predict_interval(2, coverage=0.95)]
    assert_allclose(report.tables["forecasts"]["模型"], expected)
    assert english_words(report) == set()


def test_the_scores_by_hand():
    scores = compare({"gm": GM11()}, Y, test_size=3).tables["scores"]
    model = GM11().fit(Y[:-3])
    cases = {
        ("gm", "fit"): (model.fitted_values_ - Y).dropna()[1:],
        ("gm", "test"): model.predict(3) - Y[-3:],
        ("naive", "fit"): Y[:-3].diff().dropna(),
        ("naive", "test"): Y[-3:] - Y.iloc[-4],
    }
    for (name, stage), errors in cases.items():
        expected = {
            "n": len(errors),
            "mape": 100 * (errors / Y).abs().mean(),
            "rmse": np.sqrt((errors**2).mean()),
            "mae": errors.abs().mean(),
        }
        for measure, value in expected.items():
            assert scores.loc[name, f"{stage}_{measure}"] == pytest.approx(value)
    ratio = scores.loc["gm", "test_mae"] / scores.loc["naive", "test_mae"]
    assert scores.loc["gm", "relative_mae"] == pytest.approx(ratio)


@repairs_allowed
def test_the_held_out_values_change_no_test_forecast():
    models = {
        "pooled": sg.CombinationForecaster([GM11(), DGM11()], pooling="global"),
        "buffered": sg.BufferOperator() * GM11(order="auto"),
        "driven": GM1N(driver_forecaster=GM11()),
    }
    y = panel_of(a=Y.drop(2021), b=yearly(walk(11, 2)), c=yearly(walk(12, 3)))
    later = y.index.get_level_values("year") >= 2022
    drivers = X.mul(np.where(X.index >= 2022, 3, 1), axis=0)
    one, other = (
        compare(models, *data, fh=None).tables["b: values"].xs("value", axis=1, level=1)
        for data in [(y, X), (y * np.where(later, 2, 1), drivers)]
    )
    assert list(one.loc["test"].index) == [2022, 2023]
    pd.testing.assert_frame_equal(one, other)


def test_each_id_keeps_its_own_last_times():
    short = yearly(walk(8, 2), 2001)
    report = compare({"gm": GM11()}, panel_of(a=Y, b=short), test_size=2)
    by_series = report.tables["scores_by_series"]
    alone = [compare({"gm": GM11()}, own, test_size=2) for own in (Y, short)]
    for name, own in zip("ab", alone, strict=True):
        assert_allclose(by_series.loc[name], own.tables["scores"])
        assert_allclose(report.tables["forecasts"].loc[name], own.tables["forecasts"])
    mean = by_series["test_mape"].xs("gm", level="model").mean()
    assert report.tables["scores"].loc["gm", "test_mape"] == pytest.approx(mean)
    assert "last times of each series" in prose(report)


def test_a_large_panel_details_only_the_chosen_series():
    y = pd.DataFrame({f"s{i}": yearly(walk(9, i)) for i in range(30)})
    tables = compare({"gm": GM11()}, y, series="s7").tables
    assert [key for key in tables if key.endswith("values")] == ["s7: values"]
    assert len(tables["scores_by_series"]) == 60 and len(tables["forecasts"]) == 30
    assert_allclose(tables["gm: sequences"]["x(k)"], y["s7"][:-3])


@repairs_allowed
def test_only_observations_are_held_out_and_scored():
    y = Y.copy()
    y[[2015, 2023]] = np.nan
    y[2025] = np.nan
    report = compare({"gm": GM11()}, y)
    assert list(values_of(report, "gm", "test").index) == [2021, 2022, 2024]
    assert 2015 not in values_of(report, "gm", "fit")
    assert report.tables["scores"].loc["gm", "fit_n"] == 6
    assert_allclose(
        values_of(report, "gm", "test"), GM11().fit(y[:8]).predict([1, 2, 4])
    )


@repairs_allowed
def test_uneven_times():
    y = pd.Series(walk(9), [100, 103, 110, 118, 131, 147, 160, 166, 190])
    report = compare([GM11()], y, test_size=2)
    expected = GM11().fit(y[:-2]).predict(["166", "190"])
    assert_allclose(values_of(report, "GM(1,1)", "test"), expected)
    assert report.tables["models"].iloc[0, 0] == "Non-equidistant GM(1,1)"


def test_seasons_bring_the_seasonal_baseline():
    y = dated(noisy(20, noise=0.02))
    report = compare({"auto": AutoGreyForecaster()}, y, test_size=6)
    assert_allclose(values_of(report, "seasonal_naive", "test"), np.resize(y[10:14], 6))
    assert_allclose(values_of(report, "seasonal_naive", "fit")[4:], y[:10])
    assert report.tables["scores"].loc["seasonal_naive", "fit_n"] == 10
    assert report.tables["scores"].loc["seasonal_naive", "relative_mae"] == 1
    assert "seasonal naive" in prose(report)


def test_interval_data_with_drivers():
    y, drivers = sg.rolling_bounds(Y).dropna(), sg.rolling_bounds(X).dropna()
    report = compare({"m": sg.LagIntervalGM1N(0)}, y, drivers, test_size=2)
    expected = sg.LagIntervalGM1N(0).fit(y[:-2], drivers).predict(2)
    tables = [own for key, own in report.tables.items() if key.endswith("values")]
    assert_allclose(
        np.c_[*(own.loc["test", ("m", "value")] for own in tables)], expected
    )
    assert "taken as known by m" in prose(report)
    assert "m: kernel: coefficients" in report.tables


def test_other_packages_forecasters():
    models = {
        "trend": TrendForecaster(),
        "cycle": NaiveForecaster(sp=4),
        "direct": make_reduction(LinearRegression(), "direct", window_length=2),
    }
    report = compare(models, Y)
    for name, model in models.items():
        expected = model.clone().fit(Y[:-3], fh=[1, 2, 3]).predict()
        assert_allclose(values_of(report, name, "test"), expected)
    scores = report.tables["scores"]
    # Points that a model cannot fit must not count as fitted exactly.
    assert scores.loc["cycle", "fit_mae"] == pytest.approx(Y[:-3].diff(4).abs().mean())
    assert np.isnan(scores.loc["direct", "fit_mape"])
    assert "gives no intervals" in prose(report)


def test_the_sentences_follow_the_numbers():
    steady = yearly(100 * 1.1 ** np.arange(10))
    report = compare({"exact": DGM11(), "flat": sg.BrownForecaster(0.5, 1)}, steady)
    assert "exact had the lowest" in prose(report)
    assert "flat did no better than the naive forecast" in prose(report)
    assert "at 3 of the 3" in prose(report) and "p = 0.250" in prose(report)
    assert "prove little" in prose(report)
    turning = yearly([*steady[:7], 150, 140, 130])
    assert "no model did better" in prose(compare([GM11(), DGM11()], turning))


def test_a_repair_is_warned_of_once_and_reported_under_the_models_name():
    with pytest.warns(sg.GreyWarning, match="mine: The textbook solution") as caught:
        report = compare({"mine": GM11()}, [2, 1, 2, 2, 3, 2, 45, 50, 48], test_size=2)
    assert len(caught) == 1
    assert "mine: The textbook solution was degenerate" in prose(report)


def test_shared_working_is_shown_once():
    tables = compare({"a": GM11(), "b": sg.GreyMarkovForecaster()}, Y).tables
    assert "a: coefficients" in tables and "b: coefficients" not in tables
    assert {"b: markov_votes", "refit: b: markov_votes"} <= tables.keys()


def test_the_figure_needs_no_colour():
    models = {f"m{i}": GM11(order=1 - i / 20) for i in range(8)}
    lines = compare(models, Y, fh=None).figures["comparison_figure"].axes[0].lines
    assert len({line.get_marker() for line in lines}) == len(lines) == 9


def test_word_holds_every_table_and_figure_and_names_stay_text(tmp_path):
    report = compare({"<b>=1+1 {x}</b>": GM11()}, Y.rename("a & b"), language="zh")
    pickle.loads(pickle.dumps(report)).to_docx(tmp_path / "paper.docx")
    document = docx.Document(tmp_path / "paper.docx")
    assert len(document.tables) == len(report.tables)
    assert len(document.inline_shapes) == 2
    assert document.tables[0].cell(1, 0).text == "<b>=1+1 {x}</b>"


@pytest.mark.parametrize(
    ("models", "y", "options", "message"),
    [
        ({"gm": GM11()}, Y[:6], {}, "'gm'.*has 3 values before.*Lower test_size"),
        ({"gm": GM11()}, Y, {"test_size": 12}, "nothing is left"),
        ({"gm": GM11()}, Y, {"test_size": 0.2}, "test_size must be a whole"),
        ({"naive": GM11()}, Y, {}, "is taken"),
        ([GM11(), GM11()], Y, {}, "is taken"),
        ({}, Y, {}, "number of forecasters"),
        ({"gm": GM11()}, Y, {"series": "c"}, "no series 'c'"),
        ({"gm": GM1N()}, Y, {"X": X[:10]}, "'gm'.*missing the driver values"),
    ],
)
def test_refusals(models, y, options, message):
    with pytest.raises(ValueError, match=message):
        compare(models, y, **options)


@repairs_allowed
def test_a_short_series_can_be_left_out():
    y = panel_of(short=Y[:5], tiny=Y[:2], a=Y)
    report = compare({"gm": GM11()}, y, errors="nan")
    assert_allclose(
        report.tables["scores"], compare({"gm": GM11()}, Y).tables["scores"]
    )


def test_a_mixed_panel_has_the_true_seasonal_baseline_and_each_its_own_yardstick():
    y = pd.DataFrame({"a": dated(noisy(20, noise=0.02)), "b": dated(walk(20))})
    report = compare({"auto": AutoGreyForecaster()}, y, test_size=4)
    assert_allclose(
        values_of(report, "seasonal_naive", "test", "b: values"), y["b"][12:16]
    )
    ratios = report.tables["scores_by_series"]["relative_mae"]
    assert ratios["a", "seasonal_naive"] == ratios["b", "naive"] == 1


def test_a_column_that_ends_early_is_tested_on_its_own_last_times():
    y = pd.DataFrame({"a": Y, "b": Y[:9]})
    scores = compare({"gm": GM11()}, y).tables["scores_by_series"]
    assert_allclose(scores.loc["b"], compare({"gm": GM11()}, Y[:9]).tables["scores"])


def test_a_blank_last_year_is_forecast():
    forecasts = compare({"gm": GM11()}, Y.reindex(range(2013, 2026))).tables[
        "forecasts"
    ]
    assert_allclose(forecasts["gm", "forecast"], GM11().fit(Y).predict(2))
    assert list(forecasts.index) == [2025, 2026]


@pytest.mark.filterwarnings("ignore")  # those of statsmodels too
def test_arima_is_not_graded_on_its_start_and_may_lack_future_drivers():
    model = SARIMAX(order=(0, 2, 0), trend="n")
    report = compare({"arima": model}, Y, X[:12])
    assert report.tables["scores"].loc["arima", "fit_n"] == 7
    assert (
        np.nanmax(report.tables["values"].loc["fit", ("arima", "error_percent")]) < 25
    )
    assert report.tables["forecasts"].isna().all(axis=None)


def test_rounding_wins_nothing():
    same_again = LogTransformer() * NaiveForecaster()
    text = prose(compare(same_again, Y, test_size=6, fh=None))
    assert "closer at 0 of the 6" in text and "level in 6" in text
    assert "p = 1.000" in text and "no model did better" in text


def test_two_bounds_are_no_evidence_twice_over():
    bounds = pd.DataFrame({"lower": Y, "upper": 1.1 * Y})
    text = prose(compare(GM11(), bounds, fh=None))
    assert "of the 3 held-out times" in text and "prove little" in text


@repairs_allowed
def test_drivers_that_end_before_the_test_are_not_called_known():
    assert "taken as known" in prose(compare(AutoGreyForecaster(), Y, X, fh=None))
    assert "taken as known" not in prose(
        compare(AutoGreyForecaster(), Y, X[:9], fh=None)
    )


@repairs_allowed
def test_an_ensemble_gets_the_drivers_that_one_member_needs():
    members = [("a", GM1N(driver_forecaster=GM11())), ("b", GM1N())]
    report = compare({"m": EnsembleForecaster(members)}, Y, X, fh=None)
    expected = EnsembleForecaster(members).fit(Y[:9], X[:9]).predict([1, 2, 3], X[9:12])
    assert_allclose(values_of(report, "m", "test"), expected)


@repairs_allowed
def test_a_fallback_inside_a_pipeline_is_reported():
    exploding = yearly([1, 1, 1, 1, 1, 40, 41, 42, 43])
    pipeline = ExponentTransformer(power=1) * GM11()
    assert "degenerate" in prose(compare(pipeline, exploding, fh=None))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_series_named_by_several_labels(language, tmp_path):
    table = pd.DataFrame({"a": Y, "b": X["乙"][:12]})
    y = pd.concat({("北", "p"): table, ("南", "q"): 2 * table})
    report = compare({"m": GM11()}, y, language=language)
    alone = compare({"m": GM11()}, 2 * Y).tables["scores"]["test_mae"]
    errors = report.tables["scores_by_series"]["test_mae"]
    by_name = dict(errors.items())
    assert_allclose(by_name[("南", "q", "a"), "m"], alone["m"])
    for text in str(report), report.to_html(), report.to_latex(), report.to_markdown():
        assert "南" in text
    report.to_docx(tmp_path / "a.docx")
    report.to_excel(tmp_path / "a.xlsx")
