"""Reports on seasonal series."""

import pytest
from helpers import panel_of, walk
from seasonal import dated, noisy

from skgrey import AutoGreyForecaster

Y = dated(noisy(14, noise=0.06) * walk(14) / 100)


def test_the_seasons_are_those_of_the_next_cycle():
    model = AutoGreyForecaster().fit(Y)
    assert model.summary().tables["seasons"].index.equals(model.predict(4).index)


@pytest.mark.parametrize(
    ("language", "name"), [("en", "repeating the last cycle"), ("zh", "季节朴素法")]
)
def test_the_verdict_is_against_the_last_cycle(language, name):
    report = AutoGreyForecaster().fit(Y).summary(language=language)
    own, naive, seasonal = report.tables["held_out"].iloc[:, 1]
    assert naive == pytest.approx(Y.diff().abs()[-8:].mean())
    assert seasonal == pytest.approx(Y.diff(4).abs()[-8:].mean())
    verdict = report.sections[-1].text[1]
    assert name in verdict
    assert (f"{own / seasonal:.2f}" in verdict) == (own < seasonal)


def test_a_panel_names_each_baseline():
    model = AutoGreyForecaster().fit(panel_of(a=Y, b=dated(walk(14))))
    overview = model.summary().tables["overview"]
    assert list(overview["Baseline"]) == [
        "Seasonal naive (last cycle)",
        "Naive (last value)",
    ]
    own, _, seasonal = model.summary(series="a").tables["held_out"].iloc[:, 1]
    assert overview.loc["a", "Held-out / naive"] == pytest.approx(own / seasonal)
